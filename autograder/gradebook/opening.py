"""Opening the gradebook, and saying what to do when that fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.errors import UserError
from autograder.gradebook.copies import how_to_restore, refuse_if_lost
from autograder.gradebook.store import Gradebook


@contextmanager
def open_gradebook(out: Path, assignment: str, create: bool = False) -> Iterator[Gradebook]:
    path = out / "gradebook.sqlite"
    if not path.exists() or not path.stat().st_size:
        refuse_if_lost(path)
    if create:
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
    elif not path.exists():
        raise UserError(f"There is no gradebook in {out}. Run `autograder grade` first, or name its folder with --out.")
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as connection:
            gradebook = Gradebook(connection, path, assignment)
            gradebook.migrate()
            if create and gradebook.is_empty():
                refuse_if_lost(path, assignment)
            yield gradebook
    except sqlite3.DatabaseError as error:
        is_damaged = getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
        remedy = how_to_restore(path) if is_damaged else "What it held is unchanged; mend the cause and run again."
        raise UserError(f"{path}: {error}. {remedy}") from error
