"""Grading one piece of work."""

import traceback
from contextlib import closing
from functools import cache
from pathlib import Path

from autograder.authoring.cases import read_hints
from autograder.checks import Student
from autograder.collect.answers import written_answers
from autograder.course import Assignment
from autograder.errors import MachineFault
from autograder.grading.job import Job
from autograder.grading.runner import Runner
from autograder.grading.scoring import Scorer
from autograder.grading.stage import reference_work, set_stage
from autograder.grading.suite import Suite
from autograder.i18n import _
from autograder.result import Result, TaskResult
from autograder.sandbox.nursery import Nursery


class FaultyCheck(Exception):
    """A check fails the reference solution, so its failing a student means nothing."""


class Grader:
    def __init__(self, assignment: Assignment, nursery: Nursery) -> None:
        self._assignment = assignment
        self._stage = set_stage(assignment, nursery)
        self._handout = self._stage.handout
        self._scorer = Scorer(Suite(assignment, self._handout), read_hints(assignment))
        self._reference_failure = cache(self._first_failure_of_reference)

    def grade(self, job: Job) -> Result:
        result = Result(assignment=self._handout.assignment, status="graded", max_score=self._handout.max_score)
        wanted = [task for task in self._handout.tasks if not job.tasks or task in job.tasks]
        try:
            with closing(Runner(self._stage, job.work)) as runner:
                runner.start()
                result.tasks = {task: self._grade_task(task, job, runner) for task in wanted}
                result.notes, result.held = [*job.work.notes, *runner.notes], job.work.doubt
            for task, graded in result.tasks.items():
                failed = any(check.outcome == "failed" for check in graded.checks)
                if failed and (failure := self._reference_failure(task, job.seed)):
                    raise FaultyCheck(f"the reference solution fails {failure}")
        except Exception as fault:
            return result.model_copy(update={"status": "grader_error", "tasks": {}, "problem": self._explain(fault)})
        return result.totalled()

    def _grade_task(self, identifier: str, job: Job, runner: Runner) -> TaskResult:
        task = self._handout.tasks[identifier]
        if not task.name:
            return written_answers(job.work, self._handout)[identifier]
        return self._scorer.score(identifier, task, Student(task.name, runner.call), job.seed)

    def _first_failure_of_reference(self, task: str, seed: int) -> str | None:
        job = Job(reference_work(self._assignment), seed)
        with closing(Runner(self._stage, job.work, essentials_only=True)) as runner:
            runner.start()
            checks = self._grade_task(task, job, runner).checks
        return next((f"{task}/{check.id}: {check.message}" for check in checks if check.outcome == "failed"), None)

    def _explain(self, fault: Exception) -> str:
        if isinstance(fault, MachineFault):
            return str(fault)
        frames = traceback.extract_tb(fault.__traceback__)
        in_checks = [frame for frame in frames if Path(frame.filename).is_relative_to(self._assignment.folder.parent)]
        place = (in_checks or frames)[-1]
        message = _("A check is at fault, not the student: {fault} ({file}, line {line}). Correct it and grade again.")
        summary = f"{type(fault).__name__}: {fault}"[:600].encode(errors="replace").decode()
        return message.format(fault=summary, file=Path(place.filename).name, line=place.lineno)
