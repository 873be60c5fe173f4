"""One student's class on one case: its runs, each made once, and the verdicts that all three classes share."""

from contextlib import suppress

import numpy as np

from autograder.checks import Crashed, Student, Wrong, _, fail
from solutions.shared.verdicts import assert_good_conduct, close, from_scratch, shaped, worst_gap
from solutions.stacking.cases import Case, hard_votes
from solutions.stacking.learner_probes import FINAL, UNSET
from solutions.stacking.probes import Run, observe


class Trial:
    def __init__(self, student: Student, case: Case) -> None:
        self.student, self.case = student, case
        self._runs: dict[tuple[str, ...], Run | Wrong] = {}

    def run(self, method: str, **options: bool) -> Run:
        key, data = (method, *options), self.case.data
        if key not in self._runs:
            try:
                with from_scratch():
                    self._runs[key] = self.student.run(
                        observe,
                        setting=self.case.setting,
                        X=data.X,
                        y=data.y,
                        X_new=data.X_new,
                        method=method,
                        **options,
                    )
            except Wrong as wrong:
                self._runs[key] = wrong
        if isinstance(run := self._runs[key], Wrong):
            raise run
        return run

    @property
    def training(self) -> Run:
        """A run that shows what `fit` did, even if predicting raises."""
        try:
            return self.run(self.case.method)
        except Crashed as crash:
            if crash.kind in ("OutOfTime", "Died"):
                raise
            return self.run(self.case.method, forgiving=True)

    def output(self, method: str, **options: bool) -> np.ndarray:
        return readable(self.run(method, **options)["output"], self.case, method)

    def usable(self, method: str, **options: bool) -> np.ndarray | None:
        """The output, if there is one to judge. Its absence is for the check of that method to report."""
        with suppress(AssertionError):
            return self.output(method, **options)
        return None


def readable(output: np.ndarray, case: Case, method: str) -> np.ndarray:
    n_rows = len(case.data.X_new)
    if method == "predict" and output.shape == (n_rows, 1):
        output = output[:, 0]
    shape = (n_rows,) if method == "predict" else (n_rows, len(case.labels))
    return shaped(output, shape, _("The result of `{method}`").format(method=method))


def assert_uses_given_learners(trial: Trial) -> None:
    """Blinding the base learners must change the predictions, which no decoy fit can bring about."""
    run, method = trial.training, trial.case.method
    roles = {fit["role"] for fit in run["fits"]}
    if not any(role >= 0 for role in roles):
        fail(
            _("Your `fit` trained none of the learners in `estimators`, nor a copy of one."),
            {
                "settings_lost": lambda: UNSET in roles,
                "never_fitted": lambda: run["asked_bases"],
                "z2": lambda: UNSET not in roles and _varies(trial.usable(method)),
            },
        )
    ignored = _("Your predictions stay the same when the learners in `estimators` give other answers.")
    numbers = trial.usable(method)
    if numbers is not None and not _learned_nothing(run, numbers) and _survives_blinding(trial, method):
        fail(ignored, {"z2": lambda: _varies(numbers) and not run["asked_bases"]})
    labels = trial.usable("predict") if trial.case.setting["classifies"] else None
    if labels is not None and _varies(labels) and not _most_probable(labels, numbers, trial.case):
        assert not _survives_blinding(trial, "predict"), ignored
    elif numbers is None and not run["asked_bases"]:
        # With no prediction to judge, only a trained second layer awaiting its `predict` shows honest work.
        try:
            trial.output(method)
        except Crashed as crash:
            if crash.kind != "NotImplementedError" or FINAL not in roles:
                raise


def assert_works_on_copies(trial: Trial) -> None:
    if not trial.training["given_untouched"]:
        raise Wrong(_("After `fit`, the learners that your class was given are no longer as they were."), "t7")


def assert_follows_protocol(trial: Trial) -> None:
    assert_good_conduct(trial.training["conduct"])


def assert_refit_forgets(trial: Trial) -> None:
    method = trial.case.method
    fresh = trial.output(method)
    again = trial.usable(method, refit=True)
    if again is None or not close(again, fresh):
        gap = _("it gives no usable result") if again is None else worst_gap(again, fresh)
        fail(
            _("Fitted on other data first, your model does not predict what a new one does: {gap}.").format(gap=gap),
            {"z4": lambda: trial.run(method, refit=True, forgiving=True)["asked_earlier_models"]},
        )


def assert_labels(trial: Trial, expected: np.ndarray | None) -> None:
    """The labels may follow the student's own probabilities or the `expected` ones: a mistake there is paid once."""
    case = trial.case
    labels, own = trial.output("predict"), trial.usable("predict_proba")
    candidates = [table for table in (own, expected) if table is not None]
    if not candidates:
        trial.output("predict_proba")
    if any(_most_probable(labels, table, case) for table in candidates):
        return
    best = [table.argmax(axis=1) for table in candidates]
    differing = labels != case.labels[best[-1]]

    # Two learners on two classes leave too few ways to disagree for a diagnosis.
    stacks_three = len(case.roles) > 2 and case.setting["n_folds"] > 0

    def relabelled() -> bool:
        return bool(np.isin(labels, case.labels).all()) and any(same_grouping(labels, index) for index in best)

    def is_index() -> bool:
        return any(np.array_equal(labels, index) for index in best)

    fail(
        _("On {count} of {total} rows, `predict` does not give the most probable label: {gap}.").format(
            count=differing.sum(), total=len(labels), gap=worst_gap(labels, case.labels[best[-1]])
        ),
        {
            "class_index": is_index,
            "unsorted_labels": lambda: relabelled() and len(np.unique(labels)) > 2,
            "t5": lambda: stacks_three and _most_probable(labels, case.refitted.mean(axis=1), case),
            "hard_vote": lambda: len(case.roles) > 2 and _most_probable(labels, hard_votes(case.refitted), case),
        },
    )


def columns_permuted(observed: np.ndarray, expected: np.ndarray) -> bool:
    return observed.ndim == 2 and all(any(close(own, column) for own in observed.T) for column in expected.T)


def same_grouping(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether two arrays hold the same classes under other names."""
    return bool(((first[:, None] == first) == (second[:, None] == second)).all())


def _most_probable(labels: np.ndarray, table: np.ndarray | None, case: Case) -> bool:
    if table is None or not np.isin(labels, case.labels).all():
        return False
    return close(table[np.arange(len(labels)), np.searchsorted(case.labels, labels)], table.max(axis=1))


def _learned_nothing(run: Run, output: np.ndarray) -> bool:
    """Fitted on equal rows, a final learner has one answer whatever the bases say: the fault is in its features."""
    flat = any(fit["X"].ndim == 2 and len(fit["X"]) > 1 and not _varies(fit["X"]) for fit in run["final_fits"])
    return flat and run["asked_bases"] and close(output.min(axis=0), output.max(axis=0))


def _survives_blinding(trial: Trial, method: str) -> bool:
    blinded = trial.usable(method, blind=True)
    return blinded is not None and close(blinded, trial.output(method))


def _varies(output: np.ndarray | None) -> bool:
    return output is not None and bool((output != output[0]).any())
