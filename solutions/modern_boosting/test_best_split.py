from dataclasses import replace

import numpy as np
import pytest

from autograder.checks import _, fail
from solutions.modern_boosting.audit import Rule
from solutions.modern_boosting.probes import call
from solutions.modern_boosting.trials import NO_MINIMUM
from solutions.shared.verdicts import close, shaped

pytestmark = pytest.mark.task("best_split")
FIRST = ["finds_the_best_split"]


@pytest.fixture(scope="session")
def columns(seed):
    """Shuffled (x, g, h). In the first two, the row at one end is by far the best to cut off."""
    generator, made = np.random.default_rng(seed), []
    for odd_row in (0, -1, None, None):
        x = np.sort(generator.choice(400, 16, replace=False) - 200) / 8
        g = generator.normal(0, 0.15, 16) + np.where(np.arange(16) < generator.integers(6, 11), -0.6, 0.9)
        if odd_row is not None:
            g[odd_row] = 20 * np.sign(g[odd_row])
        order = generator.permutation(16)
        made.append([x[order], g[order], np.full(16, 0.25) if odd_row is not None else generator.uniform(0.2, 0.3, 16)])
    return made


def fault(reply, column, rule):
    x, g, h = column
    best = rule.gains(x[:, None], g, h).max(initial=-np.inf)
    if best <= 0 or reply is None:
        if best > 0:
            return _("You return None where an allowed split has gain {gain:.6g}.").format(gain=best)
        return None if reply is None else _("No allowed split has a positive gain here, so the answer is None.")
    gain, threshold = shaped(reply, (2,), _("The pair (gain, threshold)"))
    if not close(gain, best):
        message = _("You return the gain {observed:.6g}, and the best allowed split has {expected:.6g}.")
        return message.format(observed=gain, expected=best)
    left = x < threshold
    if not close(rule.gain(g[left].sum(), h[left].sum(), g.sum(), h.sum()), best):
        return _("Your gain is right, but `x < threshold` does not pick the rows on the left of that split.")
    return None


def check_splits(student, columns, rule, suspects):
    calls = [[*column, rule.reg_lambda, rule.gamma, rule.min_child_weight] for column in columns]
    replies = student.run(call, calls=calls)

    def first_fault(**changes):
        changed = replace(rule, **changes)
        return next(filter(None, (fault(*pair, changed) for pair in zip(replies, columns, strict=False))), None)

    assert len(replies) == len(columns)
    if message := first_fault():
        fail(message, {mistake: lambda c=changes: not first_fault(**c) for mistake, changes in suspects.items()})


@pytest.mark.check(weight=2)
def test_finds_the_best_split(student, columns):
    """It returns the largest gain, and a threshold that attains it"""
    suspects = {"x3": {"subtracts_parent": False}, "x5": {"reg_lambda": 0.0}, "no_gamma": {"gamma": 0.0}}
    check_splits(student, columns[2:], Rule(1.3, 0.2, NO_MINIMUM), suspects | {"no_half": {"gamma": 0.1}})


@pytest.mark.check(weight=1, needs=FIRST)
def test_tries_both_ends(student, columns):
    """It also tries the splits that cut off only the smallest or only the largest x"""
    check_splits(student, columns[:2], Rule(1.3, 0.2, NO_MINIMUM), {})


@pytest.mark.check(weight=1.5, needs=FIRST)
def test_equal_values_stay_together(student, columns):
    """Rows with equal x stay on the same side"""
    coarse = [[(x.argsort().argsort() // 4).astype(float), g, h] for x, g, h in columns]
    check_splits(student, coarse, Rule(1.3, 0.2, NO_MINIMUM), {})


@pytest.mark.check(weight=1.5, needs=FIRST)
def test_children_are_heavy_enough(student, columns):
    """Both children reach `min_child_weight`"""
    suspects = {
        "x4": {"counts_rows": True},
        "no_minimum": {"min_child_weight": NO_MINIMUM},
        "strict_minimum": {"min_child_weight": 1.25 + 1e-9},
    }
    check_splits(student, columns[:2], Rule(0.5, 0.0, 1.25), suspects)


@pytest.mark.check(weight=1, needs=FIRST)
def test_none_without_a_useful_split(student, columns):
    """It returns None when no split is possible or pays for `gamma`"""
    x, g, h = columns[2]
    free = Rule(1.0, 0.0, NO_MINIMUM)
    # With g = 0 every gain is exactly 0, however it is rounded.
    check_splits(student, [[np.ones(16), g, h], [x[:1], g[:1], h[:1]], [x, np.zeros(16), h]], free, {})
    best = float(free.gains(x[:, None], g, h).max())
    for gamma in (best - 0.01, best + 0.01):
        check_splits(student, [[x, g, h]], replace(free, gamma=gamma), {})
