"""Probes run beside the student's code and report what it did. They hold no expected value."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor
from typing_extensions import TypedDict

from solutions.shared.probes import Conduct, Fit, Recording, RecordingRegressor, as_numbers, take_fits, watch_fit

_MAX_STAGES = 25
_COLLECTIONS = (list, tuple, dict)


class Answer(TypedDict):
    """What a method gave: one array, or a staged method's arrays, each copied as it came."""

    arrays: list[np.ndarray]
    # Whether the first stage is an array that later stages overwrite.
    shared: bool


class Training(TypedDict):
    conduct: Conduct
    fits: list[Fit]
    # Fits of trees that are no copy of the given learner.
    other_trees: int
    # Whether the model's collections hold, more than once, a learner that was fitted more than once.
    shares_a_learner: bool
    init: np.ndarray
    # Of the methods that did not raise. `ask` gets the others' errors.
    answers: dict[str, Answer]


class HalfBlindTree(RecordingRegressor):
    """Ignores the first half of the columns, so no tree that a student builds can pass for it."""

    def grow(self, X: Any, y: Any, sample_weight: Any) -> None:
        seen = np.array(X, dtype=float)
        seen[:, : seen.shape[1] // 2] = 0
        super().grow(seen, y, sample_weight)


_LEARNERS: dict[str, Callable[[], Any]] = {
    "tree": lambda: RecordingRegressor(max_depth=2, min_samples_leaf=4, random_state=0),
    "half_blind": lambda: HalfBlindTree(max_depth=2, random_state=0),
    "depth_3": lambda: DecisionTreeRegressor(max_depth=3, random_state=0),
    "line": LinearRegression,
}
_latest: dict[str, Any] = {}


def train(
    kind: Any,
    learner: str,
    options: dict[str, Any],
    datasets: list[list[np.ndarray]],
    methods: list[str],
    X: np.ndarray,
) -> Training:
    """Fit one model on each (X, y) in turn, and report the last fit. Then call `methods` on X."""
    model = _latest["model"] = kind(estimator=_LEARNERS[learner](), **options)
    fitted: list[Any] = []
    real_fit = DecisionTreeRegressor.fit

    def counting_fit(tree: Any, *arguments: Any, **keywords: Any) -> Any:
        fitted.append(tree)
        return real_fit(tree, *arguments, **keywords)

    DecisionTreeRegressor.fit = counting_fit
    try:
        conducts = [watch_fit(model, rows, targets) for rows, targets in datasets]
    finally:
        DecisionTreeRegressor.fit = real_fit
    fits, answers = take_fits(), {}
    for method in methods:
        with suppress(Exception):
            answers[method] = ask(kind, method, X)
    init = as_numbers(getattr(model, "init_", None))
    return Training(
        conduct=conducts[-1],
        fits=fits,
        other_trees=sum(not isinstance(tree, Recording) for tree in fitted),
        shares_a_learner=_shares_a_learner(model, fitted),
        init=init,
        answers=answers,
    )


def _shares_a_learner(model: Any, fitted: list[Any]) -> bool:
    refitted = [key for key, times in Counter(map(id, fitted)).items() if times > 1]
    if not refitted:
        return False
    held: Counter[int] = Counter()
    level = list(getattr(model, "__dict__", {}).values())
    for _depth in range(3):
        groups = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, _COLLECTIONS)]
        level = [member for group in groups for member in group]
        held.update(map(id, level))
    return any(held[key] > 1 for key in refitted)


def ask(kind: Any, method: str, X: np.ndarray) -> Answer:
    """Call a method of the model that was trained last."""
    result = getattr(_latest["model"], method)(X.copy())
    if not method.startswith("staged_"):
        return Answer(arrays=[as_numbers(result)], shared=False)
    stages = islice(result if isinstance(result, Iterable) else (), _MAX_STAGES)
    pairs = [(as_numbers(stage), stage) for stage in stages]
    shared = len(pairs) > 1 and (
        pairs[0][1] is pairs[-1][1] or pairs[0][0].tobytes() != as_numbers(pairs[0][1]).tobytes()
    )
    return Answer(arrays=[copy for copy, _stage in pairs], shared=shared)


def call(function: Callable[..., Any], arguments: list[Any]) -> np.ndarray:
    return as_numbers(function(*arguments))
