import pytest

from autograder.checks import _

from .cases import for_regression
from .common_checks import SampledRefit, SampledStops, SampledTraining
from .predicting import assert_combination

pytestmark = pytest.mark.task("r2")


@pytest.fixture(scope="session")
def cases(seed):
    return for_regression(seed)


class TestTraining(SampledTraining):
    pass


@pytest.mark.check(weight=4, needs=["uses_the_given_learner"])
def test_weighted_median(exam):
    """The prediction is the weighted median of the learners"""
    assert_combination(exam.main)


class TestStops(SampledStops):
    @pytest.mark.check(weight=1, needs=["learner_weights"])
    def test_useless_learner(self, exam):
        """A learner with an average loss of 1/2 or more is dropped, and ends the training"""
        exam.drops_useless_learner()

    @pytest.mark.check(weight=0.5, needs=["useless_learner", "weighted_median"])
    def test_useless_first_learner(self, exam):
        """A useless first learner does not leave an empty model"""
        exam.handles_useless_first_learner()


class TestRefit(SampledRefit):
    pass


@pytest.mark.check(weight=0, needs=["uses_the_given_learner"])
def test_shown_beside_scikit_learn(exam):
    """The model runs on the lecture's sine, beside scikit-learn's"""
    exam.show_beside_library(_("AdaBoost.R2 with 10 trees of depth 5"))
