"""Setting up what an assignment's submissions are run on."""

import ast
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from graphlib import TopologicalSorter
from pathlib import Path

from autograder.authoring.handout import load_handout
from autograder.checks import Student
from autograder.collect.choose import choose_work
from autograder.collect.notebooks import read_script
from autograder.collect.submissions import source_entries
from autograder.collect.work import Work
from autograder.course import Assignment, Course
from autograder.errors import UserError
from autograder.grading.examination import student_of
from autograder.grading.runner import Runner, Stage
from autograder.sandbox.nursery import Nursery


def set_stage(assignment: Assignment, nursery: Nursery) -> Stage:
    return Stage(nursery, load_handout(assignment), read_probes(assignment))


def reference_work(assignment: Assignment) -> Work:
    return read_script(assignment.source.read_bytes(), assignment.source.name)


def read_probes(assignment: Assignment) -> dict[str, str]:
    """Each probe module's source, after those that it imports. Nothing else of solutions/ reaches a student."""
    sources = {
        ".".join(path.relative_to(assignment.course.folder).with_suffix("").parts): path.read_text(encoding="utf-8")
        for path in assignment.private_files("*probes.py")
    }
    imports = {
        module: re.findall(r"^\s*(?:from|import) ((?:solutions|autograder|\.)[\w.]*)", source, re.MULTILINE)
        for module, source in sources.items()
    }
    for module, imported in imports.items():
        if private := set(imported) - sources.keys():
            raise UserError(
                f"{module} runs beside the student's code, so it cannot import {', '.join(sorted(private))}. "
                "It may use libraries, and `from solutions.FOLDER.probes import NAME`."
            )
    for module, source in sources.items():
        try:
            ast.parse(source)
        except SyntaxError as error:
            raise UserError(f"{module}, line {error.lineno}: {error.msg}. Nothing was graded.") from error
    return {module: sources[module] for module in TopologicalSorter(imports).static_order()}


@contextmanager
def lone_student(folder: Path, task: str, submission: Path | None) -> Iterator[Student]:
    """For an author who runs pytest by hand on the checks in `folder`."""
    assignment = Course.open(folder.parent.parent).assignment(folder.name)
    with Nursery(assignment) as nursery:
        stage = set_stage(assignment, nursery)
        work = choose_work(source_entries(submission), stage.handout) if submission else reference_work(assignment)
        with closing(Runner(stage, work, inputs_are_secret=False)) as runner:
            plan = runner.read()
            runner.run_quickly(plan, essentials_only=not submission)
            yield student_of(stage.handout.names[task], runner, plan, crashes=[])
