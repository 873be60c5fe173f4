"""The SQLite gradebook, and all the SQL that reads or writes it. Each change is one transaction."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import astuple, replace
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from autograder.collect.fields import typed_ids, unsigned_digest
from autograder.collect.people import Person, Roster
from autograder.collect.submissions import HandIn
from autograder.collect.work import Work
from autograder.errors import UserError
from autograder.gradebook.copies import copy_gradebook
from autograder.gradebook.marks import Item, Mark, MarkVersion, Rubric
from autograder.ledger.facts import Decision, Ledger, Reading, RosterImport, Upload
from autograder.result import Result, Status

FORMAT_VERSION = 3
_PEOPLE = TypeAdapter(list[Person])


class Graded(NamedTuple):
    """How a work was last graded."""

    conditions: str
    status: Status
    score: float | None
    # Unreadable files leave no work to grade again.
    has_work: bool


class Event(NamedTuple):
    """A row of the history."""

    at: datetime
    submission: str
    what: str
    before: str | None
    after: str | None
    author: str | None


class Gradebook:
    """One assignment's part of the gradebook."""

    def __init__(self, connection: sqlite3.Connection, path: Path, assignment: str) -> None:
        self._db, self._path, self.assignment = connection, path, assignment
        self._is_copied = False

    @property
    def folder(self) -> Path:
        return self._path.parent

    def of(self, assignment: str) -> "Gradebook":
        return Gradebook(self._db, self._path, assignment)

    def transaction(self) -> AbstractContextManager[object]:
        """One inside another is part of it."""
        return self._begin("BEGIN IMMEDIATE")

    def snapshot(self) -> AbstractContextManager[object]:
        """For several reads that must agree."""
        return self._begin("BEGIN")

    def _begin(self, statement: str) -> AbstractContextManager[object]:
        if self._db.in_transaction:
            return nullcontext()
        self._db.execute(statement)
        return self._db

    def _run(self, statement: str, *values: object) -> sqlite3.Cursor:
        """The statement's first parameter is the assignment."""
        return self._db.execute(statement, (self.assignment, *values))

    def migrate(self) -> None:
        if self._format() == FORMAT_VERSION:
            return
        for name, function in {"unsigned_digest": unsigned_digest, "typed_ids": _typed_ids_as_json}.items():
            self._db.create_function(name, 1, lambda text, of=function: text and of(Work.model_validate_json(text)))
        with self.transaction():
            if 0 < (version := self._format()) < FORMAT_VERSION:
                copy_gradebook(self._path)
            for step in range(version + 1, FORMAT_VERSION + 1):
                # One at a time, since executescript would commit this transaction.
                script = Path(__file__).with_name(f"format_{step}.sql").read_text(encoding="utf-8")
                for statement in script.split(";\n"):
                    self._db.execute(statement)
                self._db.execute(f"PRAGMA user_version = {step}")

    def _format(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise UserError(f"{self._path} was written by a newer autograder (format {version}). Upgrade to open it.")
        return version

    def keep_copy(self) -> None:
        """Of the whole gradebook, before this command's first change to it."""
        if not self._is_copied:
            with self.transaction():
                copy_gradebook(self._path)
            self._is_copied = True

    def is_empty(self) -> bool:
        return self._run("SELECT 1 FROM uploads WHERE assignment = ?").fetchone() is None

    # Seeds

    def seed(self, package: str = "") -> int:
        """The secret seed of `grade`, or that of the package for another grader. Each is drawn at first use."""
        with self.transaction():
            if (seed := self.stored_seed(package)) is None:
                self.set_seed(seed := secrets.randbits(31), package)
            return seed

    def stored_seed(self, package: str = "") -> int | None:
        row = self._db.execute("SELECT seed FROM seeds WHERE assignment = ?", (self._seed_key(package),)).fetchone()
        return int(row[0]) if row else None

    def set_seed(self, seed: int, package: str = "") -> None:
        with self.transaction():
            self._db.execute("INSERT OR REPLACE INTO seeds VALUES (?, ?)", (self._seed_key(package), seed))
            # The history is no place for the seed itself. It keeps the conditions of the grades that predate it.
            conditions = sorted({each.conditions for each in self.graded().values()})
            self.log("", f"seed {package}".strip(), json.dumps(conditions), None)

    def _seed_key(self, package: str) -> str:
        # No assignment has a space in its name.
        return f"{self.assignment} {package}".strip()

    def seed_changes(self) -> list[list[str]]:
        """For each seed of `grade` in the history, the conditions under which the class was graded until then."""
        return [json.loads(event.before or "[]") for event in self.events("seed")]

    # The ledger

    def ledger(self) -> Ledger:
        with self.snapshot():
            query = """SELECT id, batch, submission, hand_in, source, files, salt,
                              digest, version, unsigned, student_id, partner_id
                       FROM uploads LEFT JOIN readings ON upload = id WHERE assignment = ? ORDER BY id"""
            uploads = [_upload(row) for row in self._run(query)]
            query = """SELECT kind, submission, upload, value, author, batch FROM decisions
                       WHERE assignment = ? ORDER BY id"""
            return Ledger(uploads, self.imports(), [Decision(*row) for row in self._run(query)]).without_undone()

    def imports(self) -> list[RosterImport]:
        """Even those that were taken back."""
        query = "SELECT batch, name, content, people, kind, read_by FROM rosters WHERE assignment = ? ORDER BY rowid"
        return [
            RosterImport(batch, [Roster(row[1], row[2], _PEOPLE.validate_json(row[3]), *row[4:]) for row in rows])
            for batch, rows in groupby(self._run(query), key=lambda row: row[0])
        ]

    def add_upload(self, upload: Upload) -> Upload:
        """Returns it with its number."""
        statement = """INSERT INTO uploads (assignment, batch, submission, hand_in, source, files, salt)
                       VALUES (?, ?, ?, ?, ?, ?, ?)"""
        hand_in = upload.hand_in.model_dump_json(exclude_defaults=True)
        added = self._run(statement, upload.batch, upload.submission, hand_in, upload.source, upload.files, upload.salt)
        return replace(upload, number=added.lastrowid or 0)

    def add_reading(self, upload: Upload, reading: Reading) -> None:
        # Another run may have read it meanwhile.
        self._db.execute("INSERT OR IGNORE INTO readings VALUES (?, ?, ?, ?, ?, ?)", (upload.number, *astuple(reading)))

    def add_decision(self, decision: Decision) -> None:
        statement = """INSERT INTO decisions (assignment, kind, submission, upload, value, author, batch)
                       VALUES (?, ?, ?, ?, ?, ?, ?)"""
        self._run(statement, *astuple(decision))

    def add_rosters(self, batch: int, rosters: Sequence[Roster]) -> None:
        statement = (
            "INSERT INTO rosters (assignment, batch, name, content, people, kind, read_by) VALUES (?,?,?,?,?,?,?)"
        )
        for each in rosters:
            people = _PEOPLE.dump_json(each.people, exclude_defaults=True).decode()
            self._run(statement, batch, each.name, each.content, people, each.kind, each.read_by)

    def revision(self) -> tuple[int, ...]:
        """Changes whenever the ledger or a result does."""
        tables = ("uploads", "rosters", "decisions", "graded")
        ends = [self._db.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0 for table in tables]
        return *ends, self._db.execute("SELECT count(*) FROM readings").fetchone()[0]

    # Works and their results

    def add_work(self, digest: str, work: Work) -> None:
        self._db.execute("INSERT OR IGNORE INTO works VALUES (?, ?)", (digest, work.model_dump_json()))

    def work(self, digest: str) -> Work | None:
        row = self._db.execute("SELECT content FROM works WHERE digest = ?", (digest,)).fetchone()
        return Work.model_validate_json(row[0]) if row else None

    def has_result(self, digest: str, conditions: str) -> bool:
        """One that grading again would not change."""
        query = "SELECT 1 FROM results WHERE digest = ? AND conditions = ? AND status = 'graded'"
        return self._db.execute(query, (digest, conditions)).fetchone() is not None

    def set_result(self, digest: str, conditions: str, result: Result | None = None) -> None:
        """Make it the work's result. With none given, that is the one already stored under these conditions."""
        with self.transaction():
            if result:
                row = (digest, conditions, result.status, result.score, result.model_dump_json())
                self._db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", row)
            # A row number that was never used, so that `revision` sees the change.
            statement = """INSERT OR REPLACE INTO graded (assignment, digest, conditions, rowid)
                           VALUES (?, ?, ?, (SELECT 1 + coalesce(max(rowid), 0) FROM graded))"""
            self._run(statement, digest, conditions)

    def graded(self) -> dict[str, Graded]:
        """By the work's digest."""
        query = """SELECT digest, conditions, status, score, digest IN (SELECT digest FROM works)
                   FROM graded JOIN results USING (digest, conditions) WHERE assignment = ?"""
        return {digest: Graded(*rest) for digest, *rest in self._run(query)}

    def result(self, digest: str) -> Result | None:
        """What the checks said, before any mark."""
        query = "SELECT record FROM graded JOIN results USING (digest, conditions) WHERE assignment = ? AND digest = ?"
        row = self._run(query, digest).fetchone()
        return Result.model_validate_json(row[0]) if row else None

    # Marks

    def marks(self, after: int = 0) -> list[MarkVersion]:
        """Every version whose number is above `after`, oldest first."""
        query = """SELECT id, submission, task, version, record, author FROM marks
                   WHERE +assignment = ? AND id > ? ORDER BY id"""
        return [
            MarkVersion(number, submission, task, version, Mark.model_validate_json(record), author)
            for number, submission, task, version, record, author in self._run(query, after)
        ]

    def add_mark(self, submission: str, task: str, mark: Mark, author: str) -> None:
        statement = """INSERT INTO marks (assignment, submission, task, record, author, version)
                       SELECT ?1, ?2, ?3, ?4, ?5, 1 + coalesce(max(version), 0) FROM marks
                       WHERE assignment = ?1 AND submission = ?2 AND task = ?3"""
        self._run(statement, submission, task, mark.model_dump_json(), author)

    def rubric(self) -> Rubric:
        query = "SELECT id, task, text, points FROM rubric WHERE assignment = ? ORDER BY id"
        return {number: Item(*fields) for number, *fields in self._run(query)}

    def set_item(self, number: int | None, item: Item) -> None:
        statement = "INSERT OR REPLACE INTO rubric (assignment, id, task, text, points) VALUES (?, ?, ?, ?, ?)"
        self._run(statement, number, *item)

    def remove_item(self, number: int) -> None:
        self._run("DELETE FROM rubric WHERE assignment = ? AND id = ?", number)

    # The history

    def log(self, submission: str, what: str, before: str | None, after: str | None, author: str | None = None) -> None:
        statement = "INSERT INTO history (assignment, submission, what, before, after, author) VALUES (?,?,?,?,?,?)"
        self._run(statement, submission, what, before, after, author)

    def events(self, what: str) -> list[Event]:
        """Oldest first."""
        return self._events("what = ?", what)

    def events_of(self, submissions: Sequence[str]) -> list[Event]:
        return self._events("submission IN (SELECT value FROM json_each(?))", json.dumps(submissions))

    def _events(self, condition: str, value: str) -> list[Event]:
        query = f"""SELECT at, submission, what, before, after, author FROM history
                    WHERE assignment = ? AND {condition} ORDER BY rowid"""
        return [Event(datetime.fromisoformat(at), *rest) for at, *rest in self._run(query, value)]


def _upload(row: Any) -> Upload:
    number, batch, submission, hand_in, source, files, salt, *read = row
    reading = Reading(*read) if read[0] else None
    return Upload(number, batch, submission, HandIn.model_validate_json(hand_in), source, files, salt, reading)


def _typed_ids_as_json(work: Work) -> str:
    return json.dumps(typed_ids(work))
