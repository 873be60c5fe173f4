"""The learners that the checks hand over, and their logs.

They are kernel smoothers rather than trees. Their answers vary with every training row and never tie, so a column of
meta features shows which model made it; and the rows of a fit are all that it takes to replay that fit.
"""

from functools import cache
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import NotFittedError
from typing_extensions import TypedDict

from solutions.shared.probes import notice_ensemble_caller, plain

# Base learners have the roles 0, 1, 2...
FINAL = -1
# The role of a learner that was built anew from its class, without its settings.
UNSET = -2


class Fit(TypedDict):
    role: int
    X: np.ndarray
    y: np.ndarray


# Outside the learners, so that they outlive cloning.
fits: list[Fit] = []
questions: list[tuple["Smoother", np.ndarray]] = []


def smooth(role: int, X: np.ndarray, targets: np.ndarray, X_new: np.ndarray, blind: bool = False) -> np.ndarray:
    """The mean of the targets of nearby rows. A blind learner finds all rows equally near."""
    if role >= 0:
        view = _view(role, X.shape[1])
        X, X_new = X @ view, X_new @ view
    distances = (((X_new[:, None] - X) / (X.std(axis=0) + 0.05)) ** 2).mean(axis=2)
    sharpness = 0 if blind else 2 + abs(role) * 1.5
    nearness = np.exp(sharpness * (distances.min(axis=1, keepdims=True) - distances))
    return np.asarray(nearness / nearness.sum(axis=1, keepdims=True) @ targets)


@cache
def _view(role: int, n_features: int) -> np.ndarray:
    """Each base learner sees the data from its own angle, so that they often disagree."""
    return np.random.RandomState(role).normal(size=(n_features, 2))


class Smoother(BaseEstimator):  # type: ignore[misc]
    def __init__(self, role: int = UNSET, blind: bool = False, random_state: Any = None) -> None:
        self.role, self.blind, self.random_state = role, blind, random_state

    def fit(self, X: Any, y: Any) -> Self:
        notice_ensemble_caller()
        X, y = _table(X), plain(y)
        if y.shape not in [(len(X),), (len(X), 1)]:
            raise ValueError(f"X has shape {X.shape} and y has shape {y.shape}")
        self.X_, self.targets_, self.n_features_in_ = X, self._targets(y.ravel()), X.shape[1]
        self.record_ = Fit(role=self.role, X=X, y=y.ravel())
        fits.append(self.record_)
        return self

    def _targets(self, y: np.ndarray) -> np.ndarray:
        return y.astype(float)

    def _answer(self, X: Any) -> np.ndarray:
        X = _table(X)
        questions.append((self, X))
        if not hasattr(self, "X_"):
            raise NotFittedError("this learner was asked to predict before it was fitted")
        if X.shape[1] != self.n_features_in_:
            raise ValueError(f"X has {X.shape[1]} features, but this learner was fitted on {self.n_features_in_}")
        return smooth(self.role, self.X_, self.targets_, X, self.blind)


class Regressor(RegressorMixin, Smoother):  # type: ignore[misc]
    def predict(self, X: Any) -> np.ndarray:
        return self._answer(X)


class Classifier(ClassifierMixin, Smoother):  # type: ignore[misc]
    def _targets(self, y: np.ndarray) -> np.ndarray:
        self.classes_ = np.unique(y)
        return np.asarray(y[:, None] == self.classes_, dtype=float)

    def predict_proba(self, X: Any) -> np.ndarray:
        return self._answer(X)

    def predict(self, X: Any) -> np.ndarray:
        best = self._answer(X).argmax(axis=1)
        return np.asarray(self.classes_[best])


def _table(X: Any) -> np.ndarray:
    table = np.array(X, dtype=float)
    if table.ndim != 2 or not table.size:
        raise ValueError(f"a learner needs a 2D array of rows and features, and got shape {table.shape}")
    return table
