import csv
import io
from contextlib import contextmanager

import pytest
from typer.testing import CliRunner

from autograder.cli import app
from autograder.course import Course
from autograder.gradebook.finals import Finals
from autograder.gradebook.store import open_gradebook
from autograder.grading import pool
from autograder.result import Result, TaskResult
from tests.lms.invented import COURSE, RIGHT, write_zip


class QuickPool:
    """Gives 8 points to the right code without running it. The round trips use the real pool."""

    def grade(self, jobs):
        for key, job in jobs:
            code = TaskResult(title="Code", score=8 * (RIGHT in job.work.code), max_score=8)
            answered = "answer_test_data = ''" not in job.work.code
            question = TaskResult(title="Why", score=0, max_score=2, answer="a" * answered, pending=2 * answered)
            tasks = {"standardise": code, "test_data": question}
            yield key, Result(assignment="scale", status="graded", max_score=10, tasks=tasks).totalled()


class Office:
    """The commands, run in this process in the course's folder."""

    def __init__(self, folder):
        self.folder = folder
        self.settle("")

    def settle(self, *lines):
        (self.folder / "course.yml").write_text(COURSE + "".join(f"    {line}\n" for line in lines))

    def run(self, *arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stderr

    def grade(self, files, roster=None):
        if roster:
            (self.folder / "roster.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
        source = write_zip(self.folder / "download.zip", files)
        return self.run("grade", "scale", source, *["--roster", "roster.csv"] * bool(roster))

    def grades(self):
        with open_gradebook(self.folder / "grading", "scale") as gradebook:
            finals = Finals(Course.open(self.folder).assignment("scale"), gradebook)
        return {student: final.result.grade for student, final in finals.students.items()}

    def export(self, file_format, *options):
        self.said = self.run("export", "scale", "--format", file_format, "--to", "up.csv", *options)
        return list(csv.reader(io.StringIO((self.folder / "up.csv").read_text("utf-8-sig"))))


@pytest.fixture
def office(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    monkeypatch.setattr(pool, "open_pool", contextmanager(lambda *_: iter([QuickPool()])))
    return Office(course.folder)
