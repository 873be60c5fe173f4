"""Copies of the gradebook, and noticing that it is gone."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from autograder.errors import UserError

MOST_COPIES = 10


def copy_gradebook(path: Path) -> None:
    """The caller holds the write lock and has changed nothing yet, so no two copies are made at once."""
    folder = path.with_name("copies")
    folder.mkdir(mode=0o700, exist_ok=True)
    partial = folder / ".partial"
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=60)) as source, closing(sqlite3.connect(partial)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)
    partial.replace(folder / f"gradebook-{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}.sqlite")
    for old in _copies(path)[:-MOST_COPIES]:
        old.unlink()


def refuse_if_lost(path: Path, assignment: str = "") -> None:
    """For a gradebook that holds nothing, or nothing of `assignment`: its reports may be the last copy of the marks."""
    out = path.parent
    traces = [page.parent.parent for page in out.glob(f"{assignment or '*'}/reports/*.html")]
    if not assignment:
        traces += [table.parent for table in out.glob("*/grades.csv") if _is_our_table(table)]
        traces += [copy.parent for copy in _copies(path)]
    if traces:
        state = f"holds nothing of '{assignment}'" if assignment else "is empty" if path.exists() else "is missing"
        folders = ", ".join(map(str, sorted(set(traces))))
        raise UserError(
            f"{path} {state}, though earlier grades are in {folders}. Nothing was changed. {how_to_restore(path)} "
            f"To start again without the marks, move {folders} away, or name another folder with --out."
        )


def how_to_restore(path: Path) -> str:
    if copies := _copies(path):
        return f"Put your own backup in its place, or {copies[-1]}, which lacks the marks given since it was made."
    return "Put your own backup in its place."


def _copies(path: Path) -> list[Path]:
    """Oldest first. One that the instructor has renamed is theirs."""
    return sorted(path.parent.glob(f"copies/gradebook-{'[0-9]' * 8}T{'[0-9]' * 6}.{'[0-9]' * 6}Z.sqlite"))


def _is_our_table(path: Path) -> bool:
    with path.open("rb") as file:
        return b"max_grade" in file.readline(1000)
