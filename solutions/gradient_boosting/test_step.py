from itertools import count

import numpy as np
import pytest

from autograder.checks import _, fail
from solutions.gradient_boosting.losses import (
    ABSOLUTE,
    GAMMA_SLACK,
    LOSSES,
    SQUARED,
    excess_loss,
    is_best_gamma,
    nearest_best_gamma,
)
from solutions.gradient_boosting.probes import call
from solutions.gradient_boosting.runs import output
from solutions.shared.verdicts import worst_gap

pytestmark = pytest.mark.task("step")


def misses_tenths(loss, residuals, f):
    below = np.floor(10 * nearest_best_gamma(loss, residuals, f)) / 10
    return not any(is_best_gamma(loss, residuals, f, gamma) for gamma in (below, below + 0.1))


@pytest.fixture(scope="session")
def line(seed):
    """F, the residuals and a direction, along which neither loss's best step, nor a plain median, suits the other.

    Nor does a grid of step 0.1 come close enough for both.
    """
    for attempt in count(seed):
        generator = np.random.default_rng(attempt)
        f = generator.normal(size=25)
        residuals = f * (2 + generator.exponential(1.5, 25))
        best = {loss: nearest_best_gamma(loss, residuals, f) for loss in LOSSES}
        rivals = [(SQUARED, best[ABSOLUTE]), (ABSOLUTE, best[SQUARED]), (ABSOLUTE, np.median(residuals / f))]
        apart = all(excess_loss(loss, residuals, f, gamma) > 0.01 for loss, gamma in rivals)
        if max(best.values()) < 9 and apart and any(misses_tenths(loss, residuals, f) for loss in LOSSES):
            break
    return generator.normal(5, 2, 25) + 3 * f, residuals, f


@pytest.mark.parametrize("loss", LOSSES)
def test_finds_the_lowest_loss(student, line, loss):
    """Gamma minimises the loss ({loss})"""
    F, residuals, f = line
    gamma = float(output(student.run(call, arguments=[F + residuals, F, f, loss]), (), _("The result")))
    if not is_best_gamma(loss, residuals, f, gamma):
        suspects = {
            "g10": lambda: is_best_gamma(loss, residuals, f, -gamma),
            "g12": lambda: abs(gamma - nearest_best_gamma(SQUARED, residuals, f)) <= GAMMA_SLACK,
        }
        gap = worst_gap(gamma, nearest_best_gamma(loss, residuals, f, gamma))
        fail(_("With {loss}, the result is off: {gap}.").format(loss=loss, gap=gap), suspects)
