# An invented submission: pandas throughout, with an exact line search.
import numpy as np
import pandas as pd
from sklearn.base import clone


class LineSearchBoosting:
    def __init__(self, estimator, loss, n_estimators, learning_rate):
        self.estimator, self.loss = estimator, loss
        self.n_estimators, self.learning_rate = n_estimators, learning_rate

    def fit(self, X, y):
        X, table = pd.DataFrame(X), pd.DataFrame({"e": y})
        self.parts = []
        for _ in range(self.n_estimators):
            target = table.e if self.loss == "squared_error" else np.sign(table.e)
            model = clone(self.estimator).fit(X, target)
            table["h"] = model.predict(X)
            if self.loss == "squared_error":
                step = (table.e * table.h).sum() / (table.h**2).sum()
            else:
                kinks = table[table.h != 0].assign(at=lambda t: t.e / t.h).sort_values("at")
                step = kinks["at"][kinks.h.abs().cumsum() >= kinks.h.abs().sum() / 2].iloc[0]
            table["e"] -= self.learning_rate * step * table.h
            self.parts.append((self.learning_rate * step, model))
        return self

    def staged_predict(self, X):
        sums = pd.DataFrame([weight * model.predict(X) for weight, model in self.parts]).cumsum()
        return (row for _, row in sums.iterrows())

    def predict(self, X):
        return pd.Series(sum(weight * model.predict(X) for weight, model in self.parts))


class TreeBoost:
    def __init__(self, estimator, loss, n_estimators, learning_rate, subsample, random_state):
        self.estimator, self.loss, self.subsample, self.random_state = estimator, loss, subsample, random_state
        self.n_estimators, self.learning_rate = n_estimators, learning_rate

    def fit(self, X, y):
        how = {"squared_error": "mean", "absolute_error": "median"}[self.loss]
        state = np.random.RandomState(self.random_state)
        self.init_ = pd.Series(y).agg(how)
        error = pd.Series(y) - self.init_
        self.parts = []
        for _ in range(self.n_estimators):
            bag = error.sample(frac=self.subsample, random_state=state)
            tree = clone(self.estimator).fit(X[bag.index], bag if how == "mean" else np.sign(bag))
            steps = self.learning_rate * bag.groupby(tree.apply(X[bag.index])).agg(how)
            error = error - pd.Series(tree.apply(X)).map(steps)
            self.parts.append((tree, steps))
        return self

    def staged_predict(self, X):
        return self.init_ + np.cumsum([steps[tree.apply(X)] for tree, steps in self.parts], axis=0)

    def predict(self, X):
        return pd.DataFrame({"prediction": self.staged_predict(X)[-1]})


def shares(scores):
    powers = np.exp(scores.sub(scores.max(axis=1), axis=0))
    return powers.div(powers.sum(axis=1), axis=0)


class SoftmaxBoost:
    def __init__(self, estimator, n_estimators, learning_rate):
        self.estimator, self.n_estimators, self.learning_rate = estimator, n_estimators, learning_rate

    def fit(self, X, y):
        truth = pd.get_dummies(y).astype(float)
        self.prior = np.log(truth.sum())
        scores = truth * 0 + self.prior
        shrink = self.learning_rate * (1 - 1 / len(self.prior))
        self.parts = []
        for _ in range(self.n_estimators):
            p, part = shares(scores), {}
            for label in truth:
                tree = clone(self.estimator).fit(X, truth[label] - p[label])
                rows = pd.DataFrame({"g": truth[label] - p[label], "h": p[label] * (1 - p[label])})
                sums = rows.groupby(tree.apply(X)).sum()
                part[label] = tree, shrink * sums.g / sums.h.clip(lower=1e-10)
            scores = scores + self.steps(part, X)
            self.parts.append(part)
        return self

    def steps(self, part, X):
        return pd.DataFrame({label: values[tree.apply(X)].to_numpy() for label, (tree, values) in part.items()})

    def staged_predict_proba(self, X):
        scores = self.prior
        for part in self.parts:
            scores = self.steps(part, X) + scores
            yield shares(scores)

    def predict_proba(self, X):
        return shares(sum(self.steps(part, X) for part in self.parts) + self.prior)

    def staged_predict(self, X):
        return [p.idxmax(axis=1) for p in self.staged_predict_proba(X)]

    def predict(self, X):
        return self.predict_proba(X).idxmax(axis=1)
