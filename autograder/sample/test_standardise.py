import numpy as np
import pytest

from autograder.checks import _, fail

from .probes import apply

pytestmark = pytest.mark.task("standardise")


@pytest.fixture(scope="session")
def X(seed):
    return np.random.default_rng(seed).normal([5, -20, 100], [1, 4, 30], size=(12, 3))


@pytest.fixture(scope="module")
def outcome(student, X):
    return student.run(apply, X=X)


@pytest.mark.check(weight=3)
def test_columns_are_standardised(X, outcome):
    """Each column gets mean 0 and standard deviation 1"""
    result, _after = outcome
    assert result.shape == X.shape, _("The result should have the shape of X.")
    centred = X - X.mean(axis=0)
    if not np.allclose(result, centred / X.std(axis=0)):
        fail(
            _("The first column has mean {mean:.3g} and deviation {std:.3g}.").format(
                mean=result[:, 0].mean(), std=result[:, 0].std()
            ),
            suspects={
                "whole_table": lambda: np.allclose(result, (X - X.mean()) / X.std()),
                "sample_deviation": lambda: np.allclose(result, centred / X.std(axis=0, ddof=1)),
            },
        )


@pytest.mark.check(weight=1, needs=["columns_are_standardised"])
def test_input_is_unchanged(X, outcome):
    """X itself is left as it was"""
    _result, after = outcome
    assert np.array_equal(after, X), _("X was changed in place. Work on a new array.")
