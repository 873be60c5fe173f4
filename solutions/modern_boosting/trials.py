"""The fits that the checks ask for. Each one lets a single rule of the algorithm decide the trees."""

from dataclasses import asdict, dataclass

import numpy as np

from autograder.checks import Crashed, Student, Wrong, _
from solutions.modern_boosting.probes import MAX_NODES, Fitted, Node, fit
from solutions.shared.data import Data

# Too small to bind, yet it rules out a child with no rows.
NO_MINIMUM = 0.001
_ROWS, _FEATURES = 64, 3


@dataclass(frozen=True)
class Settings:
    n_estimators: int
    learning_rate: float
    max_depth: int
    reg_lambda: float
    gamma: float = 0.0
    min_child_weight: float = NO_MINIMUM


@dataclass(frozen=True)
class Trial:
    data: Data
    settings: Settings

    def run(self, student: Student, method: str = "", after: Data | None = None) -> Fitted:
        """Fit the student's class, perhaps `after` a fit on other data, and call `method` on `self.rows`."""
        datasets = [[data.X, data.y] for data in (after, self.data) if data]
        try:
            fitted = student.run(fit, settings=asdict(self.settings), datasets=datasets, method=method, rows=self.rows)
        except Crashed as crash:
            if crash.kind == "UsedEnsemble":
                message = _("Your class has a boosting library do the work, which this task forbids.")
                raise Wrong(message, "z1") from None
            if crash.kind == "Misshapen":
                message = _(
                    "After `fit`, `{place}` is missing or is not in the form that the task states. `trees_` is a "
                    "list of dictionaries: a leaf has `value`; a split has `feature`, `threshold`, `left` and `right`."
                )
                raise Wrong(message.format(place=crash.detail)) from None
            raise
        _assert_usable(fitted["trees"], self.data.X.shape[1])
        return fitted

    @property
    def rows(self) -> np.ndarray:
        return np.vstack([self.data.X, self.data.X_new])


def make_trials(seed: int) -> dict[str, Trial]:
    return {
        "small": Trial(_disguised(seed, pattern=5), Settings(2, 0.5, max_depth=2, reg_lambda=1.0)),
        "plain": Trial(_disguised(seed, pattern=1), Settings(5, 0.6, max_depth=3, reg_lambda=2.5)),
        "gamma": Trial(_disguised(seed, pattern=2), Settings(6, 0.4, max_depth=9, reg_lambda=0.6, gamma=0.35)),
        "weight": Trial(_disguised(seed, pattern=3), Settings(4, 0.7, 9, reg_lambda=0.3, min_child_weight=2.5)),
        # With so small a lambda, it pays to part rows of one class whose margins differ.
        "pure": Trial(_disguised(seed, pattern=1), Settings(4, 0.8, max_depth=3, reg_lambda=0.02)),
        "repeats": Trial(_disguised(seed, pattern=4, levels=5), Settings(3, 0.5, max_depth=2, reg_lambda=1.5)),
    }


def _disguised(seed: int, pattern: int, levels: int = _ROWS) -> Data:
    """A fixed pattern of labels, with the secret seed's row order, column order, values and positive class.

    Trees see only the order of a column's values. So a pattern that tells two mistakes apart does so on every seed.
    """
    fixed, secret = np.random.default_rng(pattern), np.random.default_rng([seed, pattern])
    points = fixed.normal(size=(_ROWS, _FEATURES))
    y = points[:, 0] + points[:, 1] * points[:, 2] + fixed.normal(0, 0.7, _ROWS) > 0.4
    ranks = points.argsort(axis=0).argsort(axis=0) * levels // _ROWS
    # Exact in single precision; and no new row lies on a training value or halfway between two.
    columns = [np.sort(secret.choice(2000, levels, replace=False))[rank] for rank in ranks.T]
    X = (np.column_stack(columns)[:, secret.permutation(_FEATURES)] - 1000) / 64
    X_new = (secret.integers(-1100, 1100, (40, _FEATURES)) + 0.25) / 64
    order = secret.permutation(_ROWS)
    return Data(X[order], (y[order] ^ secret.integers(2)).astype(int), X_new, y_new=np.empty(0))


def nodes_of(trees: list[Node]) -> list[Node]:
    nodes = list(trees)
    for node in nodes:
        nodes += node["children"]
    return nodes


def _assert_usable(trees: list[Node], n_features: int) -> None:
    assert trees, _("`trees_` is empty after `fit`.")
    nodes = nodes_of(trees)
    assert len(nodes) <= MAX_NODES, _("Your trees have far more nodes than there are rows to split.")
    for node in nodes:
        assert len(node["children"]) in (0, 2) and 0 <= node["feature"] < n_features, _(
            "A split's `feature` is not the index of a column of X."
        )
        assert np.isfinite([node["value"], node["threshold"]]).all(), _("A value or threshold is NaN or infinite.")
