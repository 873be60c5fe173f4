"""Gradescope's folders, laid out under a scratch root."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# Its container is root without the right to make namespaces.
AS_IN_A_CONTAINER = ["setpriv", "--bounding-set", "-sys_admin"] if os.geteuid() == 0 else []
FIGURE = """
    student.plot("Column <1>", "row", "z", {"yours": (range(12), result[:, 0])})
    student.compare("Mean <b>", result.mean(), 0)
    centred ="""


def unpack(package, root):
    for folder in ("source", "submission", "results"):
        (root / folder).mkdir(parents=True)
    subprocess.run(["unzip", "-q", package, "-d", root / "source"], check=True)
    shutil.copy(root / "source/run_autograder", root)
    return root


def hand_in(root, notebook, confine=AS_IN_A_CONTAINER):
    shutil.copyfile(notebook, root / "submission/Copia de scale.ipynb")
    environment = {"PATH": "/usr/bin:/bin", "HOME": os.environ["HOME"]}
    done = subprocess.run(
        [*confine, root / "run_autograder"], cwd=root, env=environment, capture_output=True, text=True
    )
    results = root / "results/results.json"
    assert results.exists() == (done.returncode == 0), done.stderr
    return json.loads(results.read_text()) if results.exists() else done.stderr


@pytest.fixture
def root(course, rewrite, tmp_path):
    """With this Python in place of the one that setup.sh installs."""
    rewrite("test_standardise.py", "weight=1,", "weight=1, hidden=True,")
    rewrite("test_standardise.py", "standardised(X, outcome)", "standardised(X, outcome, student)")
    rewrite("test_standardise.py", "\n    centred =", FIGURE)
    course.run("build", "--for", "gradescope", "--to", tmp_path)
    root = unpack(tmp_path / "private/scale-gradescope.zip", tmp_path / "autograder")
    (python := root / "source/environment/bin/python").parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o700)
    return root


def test_results_hold_hints_visibility_and_figures(root, writer, secrets, tmp_path):
    [wrong] = writer.write(writer.assignment.released, writer.edited("mistake", 1), tmp_path / "home").values()
    wrong.write_text(wrong.read_text().replace("*Double-click here and write your answer.*", "The <b>first"))
    results = hand_in(root, wrong, confine=[])
    failed, hidden, figures, question = results["tests"]
    assert results["score"] == 0
    assert (failed["max_score"], failed["status"], failed["visibility"]) == (6, "failed", "visible")
    assert "You standardised the table as a whole" in failed["output"]
    assert hidden["visibility"] == figures["visibility"] == "after_published"
    assert "Mean &lt;b&gt;" in figures["output"]
    assert base64.b64decode(re.search(r'base64,([^"]+)', figures["output"])[1]).startswith(b"\x89PNG")
    assert question == {"number": "2.1", "name": "Test data", "output": "The <b>first"}
    manifest = (root / "source/private/kit.json").read_text()
    assert not [secret for secret in secrets(manifest) if secret in json.dumps(results)]

    wrong.write_bytes(b"%PDF-1.7")
    assert "is a PDF" in hand_in(root, wrong)["output"]


def test_a_held_grade_is_no_score(root, writer, tmp_path):
    [draft] = writer.write(writer.assignment.released, writer.edited("mistake", 1), tmp_path / "home").values()
    (root / "submission/final.ipynb").write_text('{"cells": [')
    assert "final.ipynb, which cannot be read" in hand_in(root, draft, confine=[])


@pytest.mark.slow
def test_a_fault_of_the_grader_is_no_score(root, writer, tmp_path):
    sheets = {"ana": {"standardise": "def standardise(X):\n    import cvxopt"}}
    [notebook] = writer.write(writer.assignment.released, sheets, tmp_path / "home").values()
    assert "needs the module `cvxopt`" in hand_in(root, notebook, confine=[])


@pytest.mark.slow
def test_both_scripts_from_an_installed_wheel(course, writer, tmp_path):
    """setup.sh installs the libraries anew, so this needs a package index."""
    checkout, site = Path(__file__).parents[2], tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, checkout], check=True)
    course.run("build", "--for", "gradescope", "--to", tmp_path, env=os.environ | {"PYTHONPATH": str(site)})
    shutil.rmtree(site)
    root = unpack(tmp_path / "private/scale-gradescope.zip", tmp_path / "autograder")
    assert not list(root.rglob("course_files"))
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))}
    subprocess.run([root / "source/setup.sh"], cwd="/", env=settings, check=True)

    checks, results = root / "source/private/solutions/scale/test_standardise.py", root / "results/results.json"
    reaches = f"open({str(checks)!r})\nopen({str(results)!r}, 'w')\n"
    sheets = {"ana": {"standardise": reaches + writer.solution["standardise"]}}
    [notebook] = writer.write(writer.assignment.released, sheets, tmp_path / "home").values()
    graded = hand_in(root, notebook)
    assert graded["score"] == 8
    assert graded["output"].count("FileNotFoundError") == 2
    shutil.rmtree(root)
