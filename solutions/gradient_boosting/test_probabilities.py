import numpy as np
import pytest
from scipy.special import expit, softmax

from autograder.checks import _, fail
from solutions.gradient_boosting.probes import call
from solutions.gradient_boosting.runs import Attempt, output
from solutions.shared.verdicts import close, worst_gap

pytestmark = pytest.mark.task("probabilities")


@pytest.fixture(scope="session")
def scores(seed):
    return np.random.default_rng(seed).normal(0, 2, (6, 4))


def probabilities(student, scores):
    return output(student.run(call, arguments=[scores]), scores.shape, _("The result"))


def test_rows_become_probabilities(student, scores):
    """Each row becomes its softmax"""
    observed, wanted = probabilities(student, scores), softmax(scores, axis=1)
    if not close(observed, wanted):
        suspects = {
            "c4": lambda: close(observed, expit(scores)),
            "c6": lambda: close(observed, softmax(scores, axis=0)),
        }
        fail(_("A probability is off: {gap}.").format(gap=worst_gap(observed, wanted)), suspects)


@pytest.mark.check(needs=["rows_become_probabilities"])
def test_huge_scores(student, scores):
    """Huge scores do no harm"""
    observed = Attempt(lambda: probabilities(student, scores + np.linspace(-20_000, 20_000, len(scores))[:, None]))
    if not (observed and close(observed.get(), softmax(scores, axis=1))):
        message = _("Adding a huge number to all of a row's scores should leave its probabilities unchanged.")
        fail(message, {"c7": lambda: not observed})
