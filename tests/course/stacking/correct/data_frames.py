# An invented submission: pandas throughout, columns sorted by name, labels coded in order of appearance.
import pandas as pd
from sklearn.base import clone


def fit_all(estimators, X, y):
    return {name: clone(estimator).fit(pd.DataFrame(X), pd.Series(y)) for name, estimator in estimators}


class SoftVoting:
    def __init__(self, estimators):
        self.estimators = estimators

    def fit(self, X, y):
        codes, self.seen = pd.factorize(y)
        self.models = fit_all(self.estimators, X, codes)
        return self

    def predict_proba(self, X):
        tables = [pd.DataFrame(m.predict_proba(pd.DataFrame(X)), columns=self.seen) for m in self.models.values()]
        return pd.concat(tables).groupby(level=0).mean().sort_index(axis=1)

    def predict(self, X):
        return self.predict_proba(X).idxmax(axis=1)


class Layers:
    def __init__(self, estimators, final_estimator, cv):
        self.estimators, self.final_estimator, self.cv = estimators, final_estimator, cv

    def table(self, models, X):
        parts = [pd.DataFrame(self.ask(model, pd.DataFrame(X))).add_prefix(name) for name, model in models.items()]
        return pd.concat(parts, axis=1).sort_index(axis=1)

    def train(self, X, y):
        parts = [self.table(fit_all(self.estimators, X[a], y[a]), X[b]).set_axis(b) for a, b in self.cv.split(X, y)]
        self.top = clone(self.final_estimator).fit(pd.concat(parts).sort_index(), y)
        self.models = fit_all(self.estimators, X, y)
        return self


class StackedRegressor(Layers):
    fit = Layers.train

    def ask(self, model, X):
        return model.predict(X)

    def predict(self, X):
        return pd.Series(self.top.predict(self.table(self.models, X)))


class StackedClassifier(Layers):
    def ask(self, model, X):
        return model.predict_proba(X)

    def fit(self, X, y):
        codes, self.seen = pd.factorize(y)
        return self.train(X, codes)

    def predict_proba(self, X):
        return pd.DataFrame(self.top.predict_proba(self.table(self.models, X)), columns=self.seen).sort_index(axis=1)

    def predict(self, X):
        return self.predict_proba(X).idxmax(axis=1)
