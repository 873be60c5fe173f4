import csv
import io
from contextlib import contextmanager

import pytest
from typer.testing import CliRunner

from autograder.cli import app
from autograder.gradebook.finals import Finals
from autograder.grading import pool
from tests.gradebooks import standing_in
from tests.lms.invented import COURSE, QuickPool, write_zip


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
        with standing_in(self.folder) as standing:
            finals = Finals(standing)
        return {student: final.result.grade for student, final in finals.students.items()}

    def export(self, file_format, *options):
        self.said = self.run("export", "scale", "--format", file_format, "--to", "up.csv", *options)
        return list(csv.reader(io.StringIO((self.folder / "up.csv").read_text("utf-8-sig"))))


@pytest.fixture
def office(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    monkeypatch.setattr(pool, "open_pool", contextmanager(lambda *_: iter([QuickPool()])))
    return Office(course.folder)
