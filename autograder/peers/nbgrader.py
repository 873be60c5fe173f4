"""An assignment in an nbgrader course folder.

The source notebook is the students' own. nbgrader has no solution to clear, so it leaves our stubs and fields alone.
"""

import shutil
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode, v4

from autograder.authoring.release import as_text
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.i18n import _
from autograder.peers.kit import MANIFEST
from autograder.peers.package import Package, guarded, private_folder

_CONFIG = """\
c = get_config()
# One cell runs all the checks of a task.
c.Execute.timeout = {seconds}
"""


def write(package: Package, course: Path) -> list[Path]:
    source = course / "source" / package.name / f"{package.name}.ipynb"
    kit = private_folder(course) / package.name
    if not (kit / MANIFEST).exists() and (taken := next(filter(Path.exists, (source, kit)), None)):
        raise UserError(f"{taken} exists, and `build` did not write it. Move it away, or name another folder.")
    package.own.keep_unless_ours(kit)
    shutil.rmtree(kit, ignore_errors=True)
    # The manifest first, so that a build that is cut short can be repeated.
    for name, content in sorted(package.kit_files().items(), key=lambda file: file[0] != MANIFEST):
        write_whole(kit / name, content)
    package.own.remember(kit)
    package.own.write(source, as_text(_notebook(package)))
    if not (config := course / "nbgrader_config.py").exists():
        write_whole(config, _CONFIG.format(seconds=round(package.assignment.limits.submission_seconds)))
    return [source, kit]


def _notebook(package: Package) -> NotebookNode:
    notebook, tasks = deepcopy(package.notebook), package.kit.handout.tasks
    for prompt, field in zip(notebook.cells, notebook.cells[1:], strict=False):
        for tag in field.metadata.get("tags", []):
            if (question := tag.removeprefix("question:")) != tag:
                _grade_as(prompt, question, tasks[question].points, manually=True)
    # At the end, so that the last definition counts.
    for task in package.kit.handout.names:
        cell = v4.new_code_cell(_test_source(package.name, task), id=f"test-{len(notebook.cells)}")
        _grade_as(cell, task, tasks[task].points, manually=False)
        notebook.cells.append(cell)
    return notebook


def _grade_as(cell: NotebookNode, identifier: str, points: float, manually: bool) -> None:
    kind = {"grade": not manually, "task": manually, "solution": False, "locked": True}
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": identifier, "points": points, **kind}


def _test_source(assignment: str, task: str) -> str:
    """Validating asks for the self-check. Grading ends in the task's score, which nbgrader takes as partial credit."""
    comment = _("Leave this cell as it is: the grader scores '{task}' here.").format(task=task)
    unchecked = _("Task '{task}' has not passed its self-check.").format(task=task)
    hidden = guarded(
        "import pathlib, sys",
        f'sys.path[:0] = [f"{{up}}/private/{assignment}" for up in pathlib.Path(get_ipython().starting_dir).parents]',
        "from autograder.peers import kernel",
        f'_result = kernel.examiner().score("{task}")',
        f'sys.stdout.write(kernel.examiner().report("{task}") + "\\n")',
    )
    return f"""\
# {comment}
import os

if os.getenv("NBGRADER_VALIDATING"):
    assert "{task}" in passed_self_checks, {unchecked!r}
### BEGIN HIDDEN TESTS
{hidden}
_result.score if _result.score < _result.max_score else _result.max_score
### END HIDDEN TESTS"""
