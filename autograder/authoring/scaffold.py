"""Starting a course, adding an assignment to one, and writing its notebook."""

import os
import re
import shutil
from pathlib import Path

from autograder.authoring.release import as_text, release
from autograder.course import NAME_PATTERN, Assignment, Course
from autograder.errors import UserError
from autograder.files import OwnFiles, decode, write_whole
from autograder.i18n import ENGINE
from autograder.yaml_text import with_key_added

RECORDS = ".autograder"
_SAMPLE = ENGINE / "sample"
_LEFT_OUT = shutil.ignore_patterns("__pycache__")


def start_course(folder: Path) -> None:
    if taken := [name for name in ("course.yml", "solutions", "assignments") if os.path.lexists(folder / name)]:
        raise UserError(f"{folder} already holds {taken[0]}. Name a new folder.")
    # A wheel carries the course inside the package; a checkout has it beside the package.
    origin = ENGINE / "course_files" if (ENGINE / "course_files").exists() else ENGINE.parent
    shutil.copytree(origin / "solutions", folder / "solutions", ignore=_LEFT_OUT)
    shutil.copyfile(origin / "course.yml", folder / "course.yml")
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write("\n/grading/\n__pycache__/\n")
    course = Course.open(folder)
    for name in course.settings.assignments:
        build_notebook(course.assignment(name))


def add_assignment(folder: Path, name: str) -> Assignment:
    if not re.fullmatch(NAME_PATTERN, name) or name == "shared":
        raise UserError("An assignment's name is lower-case letters, digits and _, as in k_means, and not 'shared'.")
    course = Course.open(folder)
    target = Assignment(course, name).folder
    if target.exists():
        raise UserError(f"{target} already exists.")
    listed = with_key_added(decode((folder / "course.yml").read_bytes()), "assignments", name)
    if listed is None:
        raise UserError(f"Add `{name}:` under `assignments` in course.yml yourself, and run this again.")
    shutil.copytree(_SAMPLE, target, ignore=_LEFT_OUT)
    (target.parent / "__init__.py").touch()
    write_whole(folder / "course.yml", listed)
    assignment = Course.open(folder).assignment(name)
    build_notebook(assignment)
    return assignment


def build_notebook(assignment: Assignment) -> Path:
    """One that was edited by hand is kept, away from what is handed out."""
    with assignment.language():
        OwnFiles(assignment.course.folder / RECORDS).write(assignment.released, as_text(release(assignment)))
    return assignment.released
