import numpy as np
import pytest
from scipy.special import expit

from autograder.checks import _, fail
from solutions.modern_boosting.probes import call
from solutions.shared.verdicts import close, shaped, worst_gap

pytestmark = pytest.mark.task("derivatives")


@pytest.fixture(scope="session")
def rows(seed):
    generator = np.random.default_rng(seed)
    return generator.permutation(12) % 2, generator.normal(0, 2, 12)


@pytest.fixture(scope="module")
def derivatives(student, rows):
    pair = np.array(student.run(call, calls=[list(rows)]))
    return shaped(pair[0] if pair.ndim > 1 else pair, (2, len(rows[0])), _("The pair (g, h)"))


def test_gradient(rows, derivatives):
    """g is the first derivative of the log-loss"""
    y, margin = rows
    g, expected = derivatives[0], expit(margin) - y
    if not close(g, expected):
        message = _("g is not the derivative with respect to the margin: {gap}.").format(gap=worst_gap(g, expected))
        fail(message, suspects={"uphill": lambda: close(g, -expected)})


def test_hessian(rows, derivatives):
    """h is the second derivative of the log-loss"""
    h, expected = derivatives[1], expit(rows[1]) * expit(-rows[1])
    if not close(h, expected):
        message = _("h is not the second derivative with respect to the margin: {gap}.")
        fail(message.format(gap=worst_gap(h, expected)), suspects={"x2": lambda: (h == 1).all()})
