# An invented submission: no clone, its own seeds, boolean masks, labels as text, and a training score on the side.
import numpy as np


def fresh(estimator):
    settings = estimator.get_params()
    if "random_state" in settings:
        settings["random_state"] = np.random.randint(1000)
    return type(estimator)(**settings)


def as_text(y):
    return np.array([f"class {label:03d}" for label in y], dtype=object)


class SoftVoting:
    def __init__(self, estimators):
        self.members = [fresh(estimator) for _, estimator in estimators]

    def fit(self, X, y):
        self.labels = np.unique(y)
        for member in self.members:
            member.fit(X, as_text(y))
        return self

    def predict_proba(self, X):
        logs = np.log(np.array([member.predict_proba(X) for member in self.members]) + 1e-12)
        return np.exp(np.logaddexp.reduce(logs, axis=0) - np.log(len(logs)))

    def predict(self, X):
        return self.labels.take(np.argsort(self.predict_proba(X))[:, -1])


def train(stack, X, y, ask):
    fold = np.empty(len(X), dtype=int)
    for number, (_, test) in enumerate(stack.cv.split(X, y)):
        fold[test] = number
    blocks = []
    for member in stack.members:
        block = ask(member.fit(X, y), X).astype(np.float32)
        for number in range(stack.cv.n_splits):
            block[fold == number] = ask(fresh(member).fit(X[fold != number], y[fold != number]), X[fold == number])
        blocks.append(block)
    stack.training_score = stack.top.fit(np.column_stack(blocks), y).score(np.column_stack(blocks), y)
    return stack


class StackedRegressor:
    def __init__(self, estimators, final_estimator, cv):
        self.members, self.top, self.cv = [fresh(e) for _, e in estimators], fresh(final_estimator), cv

    def fit(self, X, y):
        return train(self, X, y, lambda model, rows: model.predict(rows))

    def predict(self, X):
        return self.top.predict(np.array([member.predict(X) for member in self.members]).T)


class StackedClassifier(StackedRegressor):
    def fit(self, X, y):
        return train(self, X, as_text(y), lambda model, rows: model.predict_proba(rows))

    def features(self, X):
        return np.concatenate([member.predict_proba(X) for member in self.members], axis=1)

    def predict_proba(self, X):
        assert len(self.top.predict(self.features(X))) == len(X)
        return self.top.predict_proba(self.features(X))

    def predict(self, X):
        return [int(text.split()[1]) for text in self.top.predict(self.features(X))]
