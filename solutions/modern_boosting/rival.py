"""Real XGBoost on two digits, on rows where every correct implementation has to agree with it."""

import json
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pytest

from solutions.modern_boosting.audit import Reading, Rule, Visit
from solutions.modern_boosting.probes import Node
from solutions.modern_boosting.trials import Settings, Trial
from solutions.shared.data import Data, digits

try:
    import xgboost
except ImportError as error:
    # pytest shows this kind of error without a traceback.
    raise pytest.Collector.CollectError(
        f"They need the 'modern' extra ({error}). In autograder's source folder, run: pip install '.[modern]'"
    ) from None

# No gamma: XGBoost prunes with it after growing, where the task stops early.
_SETTINGS = Settings(n_estimators=5, learning_rate=0.5, max_depth=2, reg_lambda=1.0, min_child_weight=1.1)
# Well above what single precision or a small constant in a denominator can move.
_CLEAR = 1e-3


@dataclass(frozen=True)
class Rival:
    trial: Trial
    # XGBoost's margins on `trial.rows`, a row after each tree.
    margins: np.ndarray


def train_rival(seed: int) -> Rival:
    """Pixels tie often, and a tie may be broken either way, so rows are drawn until none decides a split."""
    generator = np.random.default_rng(seed)
    while True:
        drawn = digits(int(generator.integers(2**31)), n_train=80, n_new=150, classes=(3, 8))
        trial = Trial(Data(drawn.X, (drawn.y == 8).astype(int), drawn.X_new, (drawn.y_new == 8).astype(int)), _SETTINGS)
        booster = _train(trial)
        trees = [_node(json.loads(dump)) for dump in booster.get_dump(dump_format="json")]
        if all(map(_is_clear, Reading(rate_in_margins=False).visits(trial, trees))):
            rows = xgboost.DMatrix(trial.rows, nthread=1)
            stages = [booster.predict(rows, output_margin=True, iteration_range=(0, n + 1)) for n in range(len(trees))]
            return Rival(trial, np.array(stages, dtype=float))


def _train(trial: Trial) -> Any:
    options = {"objective": "binary:logistic", "tree_method": "exact", "base_score": 0.5, "nthread": 1}
    options |= vars(trial.settings)
    rounds = trial.settings.n_estimators
    del options["n_estimators"]
    return xgboost.train(options, xgboost.DMatrix(trial.data.X, label=trial.data.y, nthread=1), rounds)


def _node(dump: dict[str, Any]) -> Node:
    if "leaf" in dump:
        return Node(value=dump["leaf"], feature=0, threshold=0, children=[])
    children = [_node(child) for child in dump["children"]]
    return Node(value=0, feature=int(dump["split"][1:]), threshold=dump["split_condition"], children=children)


def _is_clear(visit: Visit) -> bool:
    """Whether XGBoost's decision at this node is the only one that comes close to being right."""
    rule = Rule.of(_SETTINGS)
    if visit.depth == rule.max_depth:
        return True
    gains = replace(rule, min_child_weight=rule.min_child_weight - _CLEAR).gains(visit.X, visit.g, visit.h)
    if (left := visit.goes_left) is None:
        return bool((gains < -_CLEAR).all())
    gain, ordered = rule.gain_of(visit), np.sort(visit.X, axis=0)
    rivals = [visit.X[:, column] <= ordered[row, column] for row, column in np.argwhere(gains > gain - _CLEAR)]
    heavy = min(visit.h[left].sum(), visit.h[~left].sum()) > rule.min_child_weight + _CLEAR
    return heavy and gain > _CLEAR and all((rows == left).all() or (rows != left).all() for rows in rivals)
