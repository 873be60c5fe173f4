import pytest

from autograder.checks import _

from .cases import for_resampling
from .common_checks import SampledRefit, SampledStops, SampledTraining, Vote, WeightedModel
from .predicting import assert_combination

pytestmark = pytest.mark.task("resampling")


@pytest.fixture(scope="session")
def cases(seed):
    return for_resampling(seed)


class TestTraining(SampledTraining):
    pass


class TestVote(Vote):
    @pytest.mark.check(weight=1, needs=["weighted_vote"])
    def test_staged_predict(self, exam):
        """staged_predict gives the vote after each round"""
        exam.gives_stages()


class TestStops(SampledStops):
    @pytest.mark.check(weight=1, needs=["learner_weights"])
    def test_useless_learner(self, exam):
        """A learner that is no better than chance is dropped, and ends the training"""
        exam.drops_useless_learner()

    test_useless_first_learner = WeightedModel.test_useless_first_learner


class TestRefit(SampledRefit):
    pass


@pytest.mark.check(weight=0, needs=["uses_the_given_learner"])
def test_shown_beside_scikit_learn(exam):
    """The model runs on the digits, beside scikit-learn's"""
    exam.show_beside_library(_("Resampled AdaBoost with stumps, 3 against 8"))


@pytest.mark.check(weight=1, needs=["samples_have_n_draws", "any_labels"])
def test_vote_on_digits(exam):
    """On the digits, the prediction is still the weighted vote"""
    assert_combination(exam.public)
