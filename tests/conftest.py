import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from platformdirs import user_cache_dir

from autograder.course import Course
from autograder.environment.students import student_environment
from autograder.gradebook.opening import open_gradebook

# A shell starts background jobs with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Tests that change HOME still find the students' environment.
os.environ["XDG_CACHE_HOME"] = user_cache_dir()


@dataclass
class Place:
    """A course folder in which the real command is run."""

    folder: Path
    # Put into a new gradebook in place of a random secret, so that every run of a test sees the same data.
    seed: int | None = None

    def run(self, *arguments, status=0, **options):
        if self.seed is not None and "--out" in arguments:
            with open_gradebook(arguments[arguments.index("--out") + 1], arguments[1], create=True) as gradebook:
                if gradebook.stored_seed() is None:
                    gradebook.set_seed(self.seed)
        command = [sys.executable, "-m", "autograder", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def grade(self, assignment, *arguments, **options):
        """Each student's result, as `--json` prints it."""
        lines = self.run("grade", assignment, *arguments, "--json", **options).stdout.splitlines()
        return {student: result for result in map(json.loads, lines) for student in result["students"]}


def pytest_sessionstart():
    """Made once and first, since tests limit time, disk and rights."""
    student_environment(Course.open(Path(__file__).parent.parent))


@pytest.fixture(scope="session")
def sample_course(tmp_path_factory):
    """Do not change it: `course` is a copy to change."""
    place = Place(tmp_path_factory.mktemp("sample"))
    (place.folder / "course.yml").write_text("assignments: {}\n")
    place.run("new", "scale")
    return place


@pytest.fixture
def course(sample_course, tmp_path):
    """A course with one assignment, `scale`: the task `standardise` (8 points) and the question `test_data` (2)."""
    return Place(shutil.copytree(sample_course.folder, tmp_path / "course"))


@pytest.fixture(scope="session")
def boosting_course():
    """This repository's own course. Always pass --out."""
    return Place(Path(__file__).parent.parent, seed=100)
