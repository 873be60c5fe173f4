"""Setting up what an assignment's submissions are run on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.authoring.handout import load_handout
from autograder.checks import Student
from autograder.collect.choose import choose_work
from autograder.collect.notebooks import read_script
from autograder.collect.sources import source_entries
from autograder.collect.work import Work
from autograder.course import Assignment, Course
from autograder.grading.examination import student_of
from autograder.grading.runner import Runner, Stage
from autograder.sandbox.nursery import Nursery


def set_stage(assignment: Assignment, nursery: Nursery) -> Stage:
    return Stage(nursery, load_handout(assignment))


def reference_work(assignment: Assignment) -> Work:
    return read_script(assignment.source.read_bytes(), assignment.source.name)


@contextmanager
def lone_student(folder: Path, task: str, submission: Path | None) -> Iterator[Student]:
    """For an author who runs pytest by hand on the checks in `folder`."""
    assignment = Course.open(folder.parent.parent).assignment(folder.name)
    with assignment.language(), Nursery(assignment) as nursery:
        stage = set_stage(assignment, nursery)
        work = choose_work(source_entries(submission), stage.handout) if submission else reference_work(assignment)
        with closing(Runner(stage, work, inputs_are_secret=False)) as runner:
            plan = runner.read()
            runner.run_quickly(plan, essentials_only=not submission)
            yield student_of(stage.handout.names[task], runner, plan, crashes=[])
