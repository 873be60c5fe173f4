"""One piece of work to grade, and what its result depends on."""

import hashlib
import sys
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from autograder.collect.work import Work
from autograder.course import Assignment
from autograder.environment.students import student_environment
from autograder.i18n import ENGINE

_GRADING_CODE = ("checks.py", "result.py", "collect/*.py", "*.po", "grading/*.py", "sandbox/**/*.py")


@dataclass(frozen=True)
class Job:
    work: Work
    seed: int
    # Only these tasks, if given.
    tasks: Collection[str] = ()
    seed_is_secret: bool = True


def conditions_digest(assignment: Assignment, seed: int) -> str:
    """Everything but the work that a result depends on: checks, engine, limits, language, seed and libraries."""
    settings = assignment.course.settings
    libraries = sorted(found.name for folder in filter(None, sys.path) for found in Path(folder).glob("*.dist-info"))
    # Nothing is installed where no student's code can be run.
    students = student_environment(assignment.course) if sys.platform == "linux" else None
    facts = [assignment.name, seed, settings.language, assignment.limits, sys.version, libraries, engine_digest()]
    facts += [settings.environment, students and students.versions]
    return checks_digest(assignment) + hashlib.sha256(repr(facts).encode()).hexdigest()


def checks_digest(assignment: Assignment) -> str:
    """How the conditions' digest starts: the part that is the same on a laptop as in the container that graded."""
    return _digest(assignment.private_files())[:32]


def engine_digest() -> str:
    return _digest(sorted(path for pattern in _GRADING_CODE for path in ENGINE.glob(pattern)))


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
