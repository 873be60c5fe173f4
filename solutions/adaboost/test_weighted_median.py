import numpy as np
import pytest

from autograder.checks import _, fail
from solutions.shared.verdicts import close

from .predicting import median_suspects
from .probes import call
from .replay import is_median
from .runs import numbers

pytestmark = pytest.mark.task("weighted_median")

WEIGHTS = np.array([3.1, 2.3, 0.4, 0.9, 0.2, 1.3, 0.6])


@pytest.fixture(scope="session")
def columns(seed):
    return np.random.default_rng(seed).normal(10, 3, (len(WEIGHTS), 40))


def medians(student, cases):
    replies = student.run(call, cases=cases, parts=1)
    assert [len(values) for values in replies] == [3] * len(cases), _("`weighted_median` should return one number.")
    return np.array([numbers(values[0], (), _("The result")) for values in replies])


@pytest.mark.check(weight=3)
def test_half_on_either_side(student, columns):
    """At most half the weight lies on either side of the result"""
    observed = medians(student, [[column, WEIGHTS] for column in columns.T])
    if not (right := is_median(observed, columns, WEIGHTS)).all():
        message = _("In {wrong} of {cases} cases, more than half the weight lies on one side of your result.")
        # The second value is the one at which these weights, as they stand, pass half their sum.
        suspects = {**median_suspects(observed, columns, WEIGHTS), "never_sorted": lambda: close(observed, columns[1])}
        fail(message.format(wrong=(~right).sum(), cases=len(right)), suspects)


@pytest.mark.check(needs=["half_on_either_side"])
def test_special_cases(student, columns):
    """It works for a single value, for repeated values and for small weights"""
    low, high = columns.min(), columns.max()
    cases = [([low], [0.3]), ([high, low, high], [1.0, 1.5, 1.0]), ([high, low], [0.01, 0.02])]
    observed = medians(student, [[np.array(part) for part in case] for case in cases])
    assert close(observed, np.array([low, high, low])), _(
        "The result is wrong for a single value, for repeated values or for weights that sum to less than 1."
    )
