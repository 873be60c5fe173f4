"""Recorders, and other tools for probes. This runs beside the student's code, so it holds no expected value."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Any, Self

import numpy as np
import sklearn.ensemble
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from typing_extensions import TypedDict


class TreeArrays(TypedDict):
    left: np.ndarray
    right: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    # What each node predicts: a number, or a label as the student encoded it.
    output: np.ndarray


class Fit(TypedDict):
    """One call of a recorder's `fit`, and the tree as it was right afterwards."""

    X: np.ndarray
    y: np.ndarray
    weights: np.ndarray | None
    tree: TreeArrays


class Conduct(TypedDict):
    """How the student's `fit` behaved, whatever it computed."""

    returned_self: bool
    inputs_unchanged: bool


class UsedEnsemble(Exception):
    """The student's code asked `sklearn.ensemble` to do the task."""


# Outside the learners, so that they outlive cloning.
_fits: list[Fit] = []
_ensemble_uses: list[str] = []


def plain(values: Any) -> np.ndarray:
    """A copy of a list, array or Series that can cross the boundary."""
    array = np.array(values)
    return array if array.dtype != object else np.array(array.tolist())


def inert(value: Any, kinds: str = "biufU") -> np.ndarray:
    """A copy as an array of one of these NumPy kinds. Anything else becomes its type's name, which checks refuse."""
    with suppress(ValueError, TypeError):
        if (array := plain(value)).dtype.kind in kinds:
            return array
    return np.array(type(value).__name__)


def as_numbers(value: Any) -> np.ndarray:
    return inert(value, "biuf")


def take_fits() -> list[Fit]:
    """The fits recorded since the last call."""
    taken = _fits[:]
    _fits.clear()
    return taken


def notice_ensemble_caller() -> None:
    """For a recorder's `fit`: a wrapper round `sklearn.ensemble` would hand it perfectly correct data."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if (module := frame.f_globals.get("__name__", "")).startswith("sklearn.ensemble"):
            _ensemble_uses.append(module)
        frame = frame.f_back


class Recording:
    """Put before a scikit-learn tree among a class's bases, it logs every fit."""

    tree_: Any

    def fit(self, X: Any, y: Any, sample_weight: Any = None, check_input: bool = True) -> Self:
        notice_ensemble_caller()
        self.grow(X, y, sample_weight)
        values = self.tree_.value[:, 0]
        classes = getattr(self, "classes_", None)
        tree = TreeArrays(
            left=plain(self.tree_.children_left),
            right=plain(self.tree_.children_right),
            feature=plain(self.tree_.feature),
            threshold=plain(self.tree_.threshold),
            output=plain(values[:, 0] if classes is None else classes[values.argmax(axis=1)]),
        )
        weights = None if sample_weight is None else np.array(sample_weight, dtype=float)
        _fits.append(Fit(X=np.array(X, dtype=np.float32), y=plain(y), weights=weights, tree=tree))
        return self

    def grow(self, X: Any, y: Any, sample_weight: Any) -> None:
        """A scripted learner overrides this, to learn something else than it was asked to."""
        super().fit(X, y, sample_weight=sample_weight)  # type: ignore[misc]


class RecordingClassifier(Recording, DecisionTreeClassifier):  # type: ignore[misc]
    pass


class RecordingRegressor(Recording, DecisionTreeRegressor):  # type: ignore[misc]
    pass


def watch_fit(model: Any, X: np.ndarray, y: np.ndarray, allowed: tuple[type, ...] = ()) -> Conduct:
    """Fit the student's model on copies of X and y. Of `sklearn.ensemble`, only the `allowed` classes can be fitted."""
    _fits.clear()
    given_X, given_y = X.copy(), y.copy()
    with ensembles_refused(allowed):
        returned = model.fit(given_X, given_y)
    unchanged = np.array_equal(given_X, X) and np.array_equal(given_y, y)
    return Conduct(returned_self=returned is model, inputs_unchanged=unchanged)


@contextmanager
def ensembles_refused(allowed: tuple[type, ...] = ()) -> Iterator[None]:
    def refuse(ensemble: Any, *arguments: Any, **options: Any) -> None:
        _ensemble_uses.append(type(ensemble).__name__)
        raise UsedEnsemble

    _ensemble_uses.clear()
    with reporting(_ensemble_uses), ExitStack() as undo:
        for kind in vars(sklearn.ensemble).values():
            if isinstance(kind, type) and hasattr(kind, "fit") and kind not in allowed:
                undo.callback(setattr, kind, "fit", kind.fit)
                kind.fit = refuse
        yield


@contextmanager
def reporting(uses: list[str]) -> Iterator[None]:
    """Ends in UsedEnsemble if `uses` has an entry by then, even where the student's code caught the refusal."""
    try:
        yield
    except Exception:
        if not uses:
            raise
    if uses:
        raise UsedEnsemble(uses[0])
