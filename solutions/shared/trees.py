"""A recorded tree is a claim made beside the student's code, so its predictions are computed here."""

import numpy as np

from autograder.checks import _
from solutions.shared.probes import Fit, TreeArrays


def leaves(tree: TreeArrays, X: np.ndarray) -> np.ndarray:
    """The node at which each row ends."""
    left, right, feature, threshold = tree["left"], tree["right"], tree["feature"], tree["threshold"]
    assert _is_whole(tree, X.shape[1]), _("A learner was fitted on other columns than those of X.")
    # scikit-learn's trees compare in single precision.
    single, node = X.astype(np.float32), np.zeros(len(X), dtype=int)
    while (rows := np.flatnonzero(left[node] >= 0)).size:
        at = node[rows]
        node[rows] = np.where(single[rows, feature[at]] <= threshold[at], left[at], right[at])
    return node


def predictions(tree: TreeArrays, X: np.ndarray) -> np.ndarray:
    reached = leaves(tree, X)
    return np.asarray(tree["output"][reached])


def training_rows(fit: Fit, X: np.ndarray) -> np.ndarray:
    """Which row of X each row given to the learner is. The rows of X must all differ."""
    given, single = fit["X"], X.astype(np.float32)
    foreign = _("A learner was fitted on rows that are not rows of the training data.")
    assert given.ndim == 2 and given.dtype == np.float32, foreign
    assert all(part is None or part.size == len(given) for part in (fit["y"], fit["weights"])), foreign
    if np.array_equal(given, single):
        return np.arange(len(X))
    position = {row.tobytes(): index for index, row in enumerate(single)}
    rows = np.array([position.get(row.tobytes(), -1) for row in given], dtype=int)
    assert (rows >= 0).all(), foreign
    return rows


def _is_whole(tree: TreeArrays, n_features: int) -> bool:
    left, right, feature, threshold = tree["left"], tree["right"], tree["feature"], tree["threshold"]
    size = left.size
    if not 0 < size < 10_000 or any(
        part.shape != (size,) for part in (left, right, feature, threshold, tree["output"])
    ):
        return False
    if any(part.dtype.kind != "i" for part in (left, right, feature)) or threshold.dtype.kind != "f":
        return False
    inner = np.flatnonzero(left >= 0)
    # A child comes after its parent, so no walk can loop.
    children_follow = all(((side[inner] > inner) & (side[inner] < size)).all() for side in (left, right))
    return children_follow and bool(((feature[inner] >= 0) & (feature[inner] < n_features)).all())
