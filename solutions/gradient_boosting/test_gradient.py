import numpy as np
import pytest

from autograder.checks import _, fail
from solutions.gradient_boosting.losses import ABSOLUTE, LOSSES, gradient
from solutions.gradient_boosting.probes import call
from solutions.gradient_boosting.runs import output
from solutions.shared.verdicts import close, worst_gap

pytestmark = pytest.mark.task("gradient")


@pytest.mark.parametrize("loss", LOSSES)
def test_points_downhill(student, seed, loss):
    """The result is the negative gradient ({loss})"""
    generator = np.random.default_rng(seed)
    F = generator.normal(0, 3, 12)
    residuals = generator.uniform(0.1, 4, 12) * np.tile([1, -1], 6)
    observed = output(student.run(call, arguments=[F + residuals, F, loss]), F.shape, _("The result"))
    if not close(observed, wanted := gradient(loss, residuals)):
        suspects = {
            "g3": lambda: close(observed, -wanted),
            "g4": lambda: loss == ABSOLUTE and close(observed, residuals),
        }
        fail(_("With {loss}, the result is off: {gap}.").format(loss=loss, gap=worst_gap(observed, wanted)), suspects)
