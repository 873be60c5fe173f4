import numpy as np
import pytest

from autograder.checks import _, fail
from solutions.shared.verdicts import shaped, worst_gap
from solutions.stacking.probes import vote

pytestmark = pytest.mark.task("majority_vote")

LABELS = np.array([3, 5, 7, 9])


def election(seed, pattern):
    """Ballots in which every column splits the voters as `pattern` does, and each column's labels by their votes."""
    generator = np.random.default_rng(seed)
    ranked = generator.permuted(np.tile(LABELS, (60, 1)), axis=1)
    return generator.permuted(ranked[:, pattern], axis=1).T, ranked


def assert_winners(student, ballots, expected, suspects):
    observed = shaped(student.run(vote, ballots=ballots), expected.shape, _("The result"))
    if not np.array_equal(observed, expected):
        message = _("In {count} of {total} columns the winner is another label: {gap}.")
        fail(
            message.format(count=(observed != expected).sum(), total=len(expected), gap=worst_gap(observed, expected)),
            {mistake: lambda result=result: np.array_equal(observed, result) for mistake, result in suspects.items()},
        )


@pytest.mark.check(weight=3)
def test_most_voted_label_wins(student, seed):
    """The label with the most votes wins, also with fewer than half of them"""
    ballots, ranked = election(seed, [0, 0, 0, 1, 1, 2, 3])
    winners = ranked[:, 0]
    suspects = {"class_index": np.searchsorted(LABELS, winners), "median_label": np.median(ballots, axis=0)}
    assert_winners(student, ballots, winners, suspects)


@pytest.mark.check(weight=1, needs=["most_voted_label_wins"])
def test_ties_go_to_the_smallest(student, seed):
    """A tie goes to the smallest of the tied labels"""
    ballots, ranked = election(seed, [0, 0, 1, 1, 2])
    first_seen = [next(label for label in column if label in ranked[row, :2]) for row, column in enumerate(ballots.T)]
    assert_winners(student, ballots, ranked[:, :2].min(axis=1), {"first_seen_wins": first_seen})
