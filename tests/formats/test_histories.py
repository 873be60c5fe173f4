"""Invented classes that release 0.2.0 took through a muddled term, and what it exported last.

Each had several downloads, some of them stale; files sent by email; times typed into course.yml; partners' copies; and
marks, rubric items, overrides and whole scores.
"""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.gradebooks import sql

HISTORIES = sorted(Path(__file__).with_name("histories").iterdir())
KEPT = {
    "marks": "assignment, submission, task, record",
    "history": "at, assignment, submission, what, before, after",
    "rosters": "assignment, name, content, people",
    **dict.fromkeys(["rubric", "seeds", "works", "results"], "*"),
}


def rows(path):
    return {row["student"]: row for row in csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())}


def kept(out):
    return {table: sorted(sql(out, f"SELECT {columns} FROM {table}"), key=repr) for table, columns in KEPT.items()}


@pytest.mark.parametrize("history", HISTORIES, ids=lambda folder: folder.name)
def test_the_migration_keeps_every_row_and_every_grade(course, history):
    shutil.copy(history / "course.yml", course.folder)
    (out := course.folder / "grading").mkdir()
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as db:
        db.executescript((history / "gradebook.sql").read_text(encoding="utf-8"))
    before = kept(out)
    counted = dict(sql(out, "SELECT id, json_extract(credit, '$.mismatched') FROM submissions"))
    course.run("export", "scale", "--to", "grades.csv")
    assert sql(out, "PRAGMA user_version") == [(3,)] and not sql(out, "PRAGMA foreign_key_check")
    assert kept(out) == before and all(before.values())
    now, then = rows(course.folder / "grades.csv"), rows(history / "grades.csv")
    assert now.keys() == then.keys()
    # Where an old download was graded last, 0.2.0 held the grade, and the ledger may know the newer work.
    settled = [student for student, row in then.items() if not counted.get(row["submission"])]
    assert {each: now[each]["grade"] for each in settled} == {each: then[each]["grade"] for each in settled}
    assert sum(bool(then[each]["grade"]) for each in settled) > 5
    assert all(json.loads(hand_in)["owners"] for (hand_in,) in sql(out, "SELECT hand_in FROM uploads"))
