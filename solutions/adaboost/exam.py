"""The questions that the four classes have in common. Each run of the student's code is made once."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from autograder.checks import Crashed, Student, Wrong, _, fail
from solutions.adaboost.cases import Cases, relabelled
from solutions.adaboost.predicting import assert_combination, assert_rests_on_learners, assert_stages
from solutions.adaboost.probes import fits_before_failure
from solutions.adaboost.replay import proportional
from solutions.adaboost.runs import Case, Rounds, Run, fit, fit_repeatedly
from solutions.adaboost.training import assert_rounds, assert_says, assert_weights, starts_too_heavy, stops_at_half
from solutions.shared.verdicts import assert_good_conduct, close, show_accuracy, show_sine


class Exam:
    def __init__(self, student: Student, cases: Cases) -> None:
        self._student, self._cases = student, cases
        self._runs: dict[tuple[int, bool], Run | Crashed] = {}

    @cached_property
    def main(self) -> Run:
        return self._run_with_any_stages(self._cases.main)

    @cached_property
    def public(self) -> Run:
        try:
            return self._run_with_any_stages(self._cases.public)
        except Crashed as crash:
            if crash.kind != "ValueError" or self._cases.public.n_classes == 2:
                raise
            rounds = Rounds(self._cases.public, self._student.run(fits_before_failure))
            # A fault that the main case shows too is the root of this one.
            assert_weights(self.main)
            fail(str(crash), {"s3": lambda: len(rounds.fits) == 1 and stops_at_half(rounds)})

    def uses_the_given_learner(self) -> None:
        try:
            run = self._run(self._cases.gate)
        except Crashed as crash:
            if crash.kind != "ValueError" or self._cases.gate.regression:
                raise
            rounds = Rounds(self._cases.gate, self._student.run(fits_before_failure))
            # Code that gets through with a perfect learner raised because of the error's size.
            refused = len(rounds.fits) == 1 and isinstance(self._attempt(self._cases.perfect[1]), Run)
            if not (refused and starts_too_heavy(rounds)):
                raise
            message = _("The first learner beats chance, with an error of {error:.3g}, yet `fit` gave up: {crash}")
            raise Wrong(message.format(error=rounds.right.errors[0], crash=crash), "heavy_start") from None
        assert_rests_on_learners(run)

    def gives_stages(self) -> None:
        assert_stages(self._run(self._cases.main, staged=True))

    def takes_any_labels(self) -> None:
        run = fit(self._student, relabelled(self._cases.main))
        assert_combination(run)
        rounds = min(len(run.says), len(self.main.says))
        # Labels that sort differently may break a learner's ties differently. The replay tells that from a mistake.
        assert proportional(run.says[:rounds], self.main.says[:rounds]) or _has_right_says(run), _(
            "Renaming the classes changed `estimator_weights_`. Labels are only names: do not compute with them."
        )

    def applies_learning_rate(self) -> None:
        run = fit(self._student, replace(self._cases.main, rounds=3).given(learning_rate=0.6))
        assert_weights(run)
        assert_says(run)

    def stops_when_perfect(self) -> None:
        sound = (self.main.says[:2] > 0).all()
        for number, case in zip((2, 1), self._cases.perfect, strict=True):
            try:
                run = fit(self._student, case)
            except Crashed as crash:
                arithmetic = crash.kind in ("ValueError", "ZeroDivisionError", "OverflowError")
                message = _("With a learner of error 0: {crash}").format(crash=crash)
                raise Wrong(message, "a11" if arithmetic else None) from None
            fits, kept, says = len(run.fits), len(run.stored), run.report["says"]
            say = float(says[number - 1]) if says is not None and says.ndim == 1 and len(says) >= number else np.nan
            if not (fits == kept == number and 0 < say < np.inf):
                message = _(
                    "Learner {number} had error 0, so it should be the last, with a finite positive weight. "
                    "{fits} learners were fitted and {kept} kept, and its weight is {say:.3g}."
                )
                message = message.format(number=number, fits=fits, kept=kept, say=say)
                raise Wrong(message, "a11" if sound and fits >= number else None)

    def drops_useless_learner(self) -> None:
        main, run = self.main, fit(self._student, self._cases.useless_second)
        fits, kept = len(run.fits), len(run.stored)
        if (fits, kept) != (2, 1):
            message = _(
                "Learner 2 was worse than chance, so training should end with 2 fitted and 1 kept. "
                "{fits} learners were fitted and {kept} kept."
            )

            def knew_the_error() -> bool:
                # Code that measures the error wrongly may have the right stop, and never reach it.
                return fits >= 2 and (_has_negative_say(run) or _has_right_says(main))

            fail(message.format(fits=fits, kept=kept), {"r9" if run.case.regression else "a12": knew_the_error})
        assert run.says.any(), _("The learner that is kept should have a weight.")

    def handles_useless_first_learner(self) -> None:
        try:
            run = fit(self._student, self._cases.useless_first)
        except Crashed as crash:
            # Once `fit` has returned, no fits are left over: a ValueError from `predict` is no refusal.
            if crash.kind == "ValueError" and len(self._student.run(fits_before_failure)) == 1:
                return
            fail(_("With a first learner that is worse than chance: {crash}").format(crash=crash))
        assert len(run.fits) == len(run.stored) == 1 and close(run.predicted, run.votes[0]), _(
            "The first learner was worse than chance: raise ValueError, or stop and predict with it alone."
        )

    def fits_afresh(self, sampled: bool = False) -> None:
        case = self._cases.refit
        first, second = fit_repeatedly(self._student, case, 2)
        assert_good_conduct(first.report["conduct"])
        before, after = (run.report["stored"] or [] for run in (first, second))
        if len(after) > len(second.fits):
            message = _("After a second `fit`, `estimators_` holds {after} learners; after the first, {before}.")
            fail(message.format(before=len(before), after=len(after)), {"z4": lambda: after[: len(before)] == before})
        if sampled and not close(first.given[:1], second.given[:1]):
            fail(_("Two fits with the same `random_state` drew different samples."), {"m7": lambda: True})
        sizes = {getattr(run.report["says"], "size", None) for run in (first, second)}
        assert len(sizes) == 1 and close(first.given, second.given) and close(first.predicted, second.predicted), _(
            "A second `fit` on the same data gave another model. Start every `fit` from scratch."
        )
        if sampled and close(
            first.given[:1], fit(self._student, replace(case, rounds=1).given(random_state=1)).given[:1]
        ):
            fail(_("Two different values of `random_state` drew the same sample."), {"m7": lambda: True})

    def show_beside_library(self, title: str) -> None:
        run, data = self.public, self._cases.public.data
        if run.case.regression:
            show_sine(self._student, title, data, run.predicted, self._cases.library)
        else:
            stages = self._run(run.case, staged=True).stages
            show_accuracy(self._student, title, data, stages, self._cases.library)

    def agrees_with_library(self) -> None:
        run = self._run(self._cases.public, staged=True)
        if not close(run.stages, self._cases.library):
            # Where two splits tie, a correct model may take the other one. The replay tells that from a mistake.
            for assert_right in (assert_weights, assert_rounds, assert_says, assert_combination, assert_stages):
                assert_right(run)

    def _run_with_any_stages(self, case: Case) -> Run:
        """A broken `staged_predict` costs only the checks that need it."""
        outcome = self._attempt(case, staged=not case.regression)
        return outcome if isinstance(outcome, Run) else self._run(case)

    def _run(self, case: Case, staged: bool = False) -> Run:
        outcome = self._attempt(case, staged)
        if isinstance(outcome, Crashed):
            raise outcome
        return outcome

    def _attempt(self, case: Case, staged: bool = False) -> Run | Crashed:
        key = id(case), staged
        if key not in self._runs:
            try:
                self._runs[key] = fit(self._student, case, staged)
            except Crashed as crash:
                self._runs[key] = crash
        return self._runs[key]


def _has_right_says(run: Run) -> bool:
    return proportional(run.says, run.right.says[: len(run.says)])


def _has_negative_say(run: Run) -> bool:
    says = run.report["says"]
    return says is not None and says.ndim == 1 and len(says) > 1 and bool(says[1] < 0 < says[0])
