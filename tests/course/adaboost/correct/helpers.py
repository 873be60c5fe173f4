# An invented submission: free helper functions, Boolean targets, NumPy's global generator and small epsilons.
import numpy as np

EPS = 1e-10


def draw(w):
    return np.minimum(np.searchsorted(np.cumsum(w), np.random.rand(len(w))), len(w) - 1)


def fresh(model):
    return type(model.estimator)(**model.estimator.get_params())


def boost(model, X, t, loss_of, chance, resample):
    np.random.seed(model.random_state)
    w = np.ones(len(t), dtype=np.float32) / len(t)
    model.estimators_, model.estimator_weights_ = [], []
    for m in range(model.n_estimators):
        h = fresh(model)
        if resample:
            index = draw(w)
            h.fit(X[index], t[index])
        else:
            h.fit(X, t, sample_weight=w)
        loss = loss_of(h.predict(X), t)
        err = float(np.sum(w * loss))
        if err >= chance and m > 0:
            break
        alpha = model.learning_rate * np.log((1 - err + EPS) / (err + EPS) * chance / (1 - chance)) / 2
        model.estimators_ += [h]
        model.estimator_weights_ += [alpha if err < chance else EPS]
        if err < EPS or err >= chance:
            break
        w *= np.exp(alpha * (2 * loss - 1))
        w /= w.sum()
    return model


class AdaBoost:
    resample = False

    def __init__(self, estimator, n_estimators=50, learning_rate=1.0, random_state=None):
        self.__dict__.update(
            estimator=estimator, n_estimators=n_estimators, learning_rate=learning_rate, random_state=random_state
        )

    def fit(self, X, y):
        self.yes, self.no = y[0], y[y != y[0]][0]
        return boost(self, X, y == self.yes, np.not_equal, 0.5, self.resample)

    def upto(self, X, m):
        margin = np.dot(self.estimator_weights_[:m], [2.0 * h.predict(X) - 1 for h in self.estimators_[:m]])
        return np.where(np.sign(margin) >= 0, self.yes, self.no).astype(float)

    def staged_predict(self, X):
        return (self.upto(X, m + 1) for m in range(len(self.estimators_)))

    def predict(self, X):
        return self.upto(X, None)


class ResampledAdaBoost(AdaBoost):
    resample = True


class SAMME(AdaBoost):
    def fit(self, X, y):
        self.labels = np.unique(y)
        return boost(self, X, y, np.not_equal, 1 - 1 / len(self.labels), False)

    def upto(self, X, m):
        said = np.array([self.labels[h.predict_proba(X).argmax(axis=1)] for h in self.estimators_[:m]])
        return self.labels[np.argmax([np.dot(self.estimator_weights_[:m], said == k) for k in self.labels], axis=0)]


class AdaBoostR2(AdaBoost):
    def fit(self, X, y):
        return boost(self, X, y, lambda guess, t: abs(guess - t) / (abs(guess - t).max() + EPS), 0.5, True)

    def predict(self, X):
        says = np.array(self.estimator_weights_)

        def median(row):
            order = row.argsort()
            return row[order[np.searchsorted(says[order].cumsum(), says.sum() / 2)]]

        return np.apply_along_axis(median, 0, np.array([h.predict(X) for h in self.estimators_]))
