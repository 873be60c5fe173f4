"""Looking into a course's gradebook, and giving marks as `review` does."""

import sqlite3
from contextlib import closing, contextmanager

from autograder.collect.work import typed_digest
from autograder.course import Course
from autograder.gradebook.marks import Mark, parts_of
from autograder.gradebook.opening import open_gradebook
from autograder.gradebook.standing import Standing


@contextmanager
def standing_in(folder, name="scale"):
    with open_gradebook(folder / "grading", name) as gradebook:
        yield Standing(Course.open(folder).assignment(name), gradebook)


def digest_of(folder, submission):
    with standing_in(folder) as standing:
        return standing.resolution.submissions[submission].digest


def result_of(folder, submission):
    with standing_in(folder) as standing:
        return standing.result(standing.shares_of(standing.resolution.submissions[submission])[0])


def give(standing, submission, task, author="a test", **fields):
    """A mark for the work as it is now, unless `fields` say otherwise. With no fields, its removal."""
    counted = standing.resolution.submissions[submission]
    part = parts_of(standing.checked(counted))[task]
    about = {"answer": part.answer, "digest": typed_digest(counted.digest)}
    standing.marks.give(counted, task, part, Mark(**about | fields) if fields else None, author)


def mark(folder, submission, task, **fields):
    with standing_in(folder) as standing:
        give(standing, submission, task, **fields)


def sql(out, statement, *values):
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as db, db:
        return db.execute(statement, values).fetchall()
