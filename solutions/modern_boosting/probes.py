"""Runs beside the student's code and reports what it did. It holds no expected value."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib.abc import MetaPathFinder
from itertools import count, islice
from typing import Any

import numpy as np
from typing_extensions import TypedDict

from solutions.shared.probes import Conduct, UsedEnsemble, inert, reporting, watch_fit

MAX_NODES = 3000
MAX_DEPTH = 60
# Whichever of a library's interfaces trains or loads a model, it makes one of these objects.
_DOORS = {"xgboost": ["Booster", "DMatrix"], "lightgbm": ["Booster", "Dataset"], "catboost": ["CatBoost", "Pool"]}


class Node(TypedDict):
    """A leaf has no children, and only its value counts. A split has two."""

    value: float
    feature: int
    threshold: float
    children: list["Node"]


class Fitted(TypedDict):
    trees: list[Node]
    conduct: Conduct
    # What the method asked for gave, if one was.
    output: np.ndarray


class Misshapen(Exception):
    """`trees_` is not in the stated form. The message is the place."""


def call(function: Callable[..., Any], calls: list[list[Any]]) -> list[np.ndarray | None]:
    """What a warm-up returns for each list of arguments."""
    returned = [function(*arguments) for arguments in calls]
    return [None if value is None else inert(value) for value in returned]


def fit(
    booster: Callable[..., Any],
    settings: dict[str, float],
    datasets: list[list[np.ndarray]],
    method: str = "",
    rows: np.ndarray | None = None,
) -> Fitted:
    """Fit one model on each (X, y) in turn, then call its `method` on `rows`."""
    with _libraries_refused():
        model = booster(**settings)
        conduct = [watch_fit(model, X, y) for X, y in datasets][-1]
        trees = _trees(getattr(model, "trees_", None))
        return Fitted(trees=trees, conduct=conduct, output=inert(getattr(model, method)(rows) if method else []))


def _trees(trees: Any) -> list[Node]:
    seen = count()

    def number(node: Any, key: str, place: str) -> float:
        try:
            return float(np.asarray(node[key]).item())
        except (KeyError, TypeError, ValueError, OverflowError):
            raise Misshapen(f'{place}["{key}"]') from None

    def convert(node: Any, place: str, depth: int) -> Node:
        if not isinstance(node, Mapping) or next(seen) > MAX_NODES or depth > MAX_DEPTH:
            raise Misshapen(place)
        if node.get("left") is None and node.get("right") is None:
            return Node(value=number(node, "value", place), feature=0, threshold=0, children=[])
        if not (feature := number(node, "feature", place)).is_integer():
            raise Misshapen(f'{place}["feature"]')
        children = [convert(node.get(side), f'{place}["{side}"]', depth + 1) for side in ("left", "right")]
        return Node(value=0, feature=int(feature), threshold=number(node, "threshold", place), children=children)

    if not np.iterable(trees) or isinstance(trees, Mapping):
        raise Misshapen("trees_")
    return [convert(tree, f"trees_[{index}]", 0) for index, tree in enumerate(islice(trees, MAX_NODES))]


@contextmanager
def _libraries_refused() -> Iterator[None]:
    uses: list[str] = []

    def refuse(library: str) -> None:
        uses.append(library)
        raise UsedEnsemble(library)

    class Imports(MetaPathFinder):
        def find_spec(self, name: str, path: object = None, target: object = None) -> None:
            if name in _DOORS:
                refuse(name)

    with reporting(uses), ExitStack() as undo:
        sys.meta_path.insert(0, finder := Imports())
        undo.callback(sys.meta_path.remove, finder)
        for library, names in _DOORS.items():
            for name in names:
                door: Any = getattr(sys.modules.get(library), name, None)
                if door:
                    undo.callback(setattr, door, "__init__", door.__init__)
                    door.__init__ = lambda *arguments, _library=library, **options: refuse(_library)
        yield
