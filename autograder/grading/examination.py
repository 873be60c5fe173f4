"""Scoring one notebook's tasks. A shortcut may award points, and may never take them.

The quick run settles every task that earns full marks, and every ordinary wrong answer. Only where there is a doubt
is the task tried again: as it stood when it was written, and then in a full run of the notebook.
"""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from autograder.checks import Student
from autograder.collect.work import Work
from autograder.grading import holds
from autograder.grading.doubts import Doubts
from autograder.grading.failures import LIMITS, Failure
from autograder.grading.notes import run_notes
from autograder.grading.plan import Plan
from autograder.grading.runner import RunContext, Runner
from autograder.grading.session import Failed
from autograder.i18n import _
from autograder.result import TaskResult

Score = Callable[[str, Student], TaskResult]


@dataclass
class Verdict:
    result: TaskResult
    # The failures of the checks' calls.
    crashes: list[Failure]

    @property
    def is_full(self) -> bool:
        return self.result.score >= self.result.max_score

    @property
    def lacks_words(self) -> bool:
        return any(crash.lacks_words for crash in self.crashes)

    def better(self, later: "Verdict") -> "Verdict":
        """Of equal scores, that of code which ran to the end has more to tell the student."""
        return max(self, later, key=lambda verdict: (verdict.result.score, not verdict.crashes))


def student_of(name: str, runner: Runner, plan: Plan, crashes: list[Failure]) -> Student:
    """What the checks call. The failures of those calls are added to `crashes`."""

    def call(request: dict[str, Any]) -> Any:
        try:
            return runner.call(request, plan)
        except Failed as failed:
            crashes.append(failed.failure)
            raise failed.failure.as_error() from None

    return Student(name, call)


def score_quickly(context: RunContext, work: Work, tasks: list[str], score: Score) -> dict[str, TaskResult]:
    """From the statements that the tasks depend on, with no second look, and with every error in its own words."""
    with closing(Runner(context, work, inputs_are_secret=False)) as runner:
        plan = runner.read()
        runner.run_quickly(plan, essentials_only=True)
        return {task: score(task, student_of(context.handout.names[task], runner, plan, [])) for task in tasks}


class Examination:
    def __init__(self, context: RunContext, work: Work, score: Score, inputs_are_secret: bool) -> None:
        self._context, self._work, self._score, self._names = context, work, score, context.handout.names
        self._new_runner = partial(Runner, context, work, inputs_are_secret)
        self.verdicts: dict[str, Verdict] = {}
        self.notes: list[str] = []

    def run(self, tasks: list[str]) -> None:
        with closing(self._new_runner()) as quick:
            self._plan = quick.read()
            quick.run_quickly(self._plan)
            self.verdicts = {task: self._judge(task, quick) for task in tasks}
            doubts = {
                task: Doubts(self._names[task], self._work.code, self._plan, quick, self.verdicts[task].crashes)
                for task in self._lost()
            }
            self_checks = {
                task: quick.passes_self_check(task)
                for task in doubts
                if task in self._work.passed_self_checks or self._met_a_limit(task)
            }
        self._judge_as_written([task for task in doubts if doubts[task].call_for_earlier_look], quick)
        contradicted = {task for task in self._work.passed_self_checks if self_checks.get(task) is False}
        in_doubt = [task for task in self._lost() if task in contradicted or doubts[task].call_for_full_run]
        with closing(self._new_runner()) as full:
            passed_in_full = self._judge_in_full(in_doubt, full)
        for task in self._lost():
            passes = self_checks.get(task, False) or task in passed_in_full
            cause = self._cause_to_hold(task, doubts[task], full, passes)
            if not cause and task in in_doubt and full.is_out_of_time:
                cause = holds.unfinished()
            self.verdicts[task].result.held = cause and _("Task '{task}': {cause}").format(task=task, cause=cause)
        self.notes = run_notes(
            self._plan, quick, [self._names[task] for task in self._lost()], ran_in_full=bool(in_doubt)
        )

    def _judge_as_written(self, tasks: list[str], quick: Runner) -> None:
        """Each just after its last definition, before a later statement could reuse its names."""
        waiting = {task: quick.defined_by[self._names[task]] for task in tasks}
        with closing(self._new_runner()) as runner:
            for step in runner.statements(self._plan) if waiting else ():
                for task in [task for task, definition in waiting.items() if definition is step]:
                    del waiting[task]
                    self.verdicts[task] = self.verdicts[task].better(self._judge(task, runner))
                if not waiting:
                    break

    def _judge_in_full(self, tasks: list[str], runner: Runner) -> set[str]:
        """After its last definition, when its self-check passes, and at the end. Gives the self-checks that passed."""
        best: dict[str, Verdict] = {}
        passed: set[str] = set()

        def look_again(task: str) -> None:
            if task not in best:
                best[task] = self._judge(task, runner)
            elif not best[task].is_full:
                best[task] = best[task].better(self._judge(task, runner))

        for progress in runner.whole_cells(self._plan) if tasks else ():
            for task in tasks:
                if is_new := self._names[task] in progress.defined:
                    best.pop(task, None)
                if is_new or task in progress.passed - passed:
                    look_again(task)
            passed = progress.passed
        for task in tasks:
            look_again(task)
            self.verdicts[task] = self.verdicts[task].better(best[task])
        return passed

    def _cause_to_hold(self, task: str, doubts: Doubts, full: Runner, passes_self_check: bool) -> str | None:
        stopped = []
        for step, failure in doubts.stopped_steps.items():
            # What was only cut short in the quick run may have got further in the full one.
            if (again := full.failures.get(step)) and (failure.out_of_reach or again.is_obstacle):
                stopped.append(failure if failure.out_of_reach else again)
        cause = holds.obstacle(doubts, stopped, self._context.launcher.environment)
        if not cause and passes_self_check and self._met_a_limit(task):
            cause = holds.past_limit(self.verdicts[task].crashes)
        if not cause and not passes_self_check and task in self._work.passed_self_checks:
            cause = holds.saved_as_passed()
        return cause

    def _judge(self, task: str, runner: Runner) -> Verdict:
        crashes: list[Failure] = []
        return Verdict(self._score(task, student_of(self._names[task], runner, self._plan, crashes)), crashes)

    def _lost(self) -> list[str]:
        return [task for task, verdict in self.verdicts.items() if not verdict.is_full]

    def _met_a_limit(self, task: str) -> bool:
        return any(crash.kind in LIMITS for crash in self.verdicts[task].crashes)
