"""Auditing a student's own trees: at each node, what the rows that reach it called for.

Ties make correct models differ, so no tree is compared with a reference tree.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from autograder.checks import _
from solutions.modern_boosting.probes import Node
from solutions.modern_boosting.trials import Settings, Trial
from solutions.shared.verdicts import TOLERANCE, close, worst_gap


@dataclass(frozen=True)
class Visit:
    """A node, and the training rows that reach it."""

    round: int
    depth: int
    node: Node
    X: np.ndarray
    g: np.ndarray
    h: np.ndarray
    # None at a leaf.
    goes_left: np.ndarray | None

    @property
    def place(self) -> str:
        return _("Tree {round}, depth {depth}").format(round=self.round, depth=self.depth)


@dataclass(frozen=True)
class Reading:
    """How trees, margins and derivatives give one another. The defaults are the task's; each other is a mistake."""

    lambda_in_leaves: bool = True
    unit_hessian: bool = False
    leaf_sign: int = -1
    rate_in_leaves: bool = False
    rate_in_margins: bool = True
    starts_at_prior: bool = False
    updates_margins: bool = True
    equal_goes_left: bool = False

    def margins(self, trial: Trial, trees: list[Node], X: np.ndarray) -> np.ndarray:
        """One row before the first tree, and one after each."""
        share = trial.data.y.mean()
        start = np.full(len(X), np.log(share / (1 - share)) if self.starts_at_prior else 0.0)
        rate = trial.settings.learning_rate if self.rate_in_margins else 1.0
        return np.cumsum([start, *(rate * self._values(tree, X) for tree in trees)], axis=0)

    def visits(self, trial: Trial, trees: list[Node]) -> list[Visit]:
        X, y = trial.data.X, trial.data.y
        margins, found = self.margins(trial, trees, X), []
        for index, tree in enumerate(trees):
            p = expit(margins[index if self.updates_margins else 0])
            g, h = p - y, np.ones(len(y)) if self.unit_hessian else p * (1 - p)
            for node, depth, rows, left in self._walk(tree, X):
                found.append(Visit(index + 1, depth, node, X[rows], g[rows], h[rows], left))
        return found

    def leaf_fault(self, trial: Trial, trees: list[Node]) -> str | None:
        penalty = trial.settings.reg_lambda if self.lambda_in_leaves else 0.0
        factor = self.leaf_sign * (trial.settings.learning_rate if self.rate_in_leaves else 1.0)
        for visit in self.visits(trial, trees):
            expected = factor * visit.g.sum() / (visit.h.sum() + penalty)
            if visit.goes_left is None and not close(visit.node["value"], expected):
                return _(
                    "{place}: a leaf's value is not -G / (H + lambda) over the rows that reach it: {gap}. "
                    "Check g and h at the margins left by the earlier trees, and which rows go to each side."
                ).format(place=visit.place, gap=worst_gap(visit.node["value"], expected))
        return None

    def _values(self, tree: Node, X: np.ndarray) -> np.ndarray:
        values = np.zeros(len(X))
        for node, _depth, rows, left in self._walk(tree, X):
            if left is None:
                values[rows] = node["value"]
        return values

    def _walk(self, tree: Node, X: np.ndarray) -> Iterator[tuple[Node, int, np.ndarray, np.ndarray | None]]:
        waiting = [(tree, 0, np.arange(len(X)))]
        for node, depth, rows in waiting:
            left = None
            if node["children"]:
                left = (np.less_equal if self.equal_goes_left else np.less)(X[rows, node["feature"]], node["threshold"])
                waiting += [(node["children"][0], depth + 1, rows[left]), (node["children"][1], depth + 1, rows[~left])]
            yield node, depth, rows, left


@dataclass(frozen=True)
class Rule:
    """When and where a node splits. The defaults are the task's; each other is a mistake."""

    reg_lambda: float
    gamma: float
    min_child_weight: float
    max_depth: int = 1
    subtracts_parent: bool = True
    counts_rows: bool = False
    splits_one_class: bool = True

    @classmethod
    def of(cls, settings: Settings) -> "Rule":
        return cls(settings.reg_lambda, settings.gamma, settings.min_child_weight, settings.max_depth)

    def gain(self, G_left: np.ndarray, H_left: np.ndarray, G: float, H: float) -> np.ndarray:
        children = G_left**2 / (H_left + self.reg_lambda) + (G - G_left) ** 2 / (H - H_left + self.reg_lambda)
        return np.asarray((children - self.subtracts_parent * G**2 / (H + self.reg_lambda)) / 2 - self.gamma)

    def gains(self, X: np.ndarray, g: np.ndarray, h: np.ndarray) -> np.ndarray:
        """At [i, j], the gain of sending left the i + 1 smallest rows of column j; -inf where that is not allowed."""
        order = X.argsort(axis=0)
        weights = self._weights(h)
        G_left, H_left, weight_left = (values[order].cumsum(axis=0)[:-1] for values in (g, h, weights))
        heavy = np.minimum(weight_left, weights.sum() - weight_left) >= self.min_child_weight
        distinct = np.diff(np.take_along_axis(X, order, axis=0), axis=0) > 0
        return np.where(heavy & distinct, self.gain(G_left, H_left, g.sum(), h.sum()), -np.inf)

    def best_gain(self, visit: Visit) -> float:
        return float(self.gains(visit.X, visit.g, visit.h).max(initial=-np.inf))

    def gain_of(self, visit: Visit) -> float:
        left = visit.goes_left
        return float(self.gain(visit.g[left].sum(), visit.h[left].sum(), visit.g.sum(), visit.h.sum()))

    def not_the_best(self, visit: Visit) -> str | None:
        if visit.goes_left is None:
            return None
        if visit.goes_left.all() or not visit.goes_left.any():
            return _("{place}: a split sends all its rows to one side.").format(place=visit.place)
        if self.gain_of(visit) >= self.best_gain(visit) - TOLERANCE:
            return None
        return _(
            "{place}: your split has gain {observed:.6g}, and the best one allowed has {expected:.6g}. "
            "Check the gain's formula, and try every column and every gap between two different values."
        ).format(place=visit.place, observed=self.gain_of(visit), expected=self.best_gain(visit))

    def too_light(self, visit: Visit) -> str | None:
        if visit.goes_left is None:
            return None
        weights = self._weights(visit.h)
        lighter = min(weights[visit.goes_left].sum(), weights[~visit.goes_left].sum())
        if lighter >= self.min_child_weight - TOLERANCE:
            return None
        return _(
            "{place}: a child has H = {observed:.6g}, below min_child_weight = {least:g}. "
            "Leave such splits out of the search."
        ).format(place=visit.place, observed=lighter, least=self.min_child_weight)

    def too_deep(self, visit: Visit) -> str | None:
        if visit.depth <= self.max_depth:
            return None
        message = _("{place}: this node lies below max_depth = {limit}. The root has depth 0.")
        return message.format(place=visit.place, limit=self.max_depth)

    def gains_nothing(self, visit: Visit) -> str | None:
        if visit.goes_left is None or self.gain_of(visit) > -TOLERANCE:
            return None
        message = _("{place}: a split has gain {gain:.6g}, gamma included. Without a positive gain a node is a leaf.")
        return message.format(place=visit.place, gain=self.gain_of(visit))

    def stops_early(self, visit: Visit) -> str | None:
        if visit.goes_left is not None or visit.depth >= self.max_depth or self.best_gain(visit) < TOLERANCE:
            return None
        if not self.splits_one_class and np.ptp(np.sign(visit.g)) == 0:
            return None
        return _(
            "{place}: a leaf still has an allowed split, of gain {gain:.6g}, and max_depth is {limit}. "
            "Check each condition that makes your code stop."
        ).format(place=visit.place, gain=self.best_gain(visit), limit=self.max_depth)

    def _weights(self, h: np.ndarray) -> np.ndarray:
        return np.ones(len(h)) if self.counts_rows else h
