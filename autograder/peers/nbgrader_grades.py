"""Putting grades into nbgrader's gradebook, through its own API."""

import sqlite3
import warnings
from contextlib import closing, suppress
from datetime import UTC
from pathlib import Path
from typing import Any

from autograder.authoring.handout import Handout, load_handout
from autograder.errors import UserError
from autograder.extras import require
from autograder.files import OwnFiles
from autograder.gradebook.finals import Final, Finals


def write_grades(finals: Finals, database: Path, own: OwnFiles) -> list[str]:
    """Scores go in as automatic ones, so a mark given in nbgrader is kept and still wins. Returns notes."""
    require("nbgrader")
    from nbgrader.api import Gradebook
    from sqlalchemy.exc import DatabaseError, SAWarning

    if database.exists() and database.stat().st_size and not _is_nbgraders(database):
        raise UserError(f"{database} cannot be used as nbgrader's gradebook.db: it is another kind of file.")
    own.keep_unless_ours(database)
    # nbgrader's own `add_submission` sets these off.
    quietly = warnings.catch_warnings(action="ignore", category=SAWarning)
    try:
        with quietly, Gradebook(f"sqlite:///{database.resolve()}") as gradebook:
            _declare(gradebook, load_handout(finals.assignment), database)
            known = {student.id for student in gradebook.students}
            sent = [final for final in finals.students.values() if final.result.status != "missing"]
            for final in sent:
                _record(gradebook, _their_id(final, known), final, our_deadline=bool(finals.assignment.settings.due))
    except DatabaseError as error:
        raise UserError(f"{database} cannot be used as nbgrader's gradebook.db: {error.orig}.") from error
    own.remember(database)
    waiting = any(final.obstacle for final in sent)
    return ["What has no score yet is flagged in nbgrader as needing a manual grade."] if waiting else []


def _is_nbgraders(database: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as connection:
        return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'submitted_notebook'").fetchone())
    return False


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


def _their_id(final: Final, known: set[str]) -> str:
    """A roster may list the student under another id than the name of their folder in submitted/."""
    folders = [owner.id for owner in final.hand_in.owners] if final.hand_in else []
    ids = [final.person.id, *final.person.keys]
    preferred = [*filter(known.__contains__, ids), *filter(ids.__contains__, folders)]
    return preferred[0] if preferred else final.person.id


def _record(gradebook: Any, student: str, final: Final, our_deadline: bool) -> None:
    result, name = final.result, final.result.assignment
    gradebook.update_or_create_student(student)
    submission = gradebook.update_or_create_submission(name, student)
    if result.handed_in:
        submission.timestamp = result.handed_in.astimezone(UTC).replace(tzinfo=None)
    notebook = gradebook.find_submission_notebook(name, name, student)
    if our_deadline:
        notebook.late_submission_penalty = result.penalty
    tasks = {} if result.held else result.tasks
    for grade in notebook.grades:
        task = tasks.get(grade.name)
        # What could not be graded, or waits for a mark, has no score and is flagged.
        grade.auto_score = task.score if task and not task.pending else None
        grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
    for comment in notebook.comments:
        if task := tasks.get(comment.name):
            comment.auto_comment = task.comment or None
    gradebook.db.commit()
