import pytest

from autograder.checks import _

from .cases import for_resampling
from .exam import Exam
from .predicting import assert_combination
from .training import assert_draws, assert_rounds, assert_samples, assert_says

pytestmark = pytest.mark.task("resampling")


@pytest.fixture(scope="session")
def resampling_cases(seed):
    return for_resampling(seed)


@pytest.fixture(scope="module")
def exam(student, resampling_cases):
    return Exam(student, resampling_cases)


@pytest.mark.check(weight=1)
def test_uses_the_given_learner(exam):
    """The model is built from copies of the given learner"""
    exam.uses_the_given_learner()


@pytest.mark.check(weight=2, needs=["uses_the_given_learner"])
def test_samples_have_n_draws(exam):
    """Each learner gets N rows drawn with replacement"""
    assert_samples(exam.main)


@pytest.mark.check(weight=4, needs=["uses_the_given_learner"])
def test_learner_weights(exam):
    """Each learner's weight follows from its weighted error"""
    assert_says(exam.main, sampled=True)


@pytest.mark.check(weight=4, needs=["samples_have_n_draws", "learner_weights"])
def test_draws_follow_weights(exam):
    """Rows are drawn in proportion to their weights"""
    assert_draws(exam.main)


@pytest.mark.check(weight=1, needs=["learner_weights"])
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


@pytest.mark.check(weight=1, needs=["weighted_vote"])
def test_staged_predict(exam):
    """staged_predict gives the vote after each round"""
    exam.gives_stages()


@pytest.mark.check(weight=1, needs=["samples_have_n_draws"])
def test_perfect_learner(exam):
    """A perfect learner is kept, and ends the training"""
    exam.stops_when_perfect()


@pytest.mark.check(weight=1, needs=["learner_weights"])
def test_useless_learner(exam):
    """A learner that is no better than chance is dropped, and ends the training"""
    exam.drops_useless_learner()


@pytest.mark.check(weight=0.5, needs=["useless_learner", "weighted_vote"])
def test_useless_first_learner(exam):
    """A useless first learner does not leave an empty model"""
    exam.handles_useless_first_learner()


@pytest.mark.check(weight=1.5, needs=["samples_have_n_draws"])
def test_fit_starts_afresh(exam):
    """fit returns self, leaves its inputs alone and can be repeated"""
    exam.fits_afresh(sampled=True)


@pytest.mark.check(weight=0, needs=["uses_the_given_learner"])
def test_shown_beside_scikit_learn(exam):
    """The model runs on the digits, beside scikit-learn's"""
    exam.show_beside_library(_("Resampled AdaBoost with stumps, 3 against 8"))


@pytest.mark.check(weight=1, needs=["samples_have_n_draws", "any_labels"])
def test_vote_on_digits(exam):
    """On the digits, the prediction is still the weighted vote"""
    assert_combination(exam.public)
