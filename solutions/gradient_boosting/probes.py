"""Probes run beside the student's code and report what it did. They hold no expected value."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor
from typing_extensions import TypedDict

from solutions.shared.probes import Conduct, Fit, Recording, RecordingRegressor, plain, take_fits, watch_fit

_MAX_STAGES = 25


class Training(TypedDict):
    conduct: Conduct
    fits: list[Fit]
    # Fits of trees that are no copy of the given learner.
    other_trees: int


class Stages(TypedDict):
    as_yielded: list[np.ndarray]
    # Whether the first stage is an array that later stages overwrite.
    shared: bool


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


def train(kind: Any, learner: str, options: dict[str, Any], datasets: list[list[np.ndarray]]) -> Training:
    """Fit one model on each (X, y) in turn, and report the last fit. The other probes then question that model."""
    model = _latest["model"] = kind(estimator=_LEARNERS[learner](), **options)
    others: list[bool] = []
    real_fit = DecisionTreeRegressor.fit

    def counting_fit(tree: Any, *arguments: Any, **keywords: Any) -> Any:
        others.append(not isinstance(tree, Recording))
        return real_fit(tree, *arguments, **keywords)

    DecisionTreeRegressor.fit = counting_fit
    try:
        conducts = [watch_fit(model, X, y) for X, y in datasets]
    finally:
        DecisionTreeRegressor.fit = real_fit
    return Training(conduct=conducts[-1], fits=take_fits(), other_trees=sum(others))


def start(kind: Any) -> np.ndarray:
    return _numbers(getattr(_latest["model"], "init_", None))


def final(kind: Any, method: str, X: np.ndarray) -> np.ndarray:
    return _numbers(getattr(_latest["model"], method)(X))


def staged(kind: Any, method: str, X: np.ndarray) -> Stages:
    stages = getattr(_latest["model"], method)(X)
    pairs = [(_numbers(stage), stage) for stage in islice(stages if isinstance(stages, Iterable) else (), _MAX_STAGES)]
    shared = len(pairs) > 1 and (pairs[0][1] is pairs[-1][1] or not np.array_equal(pairs[0][0], _numbers(pairs[0][1])))
    return Stages(as_yielded=[copy for copy, _stage in pairs], shared=shared)


def call(function: Callable[..., Any], arguments: list[Any]) -> np.ndarray:
    return _numbers(function(*arguments))


def _numbers(value: Any) -> np.ndarray:
    """A copy as an array. What is not numbers becomes text, which the checks refuse in their own words."""
    try:
        array = plain(value)
    except ValueError:
        return np.array("ragged")
    return array if array.dtype.kind in "biuf" else np.array("other")
