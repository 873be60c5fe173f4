from dataclasses import replace

import numpy as np
import pytest

from autograder.checks import _, fail
from solutions.modern_boosting.audit import Rule
from solutions.modern_boosting.probes import call
from solutions.shared.verdicts import close, shaped, worst_gap

pytestmark = pytest.mark.task("gain")


@pytest.fixture(scope="session")
def sums(seed):
    """Rows of G_left, H_left, G_right, H_right. The last split is useless, so its gain is not positive."""
    return np.vstack([np.random.default_rng(seed).uniform([-6, 1, -3, 1], [3, 5, 6, 5], (6, 4)), [2, 3, 2, 3]])


def check_gains(student, sums, rule, suspects):
    replies = student.run(call, calls=[[*row, rule.reg_lambda, rule.gamma] for row in sums.tolist()])
    assert len(replies) == len(sums) and all(reply is not None and reply.size == 1 for reply in replies), _(
        "`split_gain` should return one number."
    )
    observed = shaped(np.array([reply.item() for reply in replies]), (len(sums),), _("The gain"))
    G_left, H_left, G_right, H_right = sums.T

    def gains(**changes):
        return replace(rule, **changes).gain(G_left, H_left, G_left + G_right, H_left + H_right)

    if not close(observed, gains()):
        fail(
            _("With reg_lambda = {reg_lambda:g} and gamma = {gamma:g}, a gain is wrong: {gap}.").format(
                reg_lambda=rule.reg_lambda, gamma=rule.gamma, gap=worst_gap(observed, gains())
            ),
            suspects={mistake: lambda f=f: close(observed, f(gains)) for mistake, f in suspects.items()},
        )


@pytest.mark.check(weight=2)
def test_without_penalties(student, sums):
    """The gain is right without penalties"""
    suspects = {"x3": lambda gains: gains(subtracts_parent=False), "no_half": lambda gains: 2 * gains()}
    check_gains(student, sums, Rule(0.0, 0.0, 0.0), suspects)


@pytest.mark.check(needs=["without_penalties"])
def test_with_lambda(student, sums):
    """`reg_lambda` enters all three scores"""
    check_gains(student, sums, Rule(1.7, 0.0, 0.0), {"x5": lambda gains: gains(reg_lambda=0.0)})


@pytest.mark.check(needs=["without_penalties"])
def test_with_gamma(student, sums):
    """`gamma` is subtracted once"""
    suspects = {"no_gamma": lambda gains: gains(gamma=0.0), "no_half": lambda gains: gains(gamma=0.4)}
    check_gains(student, sums, Rule(0.0, 0.8, 0.0), suspects)
