"""Reading recorded fits: which rows each base learner was trained on, and whether those are the splitter's."""

import numpy as np

from autograder.checks import _
from solutions.shared.verdicts import close
from solutions.stacking.cases import Case
from solutions.stacking.learner_probes import Fit
from solutions.stacking.trial import same_grouping

_MAX_ROWS = 1000


def is_table(fit: Fit) -> bool:
    X, y = fit["X"], fit["y"]
    return X.ndim == 2 and X.dtype.kind == "f" and y.shape == (len(X),) and 0 < len(X) < _MAX_ROWS > X.shape[1] > 0


def find_rows(given: np.ndarray, table: np.ndarray) -> np.ndarray | None:
    """Which row of `table` each given row is, if all are there."""
    if given.shape[1:] != table.shape[1:]:
        return None
    nearest = ((table**2).sum(axis=1) - 2 * given @ table.T).argmin(axis=1)
    return nearest if close(given, table[nearest]) else None


def same_targets(case: Case, given: np.ndarray, rows: np.ndarray) -> bool:
    if case.setting["classifies"]:
        return same_grouping(given, case.data.y[rows])
    return given.dtype.kind in "iuf" and close(given, case.data.y[rows])


def training_sets(case: Case, fits: list[Fit], role: int) -> list[np.ndarray]:
    """The distinct sets of rows that copies of one base learner were fitted on.

    Fits on other data are the student's own business, unless they may be why a training part of `cv` is missing.
    """
    found, faults = {}, []
    for fit in fits:
        if fit["role"] == role:
            rows = find_rows(fit["X"], case.data.X) if is_table(fit) else None
            if rows is None:
                faults.append(_("A base learner was fitted on rows that are not rows of X."))
            elif not same_targets(case, fit["y"], rows):
                faults.append(_("A base learner was given rows of X with other rows' y."))
            else:
                found[np.sort(rows).tobytes()] = np.sort(rows)
    sets = list(found.values())
    assert not faults or count_among(case.folds, sets) == len(case.folds), faults[0]
    return sets


def partial_sets(case: Case, fits: list[Fit], role: int) -> list[np.ndarray]:
    return [rows for rows in training_sets(case, fits, role) if len(case.others(rows))]


def count_among(wanted: list[np.ndarray], sets: list[np.ndarray]) -> int:
    return sum(any(np.array_equal(rows, other) for other in sets) for rows in wanted)


def holds_each_row_out_once(case: Case, sets: list[np.ndarray]) -> bool:
    return bool(sets) and np.array_equal(np.sort(np.concatenate([case.others(rows) for rows in sets])), case.all_rows)


def splitter_ignored(case: Case, sets: list[np.ndarray]) -> bool:
    """Proper folds, but not the given ones."""
    return holds_each_row_out_once(case, sets) and count_among(case.folds, sets) < len(case.folds)


def parts_swapped(case: Case, sets: list[np.ndarray]) -> bool:
    return count_among([case.others(train) for train in case.folds], sets) == len(case.folds)
