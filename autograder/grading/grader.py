"""Grading one piece of work."""

import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from autograder.authoring.cases import read_hints
from autograder.authoring.handout import load_handout
from autograder.collect.answers import written_answers
from autograder.collect.notebooks import read_script
from autograder.collect.work import Work
from autograder.course import Assignment
from autograder.errors import MachineFault
from autograder.grading.examination import Examination, Verdict, score_quickly
from autograder.grading.job import Job
from autograder.grading.runner import RunContext
from autograder.grading.scoring import Scorer, with_scorer
from autograder.i18n import _
from autograder.result import Result
from autograder.sandbox.launcher import Launcher

# The first that `prove` tries, so the checks are known to be right on it.
_PUBLIC_SEED = 0


class FaultyCheck(Exception):
    """A check fails the reference solution, so its failing a student means nothing."""


def reference_work(assignment: Assignment) -> Work:
    return read_script(assignment.source.read_bytes(), assignment.source.name)


class Grader:
    def __init__(self, assignment: Assignment, context: RunContext, scorer: Scorer, public_scorer: Scorer) -> None:
        self._assignment, self._context, self._handout = assignment, context, context.handout
        self._scorer, self._public_scorer = scorer, public_scorer
        self._reference_failure = cache(self._first_failure_of_reference)

    def grade(self, job: Job) -> Result:
        result = Result(assignment=self._handout.assignment, status="graded", max_score=self._handout.max_score)
        wanted = [task for task in self._handout.tasks if not job.tasks or task in job.tasks]
        try:
            score = partial(self._scorer.score, seed=job.seed)
            examination = Examination(self._context, job.work, score, job.seed_is_secret)
            examination.run([task for task in wanted if task in self._handout.names])
            for task, verdict in examination.verdicts.items():
                failed = any(check.outcome == "failed" for check in verdict.result.checks)
                if failed and (failure := self._reference_failure(task, job.seed)):
                    if "ModuleNotFoundError" in failure:
                        message = _("The reference needs a library. Add it to `environment` in course.yml. {cause}")
                        raise MachineFault(message.format(cause=failure))
                    raise FaultyCheck(f"the reference solution fails {failure}")
            self._put_errors_into_words(job.work, examination.verdicts)
            tasks = written_answers(job.work, self._handout)
            tasks |= {task: verdict.result for task, verdict in examination.verdicts.items()}
        except Exception as fault:
            return result.model_copy(update={"status": "grader_error", "problem": self._explain(fault)})
        result.tasks = {task: tasks[task] for task in wanted}
        result.notes, result.held = [*job.work.notes, *examination.notes], job.work.doubt
        return result.totalled()

    def _put_errors_into_words(self, work: Work, verdicts: dict[str, Verdict]) -> None:
        """An error's text could quote the inputs that count, so it is taken from the same check on other inputs."""
        wordless = [task for task, verdict in verdicts.items() if not verdict.is_full and verdict.lacks_words]
        if not wordless:
            return
        score = partial(self._public_scorer.score, seed=_PUBLIC_SEED)
        for task, public in score_quickly(self._context, work, wordless, score).items():
            for check, twin in zip(verdicts[task].result.checks, public.checks, strict=True):
                if check.outcome == twin.outcome == "failed" and check.mistake == twin.mistake:
                    check.message = twin.message

    def _first_failure_of_reference(self, task: str, seed: int) -> str | None:
        score = partial(self._scorer.score, seed=seed)
        checks = score_quickly(self._context, reference_work(self._assignment), [task], score)[task].checks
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


def with_grader(assignment: Assignment, launcher: Launcher, use: Callable[[Grader], None]) -> None:
    """Call `use`, in the assignment's language, once the checks are loaded and the sandbox is ready."""
    context, hints = RunContext(launcher, load_handout(assignment)), read_hints(assignment)

    def add_public_scorer(scorer: Scorer) -> None:
        # With a pytest session of its own, so that each seed keeps its session fixtures.
        with_scorer(assignment, context.handout, hints, partial(start, scorer))

    def start(scorer: Scorer, public_scorer: Scorer) -> None:
        launcher.wait_until_ready()
        use(Grader(assignment, context, scorer, public_scorer))

    with assignment.language():
        with_scorer(assignment, context.handout, hints, add_public_scorer)
