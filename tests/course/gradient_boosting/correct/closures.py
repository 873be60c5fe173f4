# An invented submission: one shared base class, steps kept as functions, columns, and log-probabilities.
from itertools import accumulate

import numpy as np


class Additive:
    def __init__(self, estimator, **settings):
        self.fresh = lambda: type(estimator)(**estimator.get_params())
        vars(self).update(settings)

    def fit(self, X, y):
        self.init_ = self.begin(y)
        self.terms = []
        for _ in range(self.n_estimators):
            self.terms.append(self.term(X, y, self.sums(X)[-1]))
        return self

    def sums(self, X):
        start = np.zeros((len(X), 1)) + self.init_
        return list(accumulate((self.learning_rate * term(X) for term in self.terms), initial=start))

    def staged_predict(self, X):
        return iter(self.sums(X)[1:])

    def predict(self, X):
        return self.sums(X)[-1]


class LineSearchBoosting(Additive):
    def begin(self, y):
        return 0

    def term(self, X, y, F):
        gap = y - F[:, 0]
        pull = (lambda e: e) if self.loss == "squared_error" else np.sign
        model = self.fresh().fit(X, pull(gap))
        h, low, high = model.predict(X), -50.0, 50.0
        while high - low > 0.005:
            middle = (low + high) / 2
            low, high = (middle, high) if pull(gap - middle * h) @ h > 0 else (low, middle)
        return lambda Z: low * model.predict(Z)[:, None]


class TreeBoost(Additive):
    def centre(self, values):
        return np.mean(values) if self.loss == "squared_error" else np.median(values)

    def begin(self, y):
        return np.array([self.centre(y)])

    def term(self, X, y, F):
        gap = y[:, None] - F
        if self.subsample < 1:
            order = np.random.default_rng([self.random_state, len(self.terms)]).random(len(y)).argsort()
            X, gap = (part[order[: int(len(y) * self.subsample)]] for part in (X, gap))
        model = self.fresh().fit(X, (gap if self.loss == "squared_error" else np.sign(gap)) / len(gap))
        nodes = model.apply(X)
        lookup = np.vectorize({node: self.centre(gap[nodes == node]) for node in set(nodes)}.get)
        return lambda Z: lookup(model.apply(Z))[:, None]


def log_shares(F):
    return F - np.logaddexp.reduce(F, axis=1, keepdims=True)


class SoftmaxBoost(Additive):
    def begin(self, y):
        self.labels, counts = np.unique(y, return_counts=True)
        return np.log(counts / counts[0])

    def term(self, X, y, F):
        parts, K = [], len(self.labels)
        for label, p in zip(self.labels, np.exp(log_shares(F)).T, strict=True):
            model = self.fresh().fit(X, (y == label) - p, sample_weight=np.ones(len(y)))
            member = np.eye(model.tree_.node_count)[model.apply(X)]
            above, below = ((y == label) - p) @ member, (p - p * p) @ member
            parts.append((model, np.divide(above, below, out=np.zeros_like(above), where=below > 0)))
        return lambda Z: np.stack([values[model.apply(Z)] for model, values in parts], axis=1) * (K - 1) / K

    def staged_predict_proba(self, X):
        return tuple(np.exp(log_shares(F)) for F in self.sums(X)[1:])

    def predict_proba(self, X):
        return self.staged_predict_proba(X)[-1]

    def staged_predict(self, X):
        return map(self.decide, self.sums(X)[1:])

    def predict(self, X):
        return self.decide(self.sums(X)[-1])

    def decide(self, F):
        return self.labels[F.argsort(axis=1)[:, -1]].astype(float)
