import pytest
from sklearn.ensemble import StackingRegressor

from autograder.checks import _
from solutions.shared.verdicts import TOLERANCE, show_sine
from solutions.stacking.cases import ratings, sine, wave
from solutions.stacking.common_checks import GoodConduct, StackPrediction, StackTraining
from solutions.stacking.comparison import assert_matches, library_output
from solutions.stacking.stack import Stack

pytestmark = pytest.mark.task("stacked_regressor")


@pytest.fixture(scope="session")
def cases(seed):
    return wave(seed, n_bases=3, n_folds=3), ratings(seed + 1, n_bases=2, n_folds=4)


@pytest.fixture(scope="module")
def trial(student, cases):
    return Stack(student, cases[0])


@pytest.fixture(scope="session")
def library():
    case = sine()
    return case, library_output(StackingRegressor, case)


class TestTraining(StackTraining):
    @pytest.mark.check(weight=6, needs=["uses_the_given_learners"])
    def test_features_are_out_of_fold(self, trial):
        """The final learner is fitted on out-of-fold predictions, each row with its own y"""
        trial.assert_out_of_fold_features()


class TestPrediction(StackPrediction):
    pass


@pytest.mark.check(weight=1, needs=["uses_the_given_folds", "features_are_out_of_fold", "bases_are_refitted"])
def test_other_sizes(student, cases):
    """It works with another number of learners, a y of integers and a splitter that needs y"""
    Stack(student, cases[1]).assert_all()


class TestConduct(GoodConduct):
    pass


@pytest.mark.check(weight=0, needs=["uses_the_given_learners"])
def test_runs_on_the_sine(student, library, yours):
    """It runs on the lecture's sine with real learners"""
    case, theirs = library
    show_sine(student, _("Two trees and a line, stacked under a linear regression"), case.data, yours, theirs)


@pytest.mark.check(
    weight=2, needs=["runs_on_the_sine", "uses_the_given_folds", "features_are_out_of_fold", "bases_are_refitted"]
)
def test_matches_scikit_learn(library, yours):
    """On the sine, its predictions are those of `StackingRegressor`"""
    assert_matches(yours, library[1], TOLERANCE)
