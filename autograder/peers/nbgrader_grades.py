"""Putting grades into nbgrader's gradebook, through its own API."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from autograder.authoring.handout import Handout
from autograder.errors import UserError
from autograder.peers.extras import require
from autograder.result import Result


def write_grades(database: Path, handout: Handout, results: Iterable[Result]) -> None:
    """Scores go in as automatic ones, so a mark given in nbgrader is kept and still wins."""
    require("nbgrader")
    from nbgrader.api import Gradebook
    from sqlalchemy.exc import DatabaseError, SAWarning

    # nbgrader's own `add_submission` sets these off.
    quietly = warnings.catch_warnings(action="ignore", category=SAWarning)
    try:
        with quietly, Gradebook(f"sqlite:///{database.resolve()}") as gradebook:
            _declare(gradebook, handout, database)
            for result in results:
                for student in result.students if result.status != "missing" else []:
                    _record(gradebook, student, result)
    except DatabaseError as error:
        raise UserError(f"{database} cannot be used as nbgrader's gradebook.db: {error.orig}.") from error


def _declare(gradebook: Any, handout: Handout, database: Path) -> None:
    """Add the assignment as `nbgrader generate_assignment` would, unless it is there."""
    name = handout.assignment
    assignment = gradebook.update_or_create_assignment(name)
    if not assignment.notebooks:
        gradebook.add_notebook(name, name)
        for identifier, task in handout.tasks.items():
            add, kind = (gradebook.add_grade_cell, "code") if task.name else (gradebook.add_task_cell, "markdown")
            add(identifier, name, name, max_score=task.points, cell_type=kind)
    found = {
        (notebook.name, cell.name, cell.max_score)
        for notebook in assignment.notebooks
        for cell in [*notebook.grade_cells, *notebook.task_cells]
    }
    if not found >= {(name, identifier, task.points) for identifier, task in handout.tasks.items()}:
        raise UserError(
            f"In {database}, '{name}' has other tasks or points, so no grade was written. "
            f"Run `autograder build {name} --for nbgrader`, then `nbgrader generate_assignment {name} --force`."
        )


def _record(gradebook: Any, student: str, result: Result) -> None:
    name = result.assignment
    gradebook.update_or_create_student(student)
    gradebook.update_or_create_submission(name, student)
    notebook = gradebook.find_submission_notebook(name, name, student)
    for grade in notebook.grades:
        task = result.tasks.get(grade.name)
        # What could not be graded, or waits for a mark, has no score and is flagged.
        grade.auto_score = task.score if task and not task.pending else None
        grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
    for comment in notebook.comments:
        if task := result.tasks.get(comment.name):
            comment.auto_comment = task.comment or None
    gradebook.db.commit()
