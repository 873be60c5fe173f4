"""Probes run beside the student's code and report what it did. They hold no expected value."""

from collections.abc import Callable
from itertools import islice
from typing import Any, ClassVar

import numpy as np
from typing_extensions import TypedDict

from solutions.shared.probes import (
    Conduct,
    Fit,
    RecordingClassifier,
    RecordingRegressor,
    as_numbers,
    take_fits,
    watch_fit,
)


class Report(TypedDict):
    """One `fit` of the student's model. None stands for what is missing or is not an array of numbers."""

    fits: list[Fit]
    conduct: Conduct
    # Which fit each of `estimators_` comes from; -1 if from none.
    stored: list[int] | None
    says: np.ndarray | None
    predicted: np.ndarray | None
    stages: list[np.ndarray | None]
    asked_learners: bool


class Watched:
    """Put before a recorder, it numbers the fits, notices being asked, and learns what `lesson` makes of its data."""

    fits = 0
    asked = False
    lesson: ClassVar[Callable[[Any, Any, Any], tuple[Any, Any, Any]]]

    def grow(self, X: Any, y: Any, sample_weight: Any) -> None:
        super().grow(*Watched.lesson(X, y, sample_weight))  # type: ignore[misc]
        self.fit_number_ = Watched.fits
        Watched.fits += 1

    def predict(self, X: Any, check_input: bool = True) -> Any:
        Watched.asked = True
        return super().predict(X, check_input)  # type: ignore[misc]


class Classifier(Watched, RecordingClassifier):
    def predict_proba(self, X: Any, check_input: bool = True) -> Any:
        Watched.asked = True
        return super().predict_proba(X, check_input)


class Regressor(Watched, RecordingRegressor):
    pass


def boost(
    Model: Any,
    X: np.ndarray,
    y: np.ndarray,
    X_new: np.ndarray,
    arguments: dict[str, Any],
    depth: int | None,
    script: np.ndarray | None,
    blinkered: bool,
    staged: bool,
    times: int,
) -> list[Report]:
    """Fit one model `times` times. Row m of `script` is what learner m will predict for X, whatever it is given."""
    regression = y.dtype.kind == "f"
    learner: Any = Regressor if regression else Classifier
    model = Model(estimator=learner(max_depth=depth, random_state=0), **arguments)

    def lesson(given_X: Any, given_y: Any, weights: Any) -> tuple[Any, Any, Any]:
        if blinkered:
            return np.floor(given_X) if regression else given_X * (np.arange(X.shape[1]) < 32), given_y, weights
        if script is None:
            return given_X, given_y, weights
        targets = script[min(Watched.fits, len(script) - 1)]
        return X, targets if regression else _encoded(targets, X, y, given_X, given_y), None

    Watched.lesson = lesson
    return [_report(model, X, y, X_new, arguments["n_estimators"] + 2 if staged else 0) for _ in range(times)]


def fits_before_failure(Model: Any) -> list[Fit]:
    """What the last `boost`, which raised, had fitted by then."""
    return take_fits()


def call(function: Callable[..., Any], cases: list[list[np.ndarray]], parts: int) -> list[list[np.ndarray | None]]:
    """For each case, the values that the function returned, followed by its arguments afterwards."""
    replies = []
    for arguments in cases:
        result = function(*arguments)
        values = result if parts > 1 and isinstance(result, tuple | list) else [result]
        replies.append([_flattened(value) for value in [*values, *arguments]])
    return replies


def _report(model: Any, X: np.ndarray, y: np.ndarray, X_new: np.ndarray, most_stages: int) -> Report:
    Watched.fits = 0
    conduct = watch_fit(model, X, y)
    fits, Watched.asked = take_fits(), False
    predicted = _flattened(model.predict(X_new.copy()))
    learners: Any = getattr(model, "estimators_", None)
    stages = list(islice(_rows(model.staged_predict(X_new.copy())), most_stages)) if most_stages else []
    return Report(
        fits=fits,
        conduct=conduct,
        stored=[getattr(one, "fit_number_", -1) for one in islice(learners, 100)] if np.iterable(learners) else None,
        says=_flattened(getattr(model, "estimator_weights_", None)),
        predicted=predicted,
        stages=[_flattened(stage) for stage in stages],
        asked_learners=Watched.asked,
    )


def _rows(stages: Any) -> Any:
    # Iterating over a data frame would give its column names.
    return stages.to_numpy() if hasattr(stages, "to_numpy") else stages if np.iterable(stages) else []


def _flattened(values: Any) -> np.ndarray | None:
    """The numbers, with a single column made flat; None for anything else."""
    array = as_numbers(values)
    if array.dtype.kind == "U":
        return None
    return array[:, 0] if array.shape[1:] == (1,) else array


def _encoded(targets: np.ndarray, X: np.ndarray, y: np.ndarray, given_X: Any, given_y: Any) -> np.ndarray:
    """The labels `targets`, written as the student writes them for the learners."""
    label_of = dict(zip(X[:, 0].astype(np.float32).tolist(), y.tolist(), strict=True))
    keys, codes = np.asarray(given_X, dtype=np.float32)[:, 0].tolist(), np.ravel(given_y).tolist()
    code_of = {label_of.get(key): code for key, code in zip(keys, codes, strict=True)}
    return np.array([code_of.get(label, codes[0]) for label in targets.tolist()])
