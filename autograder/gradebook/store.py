"""The SQLite gradebook. Each change is one transaction, so a crash leaves it whole."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from autograder.collect.people import Person, Roster
from autograder.collect.submissions import HandIn
from autograder.collect.work import Work, typed_digest
from autograder.errors import UserError
from autograder.gradebook.copies import copy_gradebook, how_to_restore, refuse_if_lost
from autograder.result import Result

FORMAT_VERSION = 2
_PEOPLE = TypeAdapter(list[Person])
_CURRENT = "submissions JOIN results USING (digest, conditions) WHERE assignment = ?"


@dataclass(frozen=True)
class Move:
    """A submission whose automatic score or status is not what it was."""

    id: str
    before: float | str
    after: float | str
    same_work: bool


class Gradebook:
    """One assignment's part of the gradebook."""

    def __init__(self, connection: sqlite3.Connection, assignment: str) -> None:
        self.db, self.assignment = connection, assignment
        self._is_copied = False

    def keep_copy(self) -> None:
        """Of the whole gradebook, before this command's first change to it."""
        if not self._is_copied:
            with self.transaction():
                copy_gradebook(Path(self.db.execute("PRAGMA database_list").fetchone()[2]))
            self._is_copied = True

    def seed(self, package: str = "") -> int:
        """The secret seed of `grade`, or that of the package for another grader. Each is drawn at first use."""
        with self.transaction():
            if (seed := self.stored_seed(package)) is None:
                self.set_seed(seed := secrets.randbits(31), package)
            return seed

    def stored_seed(self, package: str = "") -> int | None:
        row = self.db.execute("SELECT seed FROM seeds WHERE assignment = ?", (self._seed_key(package),)).fetchone()
        return int(row[0]) if row else None

    def set_seed(self, seed: int, package: str = "") -> None:
        with self.transaction():
            self.db.execute("INSERT OR REPLACE INTO seeds VALUES (?, ?)", (self._seed_key(package), seed))
            # The history is no place for the seed itself. It keeps the conditions of the grades that predate it.
            self.log("", f"seed {package}".strip(), json.dumps(self.conditions()), None)

    def _seed_key(self, package: str) -> str:
        # No assignment has a space in its name.
        return f"{self.assignment} {package}".strip()

    def seed_changes(self) -> list[list[str]]:
        """For each seed of `grade` in the history, the conditions under which the class was graded until then."""
        query = "SELECT before FROM history WHERE assignment = ? AND what = 'seed'"
        return [json.loads(row[0]) for row in self.db.execute(query, (self.assignment,))]

    def is_graded(self, digest: str, conditions: str) -> bool:
        query = "SELECT 1 FROM results WHERE digest = ? AND conditions = ? AND status = 'graded'"
        return self.db.execute(query, (digest, conditions)).fetchone() is not None

    def record(
        self,
        identifier: str,
        digest: str,
        conditions: str,
        result: Result | None = None,
        work: Work | None = None,
        hand_in: HandIn | None = None,
    ) -> Move | None:
        """Make this the submission that counts, with the `result` given or else the one already stored."""
        with self.transaction():
            before = self._state(identifier)
            if work:
                self.db.execute("INSERT OR IGNORE INTO works VALUES (?, ?)", (digest, work.model_dump_json()))
            if result:
                row = (digest, conditions, result.status, result.score, result.model_dump_json())
                self.db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", row)
            key, facts = (self.assignment, identifier), (hand_in or HandIn.named(identifier)).model_dump_json()
            self.db.execute(
                """INSERT INTO submissions VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE
                   SET digest = excluded.digest, conditions = excluded.conditions, hand_in = excluded.hand_in
                   WHERE (digest, conditions, hand_in) != (excluded.digest, excluded.conditions, excluded.hand_in)""",
                (*key, digest, conditions, facts),
            )
            after = self._state(identifier)
            if after != before:
                self.log(identifier, "result", before and json.dumps(before), json.dumps(after))
        if not before or not after or after == before:
            return None
        same_work = typed_digest(before[0]) == typed_digest(digest)
        earlier = self._last_score(digest, conditions) if same_work and before[2] == "grader_error" else None
        was = before[2] if earlier is None else earlier
        return Move(identifier, was, after[2], same_work) if was != after[2] else None

    def ids(self) -> list[str]:
        return [row[0] for row in self.db.execute(f"SELECT id FROM {_CURRENT} ORDER BY id", (self.assignment,))]

    def outdated(self, conditions: str) -> list[str]:
        """The submissions whose stored work has no grade under these conditions."""
        query = f"""SELECT id FROM {_CURRENT} AND digest IN (SELECT digest FROM works)
                    AND (conditions != ? OR status != 'graded')"""
        return [row[0] for row in self.db.execute(query, (self.assignment, conditions))]

    def conditions(self) -> list[str]:
        """Those under which the class was graded. Only a run that was cut short leaves more than one."""
        query = f"SELECT DISTINCT conditions FROM {_CURRENT} AND digest IN (SELECT digest FROM works)"
        return [row[0] for row in self.db.execute(query, (self.assignment,))]

    def result(self, identifier: str) -> Result:
        """What the checks said, before any mark."""
        row = self.db.execute(f"SELECT record FROM {_CURRENT} AND id = ?", (self.assignment, identifier)).fetchone()
        return Result.model_validate_json(row[0])

    def work(self, identifier: str) -> Work | None:
        query = "SELECT digest FROM submissions WHERE assignment = ? AND id = ?"
        return self.work_of(self.db.execute(query, (self.assignment, identifier)).fetchone()[0])

    def work_of(self, digest: str) -> Work | None:
        row = self.db.execute("SELECT content FROM works WHERE digest = ?", (digest,)).fetchone()
        return Work.model_validate_json(row[0]) if row else None

    def hand_ins(self) -> dict[str, HandIn]:
        query = "SELECT id, hand_in FROM submissions WHERE assignment = ? ORDER BY id"
        return {row[0]: HandIn.model_validate_json(row[1]) for row in self.db.execute(query, (self.assignment,))}

    def digests(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT id, digest FROM submissions WHERE assignment = ?", (self.assignment,)))

    def conditions_by_id(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT id, conditions FROM submissions WHERE assignment = ?", (self.assignment,)))

    def rename_upload(self, identifier: str, known: str, typed: str) -> None:
        """The times that its credit ties to one digest go to another."""
        statement = "UPDATE submissions SET credit = replace(credit, ?, ?) WHERE assignment = ? AND id = ?"
        self.db.execute(statement, (known, typed, self.assignment, identifier))

    def credit(self, identifier: str) -> str | None:
        query = "SELECT credit FROM submissions WHERE assignment = ? AND id = ?"
        record: str | None = self.db.execute(query, (self.assignment, identifier)).fetchone()[0]
        return record

    def set_credits(self, records: dict[str, str]) -> None:
        statement = "UPDATE submissions SET credit = :new WHERE assignment = :name AND id = :id AND credit IS NOT :new"
        with self.transaction():
            rows = ({"new": record, "name": self.assignment, "id": key} for key, record in records.items())
            self.db.executemany(statement, rows)

    def rosters(self) -> list[Roster]:
        query = "SELECT name, content, people FROM rosters WHERE assignment = ? ORDER BY rowid"
        rows = self.db.execute(query, (self.assignment,))
        return [Roster(name, content, _PEOPLE.validate_json(people)) for name, content, people in rows]

    def set_rosters(self, rosters: list[Roster]) -> None:
        rows = [(self.assignment, each.name, each.content, _PEOPLE.dump_json(each.people).decode()) for each in rosters]
        if self.ids() and rosters != self.rosters():
            self.keep_copy()
        with self.transaction():
            self.db.execute("DELETE FROM rosters WHERE assignment = ?", (self.assignment,))
            self.db.executemany("INSERT INTO rosters VALUES (?, ?, ?, ?)", rows)

    def _last_score(self, digest: str, conditions: str) -> float | None:
        """From before a faulty check left the work with none."""
        query = (
            "SELECT score FROM results WHERE digest GLOB ? AND conditions != ? AND score NOT NULL ORDER BY rowid DESC"
        )
        score: float | None = (self.db.execute(query, (typed_digest(digest) + "*", conditions)).fetchone() or [None])[0]
        return score

    def _state(self, identifier: str) -> tuple[str, str, float | str] | None:
        query = f"SELECT digest, conditions, coalesce(score, status) FROM {_CURRENT} AND id = ?"
        row = self.db.execute(query, (self.assignment, identifier)).fetchone()
        return tuple(row) if row else None

    def log(self, identifier: str, what: str, before: str | None, after: str | None) -> None:
        statement = "INSERT INTO history (assignment, submission, what, before, after) VALUES (?, ?, ?, ?, ?)"
        self.db.execute(statement, (self.assignment, identifier, what, before, after))

    def transaction(self) -> AbstractContextManager[object]:
        """One inside another is part of it."""
        if self.db.in_transaction:
            return nullcontext()
        self.db.execute("BEGIN IMMEDIATE")
        return self.db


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
            _prepare(connection, path)
            gradebook = Gradebook(connection, assignment)
            if create and not gradebook.ids():
                refuse_if_lost(path, assignment)
            yield gradebook
    except sqlite3.DatabaseError as error:
        is_damaged = getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
        remedy = how_to_restore(path) if is_damaged else "What it held is unchanged; mend the cause and run again."
        raise UserError(f"{path}: {error}. {remedy}") from error


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise UserError(f"{path} was written by a newer autograder (format {version}). Upgrade to open it.")
        if 0 < version < FORMAT_VERSION:
            copy_gradebook(path)
        for step in range(version + 1, FORMAT_VERSION + 1):
            # One at a time, since executescript would commit this transaction.
            for statement in Path(__file__).with_name(f"format_{step}.sql").read_text(encoding="utf-8").split(";\n"):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {step}")
