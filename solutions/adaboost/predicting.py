"""Verdicts on what the fitted model predicts, given its own learners and says."""

import numpy as np

from autograder.checks import _, fail
from solutions.adaboost.replay import is_median, tally, wins
from solutions.adaboost.runs import Run
from solutions.adaboost.training import Suspects
from solutions.shared.trees import leaves
from solutions.shared.verdicts import close


def assert_rests_on_learners(run: Run) -> None:
    """However wrongly they are combined, learners that cannot tell two rows apart give both the same prediction."""
    if not run.fits:
        fail(_("No copy of the given `estimator` was fitted."), {"z2": lambda: run.report["stored"]})
    reached = np.column_stack([leaves(fit["tree"], run.case.data.X_new) for fit in run.fits])
    _cells, first, cell = np.unique(reached, axis=0, return_index=True, return_inverse=True)
    predicted = run.predicted
    responds = run.report["asked_learners"] or np.ptp(predicted) > 0
    assert responds and close(predicted, predicted[first][cell.ravel()]), _(
        "The predictions do not come from the fitted copies of `estimator`. Combine what those learners predict."
    )


def assert_combination(run: Run) -> None:
    kept = len(run.says)
    if run.stored != list(range(kept)):
        message = _("`estimators_` should hold the learner of each round, in order.")
        fail(message, {"a10": lambda: kept > 1 and set(run.stored) == {len(run.fits) - 1}})
    right = _is_combination(run, run.predicted, kept)
    if right.all():
        return
    if run.case.regression:
        message = _("For {wrong} of {rows} rows, `predict` is not the weighted median of your learners' predictions.")
        suspects = median_suspects(run.predicted, run.votes[:kept], run.says)
    else:
        message = _("For {wrong} of {rows} rows, `predict` is not the label that wins your learners' weighted vote.")
        suspects = _vote_suspects(run)
    # Says of zero or less make a sound vote or median look like a suspect.
    fail(message.format(wrong=(~right).sum(), rows=len(right)), suspects if (run.says > 0).all() else {})


def assert_stages(run: Run) -> None:
    assert len(run.stages) == len(run.says), _(
        "`staged_predict` should give one prediction for each of the {kept} learners, and gave another number."
    ).format(kept=len(run.says))
    for number, stage in enumerate(run.stages, start=1):
        assert _is_combination(run, stage, number).all(), _(
            "Stage {number} of `staged_predict` is not the weighted vote of the learners up to that round."
        ).format(number=number)


def median_suspects(predicted: np.ndarray, values: np.ndarray, weights: np.ndarray) -> Suspects:
    """`values` has a column for each prediction."""
    unsorted_half = np.argmax(np.cumsum(weights) >= weights.sum() / 2)
    means = [weights @ values / (weights.sum() or 1), values.mean(axis=0)]
    return {
        "r1": lambda: any(close(predicted, mean) for mean in means),
        "r2": lambda: len(values) > 2 and is_median(predicted, values, np.ones(len(values))).all(),
        "r3": lambda: len(values) > 2 and close(predicted, np.sort(values, axis=0)[unsorted_half]),
    }


def _is_combination(run: Run, predicted: np.ndarray, rounds: int) -> np.ndarray:
    """The model's own says will do and so will the right ones, so that a wrong say is not charged twice."""
    votes, labels = run.votes[:rounds], run.case.labels
    verdicts = [
        is_median(predicted, votes, says)
        if run.case.regression
        else wins(predicted, tally(votes, says, labels), labels)
        for says in (run.says[:rounds], run.right.says[:rounds])
        if np.isfinite(says).all() and says.any()
    ]
    return max(verdicts, key=np.count_nonzero, default=np.zeros(len(predicted), dtype=bool))


def _vote_suspects(run: Run) -> Suspects:
    predicted, labels, kept = run.predicted, run.case.labels, len(run.says)
    totals = tally(run.votes[:kept], run.says, labels)
    signs, indices = np.array([-1, 1]), np.arange(len(labels))
    if not np.isin(predicted, labels).all():
        return {
            "a15": lambda: len(labels) == 2 and wins(predicted, totals, signs).all(),
            "s4": lambda: wins(predicted, totals, indices).all(),
        }
    return {
        "a7": lambda: kept > 2 and wins(predicted, tally(run.votes[:kept], np.ones(kept), labels), labels).all(),
        "s5": lambda: wins(predicted, np.tensordot(run.says, run.probabilities()[:kept], axes=1), labels).all(),
    }
