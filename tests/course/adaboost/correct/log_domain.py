# An invented submission: BaseEstimator, log-weights, class indices, counts as weights, and leaves read directly.
import numpy as np
from scipy.special import logit, softmax
from sklearn.base import BaseEstimator, clone
from sklearn.utils import check_random_state


class SAMME(BaseEstimator):
    def __init__(self, estimator, n_estimators=50, learning_rate=1.0, random_state=None):
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state

    def _targets(self, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        return codes, len(self.classes_)

    def _sample_weight(self, p, rng):
        return None if np.ptp(p) == 0 else p * len(p)

    def _output(self, tree, X):
        return tree.classes_[tree.tree_.value[tree.apply(X), 0].argmax(axis=1)]

    def _loss(self, tree, X, targets):
        return (self._output(tree, X) != targets) * 1.0

    def fit(self, X, y):
        rng, log_w = check_random_state(self.random_state), np.zeros(len(y))
        targets, k = self._targets(y)
        self.estimators_, self.estimator_weights_ = [], np.zeros(self.n_estimators)
        for m in range(self.n_estimators):
            tree = clone(self.estimator).set_params(random_state=rng.randint(2**31 - 1))
            tree.fit(X, targets, sample_weight=self._sample_weight(softmax(log_w), rng))
            loss = self._loss(tree, X, targets)
            alpha = self.learning_rate * (np.log(k - 1) - logit(softmax(log_w) @ loss))
            if alpha <= 0:
                if m == 0:
                    raise ValueError("worse than random")
                break
            self.estimators_.append(tree)
            self.estimator_weights_[m] = min(alpha, 50)
            if np.isinf(alpha):
                break
            log_w += alpha * loss
        return self

    def staged_predict(self, X):
        hot = np.eye(len(self.classes_))[[self._output(tree, X) for tree in self.estimators_]]
        return self.classes_[np.cumsum(hot * self.estimator_weights_[: len(hot), None, None], axis=0).argmax(axis=2)]

    def predict(self, X):
        return self.staged_predict(X)[-1]


class AdaBoost(SAMME):
    pass


class ResampledAdaBoost(SAMME):
    def _sample_weight(self, p, rng):
        return rng.multinomial(len(p), p) / len(p)


class AdaBoostR2(ResampledAdaBoost):
    def _targets(self, y):
        return y, 2

    def _loss(self, tree, X, targets):
        gap = np.abs(tree.predict(X) - targets)
        return gap / max(gap.max(), 1e-300)

    def predict(self, X):
        outputs = np.stack([tree.predict(X) for tree in self.estimators_])
        # A weighted median minimises the weighted distance to all the values.
        distance = np.einsum("m,cmn->cn", self.estimator_weights_[: len(outputs)], abs(outputs[:, None] - outputs))
        return np.take_along_axis(outputs, distance.argmin(axis=0)[None], axis=0)[0]
