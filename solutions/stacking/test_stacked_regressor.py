import pytest
from sklearn.ensemble import StackingRegressor

from autograder.checks import _
from solutions.shared.verdicts import TOLERANCE, show_sine
from solutions.stacking.cases import ratings, sine, wave
from solutions.stacking.comparison import assert_matches, library_output, student_output
from solutions.stacking.stack import Stack
from solutions.stacking.trial import (
    assert_follows_protocol,
    assert_refit_forgets,
    assert_uses_given_learners,
    assert_works_on_copies,
)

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


@pytest.fixture(scope="module")
def yours(student, library):
    return student_output(student, library[0])


@pytest.mark.check(weight=1)
def test_uses_the_given_learners(trial):
    """Its predictions come from the learners that it is given"""
    assert_uses_given_learners(trial)


@pytest.mark.check(weight=3, needs=["uses_the_given_learners"])
def test_uses_the_given_folds(trial):
    """Each base learner is fitted on each training part of `cv`"""
    trial.assert_given_folds()


@pytest.mark.check(weight=6, needs=["uses_the_given_learners"])
def test_features_are_out_of_fold(trial):
    """The final learner is fitted on out-of-fold predictions, each row with its own y"""
    trial.assert_out_of_fold_features()


@pytest.mark.check(weight=4, needs=["uses_the_given_learners"])
def test_final_learner_predicts(trial):
    """The final learner makes the prediction"""
    trial.assert_final_learner_predicts()


@pytest.mark.check(weight=4, needs=["final_learner_predicts"])
def test_bases_are_refitted(trial):
    """New rows pass through base learners fitted on all rows"""
    trial.assert_refitted_bases()


@pytest.mark.check(weight=1, needs=["uses_the_given_folds", "features_are_out_of_fold", "bases_are_refitted"])
def test_other_sizes(student, cases):
    """It works with another number of learners, a y of integers and a splitter that needs y"""
    Stack(student, cases[1]).assert_all()


@pytest.mark.check(weight=2, needs=["uses_the_given_learners"])
def test_works_on_copies(trial):
    """The learners that it is given stay unfitted"""
    assert_works_on_copies(trial)


@pytest.mark.check(weight=1, needs=["uses_the_given_learners"])
def test_follows_the_protocol(trial):
    """`fit` returns self and leaves X and y as they were"""
    assert_follows_protocol(trial)


@pytest.mark.check(weight=1, needs=["uses_the_given_learners"])
def test_refitting_starts_afresh(trial):
    """A second `fit` forgets the first"""
    assert_refit_forgets(trial)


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
