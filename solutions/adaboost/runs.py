"""Fitting the student's model on a case, and reading what its learners were given and what they predict."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from autograder.checks import Student, _
from solutions.adaboost.probes import Report, boost
from solutions.adaboost.replay import Rule, Trace, replay
from solutions.shared.data import Data
from solutions.shared.probes import Fit
from solutions.shared.trees import leaves, predictions, training_rows
from solutions.shared.verdicts import close, from_scratch, shaped


@dataclass(frozen=True)
class Case:
    data: Data
    rounds: int
    depth: int | None = None
    script: np.ndarray | None = None
    blinkered: bool = False
    arguments: dict[str, Any] = field(default_factory=dict)

    @property
    def regression(self) -> bool:
        return self.data.y.dtype.kind == "f"

    @cached_property
    def labels(self) -> np.ndarray:
        return np.unique(self.data.y)

    @property
    def n_classes(self) -> int:
        """AdaBoost.R2 has the formulas of two classes."""
        return 2 if self.regression else len(self.labels)

    @property
    def chance(self) -> float:
        return 1 - 1 / self.n_classes

    def gaps(self, outputs: np.ndarray) -> np.ndarray:
        """How wrong these predictions for the training rows are."""
        return np.asarray(np.abs(outputs - self.data.y) if self.regression else outputs != self.data.y, dtype=float)

    def given(self, **arguments: Any) -> "Case":
        return replace(self, arguments=self.arguments | arguments)


@dataclass(frozen=True)
class Rounds:
    """The recorded fits. Each array has a row for each of them."""

    case: Case
    fits: list[Fit]

    @cached_property
    def rows(self) -> list[np.ndarray]:
        assert self.fits, _("No copy of the given `estimator` was fitted.")
        return [training_rows(fit, self.case.data.X) for fit in self.fits]

    @cached_property
    def given(self) -> np.ndarray:
        """The share of each training row in the fit, through repeats or through `sample_weight`."""
        shares = []
        for fit, rows in zip(self.fits, self.rows, strict=True):
            weights = None if fit["weights"] is None else shaped(fit["weights"], rows.shape, "`sample_weight`")
            mass = np.bincount(rows, weights, len(self.case.data.y))
            assert mass.min() >= 0 and 0 < mass.sum() < np.inf, _("`sample_weight` should hold positive numbers.")
            shares.append(mass / mass.sum())
        return np.array(shares)

    @cached_property
    def gaps(self) -> np.ndarray:
        return self.case.gaps(self._outputs(self.case.data.X))

    @cached_property
    def votes(self) -> np.ndarray:
        return self._outputs(self.case.data.X_new)

    @cached_property
    def right(self) -> Trace:
        return self.trace(Rule())

    def trace(self, rule: Rule) -> Trace:
        return replay(self.gaps, self.given, self.case.n_classes, self.case.arguments.get("learning_rate", 1), rule)

    def probabilities(self) -> np.ndarray:
        """What `predict_proba` of each learner gives for the new rows."""
        data, tables = self.case.data, []
        for fit, shares in zip(self.fits, self.given, strict=True):
            same_leaf = leaves(fit["tree"], data.X_new)[:, None] == leaves(fit["tree"], data.X)
            mass = (same_leaf * shares) @ (data.y[:, None] == self.case.labels)
            tables.append(mass / np.maximum(mass.sum(axis=1, keepdims=True), 1e-300))
        return np.array(tables)

    def _outputs(self, X: np.ndarray) -> np.ndarray:
        """The learners' predictions, with labels as in y however they were encoded."""
        foreign = _("A learner was fitted on targets that are not those of its rows.")
        outputs = []
        for fit, rows in zip(self.fits, self.rows, strict=True):
            y, taught, output = self.case.data.y[rows], fit["y"].ravel(), predictions(fit["tree"], X)
            if self.case.regression:
                assert close(shaped(taught, y.shape, "y"), y), foreign
                outputs.append(shaped(output, (len(X),), "y"))
                continue
            codes, first, inverse = np.unique(taught, return_index=True, return_inverse=True)
            matches = output[:, None] == codes
            assert (y[first][inverse] == y).all() and len(codes) == len(set(y[first])), foreign
            assert matches.any(axis=1).all(), foreign
            outputs.append(y[first][matches.argmax(axis=1)])
        return np.array(outputs)


@dataclass(frozen=True)
class Run(Rounds):
    """The fits, and the model that they ended in."""

    report: Report

    @cached_property
    def stored(self) -> list[int]:
        assert self.report["stored"] is not None, _("After `fit`, `estimators_` should be a list of fitted learners.")
        return self.report["stored"]

    @cached_property
    def says(self) -> np.ndarray:
        says, kept = self.report["says"], len(self.stored)
        assert 0 < kept <= len(self.fits), _("`estimators_` holds {kept} learners, after {fits} fits.").format(
            kept=kept, fits=len(self.fits)
        )
        # scikit-learn pads the weights with zeros after an early stop.
        if says is not None and says.ndim == 1 and not says[kept:].any():
            says = says[:kept]
        return numbers(says, (kept,), "`estimator_weights_`")

    @cached_property
    def predicted(self) -> np.ndarray:
        return numbers(self.report["predicted"], self.case.data.y_new.shape, _("The result of `predict`"))

    @cached_property
    def stages(self) -> np.ndarray:
        stages, shape = self.report["stages"], self.case.data.y_new.shape
        assert stages, _("`staged_predict` gave no predictions.")
        return np.array([numbers(stage, shape, _("A stage of `staged_predict`")) for stage in stages])


def numbers(values: np.ndarray | None, shape: tuple[int, ...], what: str) -> np.ndarray:
    assert values is not None, _("{what} is missing, or is not made of numbers.").format(what=what)
    return shaped(values, shape, what)


def fit_repeatedly(student: Student, case: Case, times: int, staged: bool = False) -> list[Run]:
    with from_scratch():
        reports = student.run(
            boost,
            X=case.data.X,
            y=case.data.y,
            X_new=case.data.X_new,
            arguments={"n_estimators": case.rounds, "random_state": 0} | case.arguments,
            depth=case.depth,
            script=case.script,
            blinkered=case.blinkered,
            staged=staged,
            times=times,
        )
    assert len(reports) == times and all(len(report["fits"]) <= 10 * case.rounds for report in reports), _(
        "Far more learners were fitted than `n_estimators` asks for."
    )
    return [Run(case, report["fits"], report) for report in reports]


def fit(student: Student, case: Case, staged: bool = False) -> Run:
    return fit_repeatedly(student, case, 1, staged)[0]
