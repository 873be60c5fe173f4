import numpy as np
import pytest

from autograder.checks import _, fail
from solutions.shared.verdicts import close, worst_gap

from .probes import call
from .runs import numbers

pytestmark = pytest.mark.task("reweight")


@pytest.fixture(scope="session")
def one_round(seed):
    """Weights, labels and predictions. The three lightest rows are missed, so counting gives another error."""
    generator = np.random.default_rng(seed)
    weights = generator.permutation(np.linspace(1, 4, 11) + generator.uniform(0, 0.2, 11))
    y = generator.permutation(np.resize([-1, 1], 11))
    return [weights / weights.sum(), y, np.where(weights <= np.sort(weights)[2], -y, y)]


@pytest.fixture(scope="module")
def reply(student, one_round):
    replies = student.run(call, cases=[one_round], parts=3)
    assert [len(values) for values in replies] == [6], _("`reweight` should return error, alpha and the new weights.")
    return replies[0]


@pytest.fixture(scope="session")
def true_error(one_round):
    weights, y, predicted = one_round
    return weights[y != predicted].sum()


def test_error(one_round, reply, true_error):
    """The error is the weight of the misses"""
    _weights, y, predicted = one_round
    error = numbers(reply[0], (), "`error`")
    if not close(error, true_error):
        message = _("The error is wrong: {gap}.").format(gap=worst_gap(error, true_error))
        fail(message, {"a5": lambda: close(error, np.mean(y != predicted))})


@pytest.mark.check(needs=["error"])
def test_alpha(reply, true_error):
    """Alpha is half the log-odds of a hit"""
    alpha, expected = numbers(reply[1], (), "`alpha`"), np.log(1 / true_error - 1) / 2
    if not close(alpha, expected):
        suspects = {"a1": lambda: close(alpha, 2 * expected), "a8": lambda: close(alpha, expected / np.log(10))}
        fail(_("Alpha is wrong: {gap}.").format(gap=worst_gap(alpha, expected)), suspects)


@pytest.mark.check(needs=["alpha"])
def test_new_weights(one_round, reply, true_error):
    """The new weights follow the update and sum to 1, and the old ones are left alone"""
    weights, y, predicted = one_round
    observed = numbers(reply[2], weights.shape, "`new_weights`")

    def updated(strength, start=weights):
        grown = start * (1 / true_error - 1) ** (strength * (y != predicted))
        return grown / grown.sum()

    if not close(observed, updated(1)):
        suspects = {
            "a1": lambda: close(observed, updated(2)),
            "a2": lambda: observed.sum() > 0 and close(observed / observed.sum(), updated(1)),
            "a3": lambda: close(observed, updated(0.5)),
            "a4": lambda: close(observed, updated(-1)),
            "a14": lambda: close(observed, updated(1, start=1)),
        }
        fail(_("A new weight is wrong: {gap}.").format(gap=worst_gap(observed, updated(1))), suspects)
    assert np.array_equal(reply[3], weights), _("`weights` was changed in place. Work on a new array.")
