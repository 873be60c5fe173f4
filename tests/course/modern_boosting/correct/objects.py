# An invented submission: node objects grown level by level, labels of -1 and +1, and dictionaries only on request.
from collections import deque
from dataclasses import dataclass

import numpy as np


@dataclass
class Node:
    weight: float = 0.0
    test: tuple = ()
    sides: tuple = ()

    def __call__(self, row):
        return self.sides[int(row[self.test[0]] >= self.test[1])](row) if self.test else self.weight

    def as_dict(self):
        if not self.test:
            return {"feature": -1, "value": np.array([self.weight])}
        left, right = (side.as_dict() for side in self.sides)
        return {"feature": self.test[0], "threshold": self.test[1], "left": left, "right": right}


@dataclass
class NewtonBoost:
    n_estimators: int = 20
    learning_rate: float = 0.3
    max_depth: int = 3
    reg_lambda: float = 1.0
    gamma: float = 0.0
    min_child_weight: float = 1.0

    @property
    def trees_(self):
        return tuple(root.as_dict() for root in self.roots)

    def search(self, X, pull, h):
        best, test = 2 * self.gamma + pull.sum() ** 2 / (h.sum() + self.reg_lambda), ()
        for j in np.random.permutation(X.shape[1]):
            order, P, H = np.argsort(X[:, j]), 0.0, 0.0
            for i, following in zip(order, order[1:], strict=False):  # noqa: RUF007
                P, H = P + pull[i], H + h[i]
                if X[i, j] == X[following, j] or min(H, h.sum() - H) < self.min_child_weight:
                    continue
                score = P**2 / (H + self.reg_lambda) + (pull.sum() - P) ** 2 / (h.sum() - H + self.reg_lambda)
                if score > best:
                    best, test = score, (j, 0.5 * (X[i, j] + X[following, j]))
        return test

    def fit(self, X, y):
        self.labels, self.roots = sorted(set(y)), []
        signs = np.where(y == self.labels[1], 1, -1)
        for _ in range(self.n_estimators):
            pull = signs / (1 + np.exp(signs * self.decision_function(X)))
            h = np.maximum(np.abs(pull) * (1 - np.abs(pull)), 1e-16)
            self.roots.append(Node())
            queue = deque([(self.roots[-1], np.ones(len(X), bool), 0)])
            while queue:
                node, mask, level = queue.popleft()
                node.weight = pull[mask].sum() / (h[mask].sum() + self.reg_lambda)
                node.test = self.search(X[mask], pull[mask], h[mask]) if level != self.max_depth else ()
                if node.test:
                    node.sides, right = (Node(), Node()), X[:, node.test[0]] >= node.test[1]
                    queue += [(node.sides[0], mask & ~right, level + 1), (node.sides[1], mask & right, level + 1)]
        return self

    def decision_function(self, X):
        return self.learning_rate * np.array([sum(root(row) for root in self.roots) for row in X])

    def predict_proba(self, X):
        return (1 + np.outer(np.tanh(self.decision_function(X) / 2), [-1, 1])) / 2

    def predict(self, X):
        return np.where(self.decision_function(X) > 0, self.labels[1], self.labels[0]).reshape(-1, 1)
