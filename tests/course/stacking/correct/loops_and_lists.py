# An invented submission: plain lists, one row at a time, deepcopy, and rows kept in fold order.
import copy


def trained(estimator, rows, targets):
    model = copy.deepcopy(estimator)
    model.fit([list(row) for row in rows], list(targets))
    return model


def best_labels(labels, table):
    return [labels[row.index(max(row))] for row in table]


class SoftVoting:
    def __init__(self, estimators):
        self.pairs = estimators

    def fit(self, X, y):
        self.labels = sorted(set(y))
        self.models = [trained(pair[1], X, y) for pair in self.pairs]
        return self

    def predict_proba(self, X):
        table = []
        for row in X:
            answers = [model.predict_proba([row])[0] for model in self.models]
            table.append([sum(column) / len(column) for column in zip(*answers, strict=True)])
        return table

    def predict(self, X):
        return best_labels(self.labels, self.predict_proba(X))


class StackedRegressor:
    def __init__(self, estimators, final_estimator, cv):
        self.pairs, self.top, self.cv = estimators, final_estimator, cv

    def describe(self, models, row):
        return [model.predict([row])[0] for model in models]

    def fit(self, X, y):
        rows, targets = [], []
        for inside, outside in self.cv.split(X, y):
            models = [trained(pair[1], [X[i] for i in inside], [y[i] for i in inside]) for pair in self.pairs]
            for i in outside:
                rows.append(self.describe(models, X[i]))
                targets.append(y[i])
        self.labels = sorted(set(y))
        self.judge = trained(self.top, rows, targets)
        self.models = [trained(pair[1], X, y) for pair in self.pairs]
        return self

    def predict(self, X):
        return [self.judge.predict([self.describe(self.models, row)])[0] for row in X]


class StackedClassifier(StackedRegressor):
    def describe(self, models, row):
        return [p for model in models for p in model.predict_proba([row])[0]]

    def predict_proba(self, X):
        return [list(self.judge.predict_proba([self.describe(self.models, row)])[0]) for row in X]

    def predict(self, X):
        return best_labels(self.labels, self.predict_proba(X))
