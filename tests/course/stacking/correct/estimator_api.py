# An invented submission: scikit-learn's base classes and validation, cross_val_predict, one column for two classes.
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.model_selection import check_cv, cross_val_predict
from sklearn.preprocessing import LabelEncoder
from sklearn.utils.validation import check_is_fitted, check_X_y


class SoftVoting(ClassifierMixin, BaseEstimator):
    def __init__(self, estimators):
        self.estimators = estimators

    def fit(self, X, y):
        X, y = check_X_y(X, y)
        self.encoder_ = LabelEncoder().fit(y)
        self.fitted_ = [clone(e).fit(X=X, y=self.encoder_.transform(y)) for _, e in self.estimators]
        for model in self.fitted_:
            check_is_fitted(model)
        return self

    def predict_proba(self, X):
        return np.average([model.predict_proba(X) for model in self.fitted_], axis=0)

    def predict(self, X):
        return self.encoder_.inverse_transform(np.argmax(self.predict_proba(X), axis=-1))


class Stacker(BaseEstimator):
    def __init__(self, estimators, final_estimator, cv=5):
        self.estimators = estimators
        self.final_estimator = final_estimator
        self.cv = cv

    def join(self, blocks):
        return np.column_stack([block[:, 1] if block.shape[1:] == (2,) else block for block in blocks])

    def fit(self, X, y):
        self.fitted_ = [clone(e).fit(X, y) for _, e in self.estimators]
        folds = list(check_cv(self.cv).split(X, y))
        blocks = [cross_val_predict(e, X, y, cv=folds, method=self.method, n_jobs=2) for e in self.fitted_]
        self.final_ = clone(self.final_estimator).fit(self.join(blocks), y)
        return self

    def transform(self, X):
        check_is_fitted(self)
        return self.join([getattr(model, self.method)(X) for model in self.fitted_])

    def predict(self, X):
        return self.final_.predict(self.transform(X))


class StackedRegressor(RegressorMixin, Stacker):
    method = "predict"


class StackedClassifier(ClassifierMixin, Stacker):
    method = "predict_proba"

    def predict_proba(self, X):
        return self.final_.predict_proba(self.transform(X))
