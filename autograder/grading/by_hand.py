"""The `student` fixture for an author who runs pytest by hand."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.authoring.handout import load_handout
from autograder.checks import Student
from autograder.collect.choose import choose_work
from autograder.collect.sources import source_entries
from autograder.course import Course
from autograder.grading.examination import student_of
from autograder.grading.grader import reference_work
from autograder.grading.runner import RunContext, Runner
from autograder.sandbox.launcher import open_launcher


@contextmanager
def lone_student(folder: Path, task: str, submission: Path | None) -> Iterator[Student]:
    """The answer to `task` in the submission, or else in the reference of the assignment in `folder`."""
    assignment = Course.open(folder.parent.parent).assignment(folder.name)
    with assignment.language(), open_launcher(assignment) as launcher:
        context = RunContext(launcher, load_handout(assignment))
        work = choose_work(source_entries(submission), context.handout) if submission else reference_work(assignment)
        with closing(Runner(context, work, inputs_are_secret=False)) as runner:
            plan = runner.read()
            runner.run_quickly(plan, essentials_only=not submission)
            yield student_of(context.handout.names[task], runner, plan, crashes=[])
