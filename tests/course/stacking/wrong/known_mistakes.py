# An invented submission: a sum for a mean, no folds at all, and folds joined out of order.
import numpy as np
from sklearn.base import clone


class SoftVoting:
    def __init__(self, estimators):
        self.estimators = estimators

    def fit(self, X, y):
        self.models = {name: clone(estimator).fit(X, y) for name, estimator in self.estimators}
        return self

    def predict_proba(self, X):
        return sum(model.predict_proba(X) for model in self.models.values())

    def predict(self, X):
        return next(iter(self.models.values())).classes_[np.argmax(self.predict_proba(X), 1)]


class StackedRegressor:
    def __init__(self, estimators, final_estimator, cv):
        self.bases, self.top, self.cv = [clone(e) for _, e in reversed(estimators)], clone(final_estimator), cv

    def fit(self, X, y):
        self.top.fit(np.transpose([base.fit(X, y).predict(X) for base in self.bases]), y)
        return self

    def predict(self, X):
        return self.top.predict(np.transpose([base.predict(X) for base in self.bases]))


class StackedClassifier(StackedRegressor):
    def fit(self, X, y):
        blocks = []
        for base in self.bases:
            blocks.append(np.vstack([base.fit(X[a], y[a]).predict_proba(X[b]) for a, b in self.cv.split(X, y)]))
            base.fit(X, y)
        self.top.fit(np.hstack(blocks), y)
        return self

    def predict_proba(self, X):
        return self.top.predict_proba(np.hstack([base.predict_proba(X) for base in self.bases]))

    def predict(self, X):
        return self.top.classes_[self.predict_proba(X).argmax(1)]
