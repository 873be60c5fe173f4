from contextlib import suppress

import pytest
from sklearn.ensemble import StackingClassifier

from autograder.checks import Crashed, Wrong, _
from solutions.stacking.cases import four_classes, labelled_from_zero, ten_digits, two_classes
from solutions.stacking.common_checks import GoodConduct, StackPrediction, StackTraining
from solutions.stacking.comparison import assert_matches, library_output, show_digits
from solutions.stacking.stack import Stack
from solutions.stacking.trial import assert_labels

pytestmark = pytest.mark.task("stacked_classifier")


@pytest.fixture(scope="session")
def cases(seed):
    return four_classes(seed, n_folds=3), two_classes(seed, n_folds=4)


@pytest.fixture(scope="module")
def given_labels(student, cases):
    return Stack(student, cases[0])


@pytest.fixture(scope="module")
def trial(student, given_labels):
    """A `fit` that runs only on the labels 0, 1, 2... is judged on those, and pays in the checks of labels."""
    if (crash := fit_crash(given_labels)) and crash.kind not in ("OutOfTime", "Died", "NotImplementedError"):
        from_zero = Stack(student, labelled_from_zero(given_labels.case))
        if not fit_crash(from_zero):
            return from_zero
    return given_labels


def fit_crash(trial):
    with suppress(Wrong):
        try:
            _run = trial.training
        except Crashed as crash:
            return crash
    return None


@pytest.fixture(scope="module")
def binary(student, cases):
    return Stack(student, cases[1])


@pytest.fixture(scope="session")
def library(seed):
    case = ten_digits(seed, n_folds=3)
    return case, library_output(StackingClassifier, case)


class TestTraining(StackTraining):
    @pytest.mark.check(weight=7, needs=["uses_the_given_learners"])
    def test_features_are_out_of_fold(self, trial):
        """The final learner is fitted on out-of-fold probabilities, each row with its own y"""
        trial.assert_out_of_fold_features()


class TestPrediction(StackPrediction):
    pass


@pytest.mark.check(weight=3, needs=["uses_the_given_learners"])
def test_predicts_labels(trial, given_labels):
    """`predict` gives the most probable label"""
    if trial is not given_labels:
        raise Wrong(str(fit_crash(given_labels)), "labels_from_zero")
    assert_labels(trial, trial.final_answer_if_any())


@pytest.mark.check(weight=2, needs=["uses_the_given_folds", "features_are_out_of_fold", "bases_are_refitted"])
def test_two_classes(binary):
    """It works with two classes, two learners and a stratified splitter"""
    binary.assert_all()


@pytest.mark.check(weight=1, needs=["predicts_labels"])
def test_two_labels(binary):
    """`predict` gives the most probable of two labels"""
    assert_labels(binary, binary.final_answer_if_any())


class TestConduct(GoodConduct):
    pass


@pytest.mark.check(weight=0, needs=["uses_the_given_learners"])
def test_runs_on_digits(student, library, yours):
    """It runs on the digits with real learners"""
    case, theirs = library
    show_digits(student, _("Two naive Bayes models, stacked under a logistic regression"), case, yours, theirs)


@pytest.mark.check(
    weight=1, needs=["runs_on_digits", "uses_the_given_folds", "features_are_out_of_fold", "bases_are_refitted"]
)
def test_matches_scikit_learn(library, yours):
    """On the digits, its probabilities are those of `StackingClassifier`"""
    # The logistic regression's solver stops a little elsewhere when rows or features come in another order.
    assert_matches(yours, library[1], 0.01)
