# An invented submission: pandas throughout, with labels turned into text for the learners.
import numpy as np
import pandas as pd
from sklearn.base import clone


class SAMME:
    def __init__(self, estimator, n_estimators=50, learning_rate=1.0, random_state=None):
        self.estimator, self.n_estimators = estimator, n_estimators
        self.learning_rate, self.random_state = learning_rate, random_state

    def learn(self, X, table):
        return clone(self.estimator).fit(X, table["label"], sample_weight=table["w"])

    def fit(self, X, y):
        X, table = pd.DataFrame(X), pd.DataFrame({"label": [f"class {value}" for value in y], "w": 1 / len(y)})
        self.state = np.random.RandomState(self.random_state)
        self.back = dict(zip(table["label"], y, strict=True))
        k, log = table["label"].nunique(), []
        for _m in range(self.n_estimators):
            model = self.learn(X, table)
            bad = table["label"] != model.predict(X)
            error = table.loc[bad, "w"].sum()
            if error >= 1 - 1 / k:
                break
            clipped = np.clip(error, 1e-12, 1)
            log.append((model, self.learning_rate * np.log((k - 1) * (1 - clipped) / clipped)))
            if not bad.any():
                break
            table.loc[~bad, "w"] *= np.exp(-log[-1][1])
            table["w"] /= table["w"].sum()
        if not log:
            raise ValueError("no useful learner")
        self.estimators_ = tuple(model for model, _alpha in log)
        self.estimator_weights_ = pd.Series([alpha for _model, alpha in log])
        return self

    def staged_predict(self, X):
        votes = pd.DataFrame(0.0, index=range(len(X)), columns=list(self.back))
        for model, alpha in zip(self.estimators_, self.estimator_weights_, strict=True):
            votes = votes.add(alpha * pd.get_dummies(model.predict(X)), fill_value=0)
            yield votes.idxmax(axis=1).map(self.back)

    def predict(self, X):
        *_earlier, last = self.staged_predict(X)
        return last


AdaBoost = SAMME


class ResampledAdaBoost(SAMME):
    def learn(self, X, table):
        picked = self.state.choice(table.index, len(table), p=table["w"])
        return clone(self.estimator).fit(X.loc[picked], table.loc[picked, "label"])


class AdaBoostR2(SAMME):
    def fit(self, X, y):
        state, table = np.random.RandomState(self.random_state), pd.DataFrame({"y": y, "w": 1.0})
        self.estimators_, weights = [], []
        for _m in range(self.n_estimators):
            sample = table.sample(frac=1, replace=True, weights="w", random_state=state)
            model = clone(self.estimator).fit(X[sample.index], sample[["y"]])
            loss = (table["y"] - model.predict(X)).abs()
            loss = (loss / loss.max()).fillna(0)
            mean = np.average(loss, weights=table["w"])
            if mean < 0.5 or not weights:
                self.estimators_.append(model)
                weights.append(np.log(1 / mean - 1) if 0 < mean < 0.5 else 1)
            if not 0 < mean < 0.5:
                break
            table["w"] *= np.exp(weights[-1] * loss)
        self.estimator_weights_ = pd.Series(weights)
        return self

    def predict(self, X):
        table = np.array([model.predict(X) for model in self.estimators_])
        return pd.DataFrame(np.quantile(table, 0.5, axis=0, weights=self.estimator_weights_, method="inverted_cdf"))
