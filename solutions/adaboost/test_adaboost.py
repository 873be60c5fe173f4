import pytest

from autograder.checks import _

from .cases import for_weights
from .common_checks import WeightedModel, WeightedTraining

pytestmark = pytest.mark.task("adaboost")


@pytest.fixture(scope="session")
def cases(seed):
    return for_weights(seed, labels=(-1, 1))


class TestTraining(WeightedTraining):
    pass


class TestModel(WeightedModel):
    pass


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
