# An invented submission: scikit-learn's base classes, a seed for each tree, and values written into the trees.
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.metrics import mean_absolute_error, mean_squared_error
from sklearn.preprocessing import LabelEncoder
from sklearn.utils import check_random_state, check_X_y


@dataclass
class LineSearchBoosting(RegressorMixin, BaseEstimator):
    estimator: Any
    loss: str = "squared_error"
    n_estimators: int = 20
    learning_rate: float = 1.0

    def fit(self, X, y):
        X, y = check_X_y(X, y)
        self.estimators_, self.steps_ = [], []
        for _ in range(self.n_estimators):
            self._add(X, y, self.predict(X))
        return self

    def _add(self, X, y, raw):
        squared = self.loss == "squared_error"
        metric = mean_squared_error if squared else mean_absolute_error
        learner = clone(self.estimator).fit(X, y - raw if squared else np.sign(y - raw))
        h = learner.predict(X)
        self.steps_.append(minimize(lambda g: metric(y, raw + g[0] * h), [1.0], method="Nelder-Mead").x[0])
        self.estimators_.append(learner)

    def staged_predict(self, X):
        raw = np.zeros(len(X))
        for step, learner in zip(self.steps_, self.estimators_, strict=True):
            raw += self.learning_rate * step * learner.predict(X)
            yield raw.copy()

    def predict(self, X):
        terms = (step * learner.predict(X) for step, learner in zip(self.steps_, self.estimators_, strict=True))
        return self.learning_rate * sum(terms, np.zeros(len(X)))


@dataclass
class TreeBoost(RegressorMixin, BaseEstimator):
    estimator: Any
    loss: str = "squared_error"
    n_estimators: int = 20
    learning_rate: float = 0.1
    subsample: float = 1.0
    random_state: Any = None

    def fit(self, X, y):
        state, n = check_random_state(self.random_state), len(y)
        self.init_ = float(np.average(y) if self.loss == "squared_error" else np.quantile(y, 0.5))
        self.estimators_ = []
        for _ in range(self.n_estimators):
            bag = state.permutation(n) < int(self.subsample * n)
            error = y - self.predict(X)
            tree = clone(self.estimator).set_params(random_state=state.randint(10**6))
            tree.fit(X, error if self.loss == "squared_error" else np.sign(error), bag / bag.sum())
            if self.loss == "absolute_error":
                nodes = tree.apply(X)
                for node in np.flatnonzero(tree.tree_.children_left == -1):
                    tree.tree_.value[node] = np.quantile(error[bag & (nodes == node)], 0.5, method="lower")
            self.estimators_.append(tree)
        return self

    def staged_predict(self, X):
        raw = np.full(len(X), self.init_)
        for tree in self.estimators_:
            raw += self.learning_rate * tree.predict(X)
            yield raw.copy()

    def predict(self, X):
        return self.init_ + self.learning_rate * sum(tree.predict(X) for tree in self.estimators_)


@dataclass
class SoftmaxBoost(ClassifierMixin, BaseEstimator):
    estimator: Any
    n_estimators: int = 20
    learning_rate: float = 0.1

    def fit(self, X, y):
        self.encoder_ = LabelEncoder()
        codes = self.encoder_.fit_transform(y)
        K = codes.max() + 1
        self.prior_ = np.log(np.bincount(codes) / len(y))
        self.estimators_ = np.empty((self.n_estimators, K), dtype=object)
        for m in range(self.n_estimators):
            errors = np.eye(K)[codes] - softmax(self.decision_function(X, m), axis=1)
            for k, error in enumerate(errors.T):
                tree = clone(self.estimator).set_params(random_state=np.random.randint(10**6)).fit(X, error)
                nodes = tree.apply(X)
                for node in np.unique(nodes):
                    r = error[nodes == node]
                    tree.tree_.value[node] = r.sum() * (K - 1) / K / (np.sum(abs(r) - r**2) + 1e-9)
                self.estimators_[m, k] = tree
        return self

    def decision_function(self, X, rounds=None):
        scores = np.zeros((len(X), 1)) + self.prior_
        for trees in self.estimators_[:rounds]:
            scores += self.learning_rate * np.transpose([tree.predict(X) for tree in trees])
        return scores

    def predict_proba(self, X):
        return softmax(self.decision_function(X), axis=1)

    def staged_predict_proba(self, X):
        return np.array([softmax(self.decision_function(X, m + 1), axis=1) for m in range(self.n_estimators)])

    def staged_predict(self, X):
        return self.encoder_.classes_[self.staged_predict_proba(X).argmax(axis=2)]

    def predict(self, X):
        return self.encoder_.inverse_transform(self.decision_function(X).argmax(axis=1))
