from contextlib import contextmanager

import pytest
from typer.testing import CliRunner

from autograder.cli import app
from autograder.errors import UserError
from autograder.grading import pool
from autograder.lms.api import site
from tests.lms.invented import COURSE, QuickPool, students
from tests.remote import servers
from tests.remote.canvas_server import Canvas
from tests.remote.moodle_server import Moodle


@pytest.fixture(params=["Canvas", "Moodle"])
def lms(request):
    storage = servers.Storage()
    server = {"Canvas": Canvas, "Moodle": Moodle}[request.param](storage)
    yield server
    server.stop()
    storage.stop()
    assert servers.TOKEN not in "".join(storage.seen)


class Desk:
    """The commands, run in this process. Written answers are left out, unless a test says otherwise."""

    def __init__(self, folder, lms):
        self.folder, self.lms, self.token, self.waits = folder, lms, servers.TOKEN, []
        self.settle()

    def settle(self, *lines):
        (self.folder / "course.yml").write_text(COURSE + "".join(f"    {line}\n" for line in lines))

    def run(self, *arguments, answer=None, fails=False):
        done = CliRunner().invoke(app, list(arguments), input=answer, env={self.lms.variable: self.token})
        if done.exception and not isinstance(done.exception, UserError | SystemExit):
            raise done.exception
        said = done.output + str(done.exception or "")
        assert bool(done.exit_code) == fails, said
        assert servers.TOKEN not in said
        return said

    def pull(self, *options, **expected):
        return self.run("pull", "scale", self.lms.page, *options, **expected)

    def push(self, *options, **expected):
        return self.run("push", "scale", "--yes", "--automatic-only", *options, **expected)


@pytest.fixture
def desk(course, lms, monkeypatch):
    """Six students: a pair, one two days late, one absent, one with wrong code, and one more."""
    monkeypatch.chdir(course.folder)
    monkeypatch.setattr(pool, "open_pool", contextmanager(lambda *_: iter([QuickPool()])))
    lms.enrol(students(6))
    found = Desk(course.folder, lms)
    monkeypatch.setattr(site, "sleep", found.waits.append)
    return found
