"""Verdicts on the rounds of training: the weights, the draws, the says and the stops."""

from collections.abc import Callable
from functools import partial
from itertools import permutations

import numpy as np

from autograder.checks import _, fail
from solutions.adaboost.replay import Rule, Trace, evidence_against, proportional, replay
from solutions.adaboost.runs import Case, Rounds, Run
from solutions.shared.verdicts import close, worst_gap

Suspects = dict[str, Callable[[], object]]

_UNNORMALISED = [Rule(unnormalised_at=loss) for loss in (0, 0.5, 1)]
_ANY_TASK = {"a2": _UNNORMALISED, "a14": [Rule(forgetful=True)]}
_CLASSIFIERS = _ANY_TASK | {
    "a1": [Rule(strength=2)],
    "a3": [Rule(strength=0.5)],
    "a4": [Rule(strength=-1)],
    "a5": [Rule(error_over="rows")],
    "a8": [Rule(strength=1 / np.log(base)) for base in (2, 10)],
}
_REGRESSORS = _ANY_TASK | {"r4": [Rule(raw_losses=True)], "r5": [Rule(strength=-1)], "r8": [Rule(error_over="rows")]}
_ON_THE_SAMPLE = {"m5": [Rule(error_over="sample"), Rule(error_over="weighted sample")]}
# Correct draws fail once in a billion.
_CONVINCING = np.log(1e9)


def assert_weights(run: Run) -> None:
    rate = run.case.arguments.get("learning_rate", 1)
    rules = {"a13": [Rule(strength=1 / rate)]}
    if rate == 1:
        without_term, log_k = Rule(class_term=0), Rule(class_term=np.log(run.case.n_classes))
        rules = _CLASSIFIERS | {"a6": [Rule(strength=0)]}
        rules |= {"s1": [without_term], "s2": [log_k]} if run.case.n_classes > 2 else {}
    for index, (observed, expected) in enumerate(zip(run.given, run.right.weights, strict=True)):
        if not close(observed, expected, relative=True):
            message = _("In round {number}, a row's share of the learner's `sample_weight` is wrong: {gap}.")
            fail(
                message.format(number=index + 1, gap=worst_gap(observed, expected)),
                _suspects(run, rules, partial(_same_weights, run, index + 2)),
            )
    if len(run.fits) < 3:
        assert_rounds(run)


def assert_says(run: Run, sampled: bool = False) -> None:
    """With `sampled` learners, the says are the only exact trace of the weights, so the diagnosis rests on them."""
    says, expected = run.says, run.right.says[: len(run.says)]
    if not proportional(says, expected):
        rules = (_REGRESSORS if run.case.regression else _CLASSIFIERS) | _ON_THE_SAMPLE if sampled else {}
        suspects = _suspects(run, rules, partial(_same_says, says))
        if run.case.regression:
            stand_ins = [np.exp(-expected), np.exp(expected), -expected]
            suspects["r6"] = lambda: any(proportional(says, stand_in) for stand_in in stand_ins)
        assert says[0] > 0 or any(explains() for explains in suspects.values()), _(
            "The first learner beats chance, so its entry of `estimator_weights_` should be positive."
        )
        if len(run.fits) == len(says) + 1 and sum(bool(explains()) for explains in suspects.values()) > 1:
            # The few says before an early stop may suit two rules by chance. The stop is evidence too.
            suspects = _suspects(run, rules, lambda trace: proportional(says, _kept_says(trace, run.case)))
        with np.errstate(all="ignore"):
            ratios, due = says / abs(says[0]), expected / expected[0]
        number = np.argmax(~np.isclose(ratios, due, rtol=0, atol=1e-4))
        message = _("`estimator_weights_` is wrong in round {number}. As a multiple of the first weight: {gap}.")
        fail(message.format(number=number + 1, gap=worst_gap(ratios[number], due[number])), suspects)
    if len(says) < 3:
        assert_rounds(run)


def says_tell_rules_apart(case: Case) -> bool:
    """For a scripted case: whether the says that each rule keeps, however early it stops, suit no other rule."""
    assert case.script is not None
    gaps = case.gaps(case.script)
    rules = (_REGRESSORS if case.regression else _CLASSIFIERS) | {"right": [Rule()]}
    traces = [
        (name, replay(gaps, np.ones_like(gaps), case.n_classes, 1, rule)) for name in rules for rule in rules[name]
    ]
    return not any(
        name != other_name and _same_says(_kept_says(trace, case), other)
        for (name, trace), (other_name, other) in permutations(traces, 2)
    )


def assert_rounds(run: Run) -> None:
    """For a case in which no learner is perfect or useless."""
    fits, kept, due = len(run.fits), len(run.stored), run.case.rounds
    if fits == kept == due:
        return

    def would_stop(trace: Trace) -> bool:
        return _same_weights(run, fits, trace) and bool(trace.errors[-1] >= run.case.chance)

    suspects: Suspects = {"a9": lambda: fits == kept == due - 1}
    if kept == fits - 1:
        suspects |= _suspects(run, {"a2": _UNNORMALISED}, would_stop) | {"s3": lambda: stops_at_half(run)}
    message = _("With n_estimators={due} and no reason to stop, {fits} learners were fitted and {kept} kept.")
    fail(message.format(due=due, fits=fits, kept=kept), suspects)


def stops_at_half(rounds: Rounds) -> bool:
    errors = rounds.right.errors
    return bool((errors[:-1] < 0.5).all() and 0.5 <= errors[-1] < rounds.case.chance)


def starts_too_heavy(rounds: Rounds) -> bool:
    """Whether the first learner beats chance, but would not if its `sample_weight` were taken for shares."""
    weights, error = rounds.fits[0]["weights"], rounds.right.errors[0]
    return weights is not None and bool(error < rounds.case.chance <= error * weights.sum())


def assert_samples(run: Run) -> None:
    for index in range(len(run.rows)):
        _assert_sample(run, index)


def assert_draws(run: Run) -> None:
    counts, weights = np.round(run.given * len(run.case.data.y)), run.right.weights
    assert weights.min() > 0, _("Training went on after a learner that should have ended it.")
    assert len(counts) < 2 or (counts != counts[0]).any(), _(
        "Every learner got the same sample. Each round needs a new, independent draw, with that round's weights."
    )
    uniform, previous = np.ones_like(weights), np.vstack([weights[:1], weights[:-1]])
    tilted = [weights**power for power in (0.5, 0.75, 1.3, 2)]
    # Independent draws give about half the rows the same count, and a third at most of those that come up.
    alike = counts[-1] == counts[-2:][0]
    repeats = len(counts) == run.case.rounds and alike.mean() > 0.72
    # A restarted generator repeats its luck, which would pass for a bias.
    restarted = repeats and alike[counts[-1] > 0].mean() > 0.5
    if not restarted and evidence_against(counts, weights, [uniform, previous, *tilted]) > _CONVINCING:
        heavy = weights > 1.001 / weights.shape[1]
        message = _("The draws do not follow the weights. Share of the draws that went to heavy rows: {gap}.")
        gap = worst_gap(round(run.given[heavy].sum() / len(counts), 3), round(weights[heavy].sum() / len(counts), 3))
        rivals = [previous, *(weights**power for power in (-1, -0.3, 0.3, 1))]
        bagging = "r7" if run.case.regression else "m1"
        fail(message.format(gap=gap), {bagging: lambda: evidence_against(counts, uniform, rivals) < _CONVINCING / 2})
    if repeats:
        message = _("The last two draws are not independent: {share:.0%} of the rows came up equally often in both.")
        fail(message.format(share=alike.mean()), {"m8": lambda: True})


def _assert_sample(run: Run, index: int) -> None:
    rows, weights, size = run.rows[index], run.fits[index]["weights"], len(run.case.data.y)
    counts = run.given[index] * size
    distinct = np.count_nonzero(counts)
    without_repeats = distinct < size and np.ptp(counts[counts > 0]) < 1e-6
    if without_repeats or (len(rows) != size and (weights is None or np.ptp(weights) == 0)):
        message = _("In round {number} the sample has {observed} rows, and should have {expected}.")
        fail(
            message.format(number=index + 1, observed=distinct if without_repeats else len(rows), expected=size),
            # N draws hit about 63% of N rows.
            {"m3": lambda: without_repeats and 0.52 < distinct / size < 0.74},
        )
    if not np.allclose(counts, np.round(counts), atol=1e-3):
        message = _("In round {number} the learner got a `sample_weight` that is not a count of draws.")
        fail(message.format(number=index + 1), {"m4": lambda: distinct < len(rows) == size})
    if distinct == size:
        message = _(
            "In round {number} the learner got every row once, which a draw with replacement hardly ever gives."
        )
        suspects: Suspects = {
            "m6": lambda: np.allclose(run.given, 1 / size) and (rows != np.arange(len(rows))).any(),
            "m9": lambda: len(run.fits) > 1 and _same_weights(run, len(run.fits), run.right),
        }
        fail(message.format(number=index + 1), suspects)
    if distinct < size / 10:
        message = _("In round {number} the sample is made of only {distinct} different rows.")
        fail(message.format(number=index + 1, distinct=distinct), {"m2": lambda: rows.sum() == size})


def _same_weights(run: Run, rounds: int, trace: Trace) -> bool:
    return close(run.given[:rounds], trace.weights[:rounds], relative=True)


def _same_says(says: np.ndarray, trace: Trace) -> bool:
    return proportional(says, trace.says[: len(says)])


def _kept_says(trace: Trace, case: Case) -> np.ndarray:
    """Those before the first useless learner. A useless first learner may be kept."""
    return trace.says[: max(1, np.logical_and.accumulate(trace.errors < case.chance).sum())]


def _suspects(run: Run, rules: dict[str, list[Rule]], fits_what_was_seen: Callable[[Trace], bool]) -> Suspects:
    def explains(mistake: str) -> bool:
        return any(fits_what_was_seen(run.trace(rule)) for rule in rules[mistake])

    return {mistake: partial(explains, mistake) for mistake in rules}
