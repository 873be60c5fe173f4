"""Probes run beside the student's code and report what it did. They hold no expected value."""

from contextlib import suppress
from typing import Any, Literal

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.tree import DecisionTreeRegressor
from typing_extensions import TypedDict

from solutions.shared.probes import Conduct, ensembles_refused, inert, watch_fit
from solutions.stacking.learner_probes import FINAL, Classifier, Fit, Regressor, fits, questions

Folding = Literal["shuffled", "stratified"]


class Setting(TypedDict):
    classifies: bool
    n_bases: int
    # 0 for voting, which has neither a splitter nor a final learner.
    n_folds: int
    folding: Folding
    seed: int


class Run(TypedDict):
    conduct: Conduct
    fits: list[Fit]
    given_untouched: bool
    # The rest is about the method that was called after `fit`.
    output: np.ndarray
    asked_bases: bool
    asked_earlier_models: bool
    final_inputs: list[np.ndarray]
    # How the final learners that it asked had been fitted.
    final_fits: list[Fit]


def splitter(setting: Setting) -> Any:
    kind = StratifiedKFold if setting["folding"] == "stratified" else KFold
    return kind(setting["n_folds"], shuffle=True, random_state=setting["seed"])


def observe(
    model_class: Any,
    setting: Setting,
    X: np.ndarray,
    y: np.ndarray,
    X_new: np.ndarray,
    method: str,
    blind: bool = False,
    refit: bool = False,
    forgiving: bool = False,
) -> Run:
    """Fit with recording learners, and call `method`. If `forgiving`, report what it did even if it raises."""
    kind = Classifier if setting["classifies"] else Regressor
    # Names out of alphabetical order, as real ones are.
    pairs = [(name, kind(role, blind)) for role, name in enumerate(["one", "two", "three"][: setting["n_bases"]])]
    given_pairs, final = pairs[:], kind(FINAL)
    model = model_class(**_arguments(setting, given_pairs, final))
    if refit:
        model.fit(X[5:][::-1].copy(), y[5:].copy())
        _call(model, method, X_new)
    fits.clear()
    np.random.seed(0)
    conduct = watch_fit(model, X, y)
    questions.clear()
    output = _call(model, method, X_new, forgiving)
    records = [learner.record_ for learner, _rows in questions if hasattr(learner, "record_")]
    return Run(
        conduct=conduct,
        fits=fits[:],
        given_untouched=given_pairs == pairs and not any(hasattr(one, "X_") for one in [final, *dict(pairs).values()]),
        output=output,
        asked_bases=any(learner.role >= 0 for learner, _rows in questions),
        asked_earlier_models=not set(map(id, records)) <= set(map(id, fits)),
        final_inputs=[rows for learner, rows in questions if learner.role == FINAL],
        final_fits=list({id(fit): fit for fit in records if fit["role"] == FINAL}.values()),
    )


def library_arguments(setting: Setting) -> dict[str, Any]:
    """Real learners whose results depend on no seed, nor on the order of rows or features."""
    if setting["classifies"]:
        bases = [("gaussian", GaussianNB(var_smoothing=0.1)), ("bernoulli", BernoulliNB(binarize=8))]
        return _arguments(setting, bases, LogisticRegression(tol=1e-5))
    trees = [(f"depth {depth}", DecisionTreeRegressor(max_depth=depth, random_state=0)) for depth in (3, 5)]
    return _arguments(setting, [*trees, ("line", LinearRegression())], LinearRegression())


def with_real_learners(
    model_class: Any, setting: Setting, X: np.ndarray, y: np.ndarray, X_new: np.ndarray, method: str
) -> np.ndarray:
    model = model_class(**library_arguments(setting))
    watch_fit(model, X, y)
    return _call(model, method, X_new)


def vote(function: Any, ballots: np.ndarray) -> np.ndarray:
    return inert(function(ballots))


def predict_out_of_fold(
    function: Any, setting: Setting, X: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, list[Fit], bool]:
    """What the function returned, the fits that it made, and whether the given learner is still unfitted."""
    fits.clear()
    given = Regressor(0)
    return inert(function(given, X, y, splitter(setting))), fits[:], not hasattr(given, "X_")


def _arguments(setting: Setting, pairs: list[tuple[str, Any]], final: Any) -> dict[str, Any]:
    second_layer = {"final_estimator": final, "cv": splitter(setting)} if setting["n_folds"] else {}
    return {"estimators": pairs, **second_layer}


def _call(model: Any, method: str, X_new: np.ndarray, forgiving: bool = False) -> np.ndarray:
    returned = None
    # A wrapper could put off its use of `sklearn.ensemble` until now.
    with ensembles_refused(), suppress(Exception if forgiving else ()):  # type: ignore[arg-type]
        returned = getattr(model, method)(X_new.copy())
    return inert(returned)
