import pytest

from autograder.checks import _

from .cases import for_weights
from .exam import Exam
from .predicting import assert_combination
from .training import assert_rounds, assert_says, assert_weights

pytestmark = pytest.mark.task("adaboost")


@pytest.fixture(scope="session")
def adaboost_cases(seed):
    return for_weights(seed, labels=(-1, 1))


@pytest.fixture(scope="module")
def exam(student, adaboost_cases):
    return Exam(student, adaboost_cases)


@pytest.mark.check(weight=1)
def test_uses_the_given_learner(exam):
    """The model is built from copies of the given learner"""
    exam.uses_the_given_learner()


@pytest.mark.check(weight=5, needs=["uses_the_given_learner"])
def test_weights_follow_update(exam):
    """The rows' weights follow the update, round after round"""
    assert_weights(exam.main)


@pytest.mark.check(weight=2, needs=["weights_follow_update"])
def test_learner_weights(exam):
    """Each learner's weight follows from its weighted error"""
    assert_says(exam.main)


@pytest.mark.check(weight=2, needs=["learner_weights"])
def test_learning_rate(exam):
    """The learning rate scales every step"""
    exam.applies_learning_rate()


@pytest.mark.check(weight=1, needs=["weights_follow_update"])
def test_number_of_rounds(exam):
    """There are n_estimators rounds when nothing stops them"""
    assert_rounds(exam.main)


@pytest.mark.check(weight=3, needs=["uses_the_given_learner"])
def test_weighted_vote(exam):
    """The prediction is the weighted vote of the learners"""
    assert_combination(exam.main)


@pytest.mark.check(weight=1, needs=["weighted_vote"])
def test_any_labels(exam):
    """Any labels will do, and predictions use them"""
    exam.takes_any_labels()


@pytest.mark.check(weight=2, needs=["weighted_vote"])
def test_staged_predict(exam):
    """staged_predict gives the vote after each round"""
    exam.gives_stages()


@pytest.mark.check(weight=1, needs=["uses_the_given_learner"])
def test_perfect_learner(exam):
    """A perfect learner is kept, and ends the training"""
    exam.stops_when_perfect()


@pytest.mark.check(weight=1, needs=["uses_the_given_learner"])
def test_useless_learner(exam):
    """A learner that is no better than chance is dropped, and ends the training"""
    exam.drops_useless_learner()


@pytest.mark.check(weight=0.5, needs=["useless_learner", "weighted_vote"])
def test_useless_first_learner(exam):
    """A useless first learner does not leave an empty model"""
    exam.handles_useless_first_learner()


@pytest.mark.check(weight=1.5, needs=["uses_the_given_learner"])
def test_fit_starts_afresh(exam):
    """fit returns self, leaves its inputs alone and can be repeated"""
    exam.fits_afresh()


@pytest.mark.check(weight=0, needs=["uses_the_given_learner"])
def test_shown_beside_scikit_learn(exam):
    """The model runs on the digits, beside scikit-learn's"""
    exam.show_beside_library(_("AdaBoost with stumps, 3 against 8"))


@pytest.mark.check(
    weight=2, needs=["learner_weights", "number_of_rounds", "any_labels", "staged_predict", "shown_beside_scikit_learn"]
)
def test_agrees_with_scikit_learn(exam):
    """On the digits, every stage predicts as scikit-learn does"""
    exam.agrees_with_library()
