"""A small class of invented students, graded for real, and the real `review` command serving it."""

import csv
import hashlib
import json
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
import requests
from playwright.sync_api import sync_playwright

from autograder.collect.work import typed_digest
from tests.gradebooks import digest_of

RIGHT = "def standardise(X):\n    return (X - X.mean(axis=0)) / X.std(axis=0)"
WRONG = "def standardise(X):\n    return X"
MARKUP = "</blockquote></pre><script>document.title = 'ran'</script><b id=\"injected\">{{ 7 * 7 }}</b>"


def write_notebook(course, student, answer, code=RIGHT, text=None):
    cells = [("code", f'student_id = "{student}"'), ("code", code), ("code", f"answer_test_data = {answer!r}")]
    cells += [("markdown", text)] if text else []
    path = course.folder / "class" / f"{student}.ipynb"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]}))


@pytest.fixture(scope="session")
def graded_once(sample_course, tmp_path_factory):
    course = type(sample_course)(shutil.copytree(sample_course.folder, tmp_path_factory.mktemp("review") / "course"))
    source = course.folder / "solutions/scale/notebook.py"
    source.write_text(source.read_text().replace("training data's.", r"training data's: $\frac{x - \mu}{\sigma}$."))
    write_notebook(course, "amaya", "The training data's, says Amaya.")
    write_notebook(course, "bruno", MARKUP, f"{WRONG}\n# {MARKUP}", text=MARKUP)
    write_notebook(course, "celia", "", text="In a text cell: the training set's.")
    write_notebook(course, "dario", "")
    (course.folder / "class/elena.ipynb").write_text('{"cells": [')
    course.grade("scale", "class", "--jobs", "1")
    return course


@pytest.fixture
def course(graded_once, tmp_path):
    return type(graded_once)(shutil.copytree(graded_once.folder, tmp_path / "course"))


@pytest.fixture
def hand_in(course):
    def grade_again(student, *arguments, **options):
        write_notebook(course, student, *arguments, **options)
        return course.grade("scale", "class", "--jobs", "1")[student]

    return grade_again


@dataclass
class Site:
    course: object
    process: subprocess.Popen
    address: str
    http: requests.Session
    markup = MARKUP

    def key(self, student):
        return hashlib.sha256(f"scale {student}".encode()).hexdigest()[:16]

    def question(self, student):
        return f"{self.address}scale/question/test_data/{self.key(student)}"

    def submission(self, student):
        return f"{self.address}scale/submission/{self.key(student)}/"

    def mark(self, student, task="test_data", headers=None, **form):
        form.setdefault("digest", typed_digest(digest_of(self.course.folder, student)))
        return self.http.post(f"{self.submission(student)}mark/{task}", form, headers=headers)

    def expect_grade(self, student, score, pending):
        """Waits for grades.csv, which is written after the reports."""
        deadline = time.monotonic() + 60
        while True:
            with (self.course.folder / "grading/scale/grades.csv").open(encoding="utf-8-sig") as file:
                found = next((row["score"], row["pending"]) for row in csv.DictReader(file) if student in row.values())
            if found == (score, pending):
                return
            assert time.monotonic() < deadline, found
            time.sleep(0.1)

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


@pytest.fixture(scope="session")
def serve():
    def start(course, until, *options):
        command = [sys.executable, "-m", "autograder", "review", *options]
        process = until.enter_context(subprocess.Popen(command, cwd=course.folder, stdout=subprocess.PIPE, text=True))
        http = until.enter_context(requests.Session())
        http.trust_env = False
        site = Site(course, process, process.stdout.readline().strip(), http)
        until.callback(site.stop)
        return site

    return start


@pytest.fixture
def until():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def site(serve, course, until):
    return serve(course, until)


@pytest.fixture(scope="module")
def unmarked_site(serve, graded_once, tmp_path_factory):
    """Shared by the tests that save nothing."""
    folder = shutil.copytree(graded_once.folder, tmp_path_factory.mktemp("unmarked") / "course")
    with ExitStack() as until:
        yield serve(type(graded_once)(folder), until)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(chromium):
    with chromium.new_context() as context:
        page, faults, asked = context.new_page(), [], []
        page.on("pageerror", faults.append)
        page.on("request", lambda request: asked.append(request.url))
        yield page
    assert not faults
    assert all(url.startswith("http://127.0.0.1:") for url in asked)
