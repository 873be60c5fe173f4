import pytest

from autograder.checks import _

from .cases import for_weights
from .common_checks import WeightedModel, WeightedTraining
from .training import assert_rounds

pytestmark = pytest.mark.task("samme")


@pytest.fixture(scope="session")
def cases(seed):
    return for_weights(seed, labels=(0, 1, 2, 3))


class TestTraining(WeightedTraining):
    @pytest.mark.check(weight=2, needs=["number_of_rounds"])
    def test_weak_learners_go_on(self, exam):
        """With ten classes, an error above 1/2 can still be useful"""
        assert_rounds(exam.public)


class TestModel(WeightedModel):
    pass


@pytest.mark.check(weight=0, needs=["uses_the_given_learner"])
def test_shown_beside_scikit_learn(exam):
    """The model runs on the digits, beside scikit-learn's"""
    exam.show_beside_library(_("SAMME with stumps, ten digits"))


@pytest.mark.check(
    weight=2,
    needs=["learner_weights", "weak_learners_go_on", "any_labels", "staged_predict", "shown_beside_scikit_learn"],
)
def test_agrees_with_scikit_learn(exam):
    """On the digits, every stage predicts as scikit-learn does"""
    exam.agrees_with_library()
