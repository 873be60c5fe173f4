"""Students' code runs on the versions that course.yml names."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from autograder.course import Course
from autograder.environment.installer import find_python
from autograder.environment.students import student_environment
from tests.engine.handed_in import DOUBLE, FULL, ONLY_DOUBLE, notebook, outcome, standardise_after, write_class

# No Python is fetched, and nothing at all once an environment is made.
NO_DOWNLOAD = {"UV_PYTHON_DOWNLOADS": "never"}
OFFLINE = {**NO_DOWNLOAD, "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}


def graded(place, environment, *lines, variables=NO_DOWNLOAD):
    (place.folder / "course.yml").write_text(f"environment: {environment}\nassignments:\n  scale:\n")
    handed_in = write_class(place.folder / "class", {"ana": notebook(standardise_after(*lines), DOUBLE)})
    return place.grade("scale", handed_in, env=os.environ | variables)["ana"]


def test_colabs_versions_are_the_default_and_need_no_network(two_tasks):
    versions = "assert (np.__version__, pandas.__version__, sklearn.__version__) == ('2.1.3', '2.2.3', '1.6.1')"
    assert outcome(graded(two_tasks, "", "import pandas, sklearn", versions, variables=OFFLINE)) == FULL


def test_the_instructors_libraries_are_not_the_students(two_tasks):
    result = graded(two_tasks, "Colab", "import flask", variables={"PYTHONPATH": os.pathsep.join(sys.path)})
    assert "`flask`" in result["held"]


def test_a_python_of_the_instructors_choice_is_used_as_it_is(two_tasks):
    same = f"assert np.__version__ == '{version('numpy')}'"
    assert outcome(graded(two_tasks, f"{{python: {sys.executable}}}", "import flask", same, variables=OFFLINE)) == FULL


def test_a_requirements_file_is_installed_once_and_a_change_regrades(two_tasks, tmp_path):
    cache = {"XDG_CACHE_HOME": str(tmp_path), "UV_CACHE_DIR": os.environ["XDG_CACHE_HOME"] + "/uv", **NO_DOWNLOAD}
    (two_tasks.folder / "students.txt").write_bytes("numpy==2.2.6\r\n".encode("utf-16"))
    lines = ["import tabulate", "assert np.__version__ == '2.2.6'"]
    assert "`tabulate`" in graded(two_tasks, "students.txt", *lines, variables=cache)["held"]
    more = "{requirements: students.txt, packages: [tabulate]}"
    assert outcome(graded(two_tasks, more, *lines, variables=cache)) == FULL
    assert outcome(graded(two_tasks, more, *lines, "pass", variables=cache | OFFLINE)) == FULL


def test_newer_syntax_is_held_where_the_students_python_cannot_be_had(two_tasks, tmp_path):
    cache = {"XDG_CACHE_HOME": str(tmp_path), "UV_CACHE_DIR": os.environ["XDG_CACHE_HOME"] + "/uv", **NO_DOWNLOAD}
    (two_tasks.folder / "students.txt").write_text("numpy\n")
    result = graded(two_tasks, "{python: '3.99', requirements: students.txt}", "lazy import math", variables=cache)
    assert outcome(result) == ONLY_DOUBLE and "may need Python 3.99" in result["held"]


def test_an_installed_python_of_the_students_version_is_found(two_tasks):
    if not (found := find_python((3, 13))):
        pytest.skip("needs Python 3.13")
    assert subprocess.check_output([found, "--version"], text=True).startswith("Python 3.13.")
    assert student_environment(Course.open(two_tasks.folder)).python.version[:2] == (3, 13)


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ("kaggle", "line 1: environment: write `colab`"),
        ("absent.txt", "absent.txt, which is not a file"),
        ("{python: 3.10}", "3.11 or later"),
        ("{python: course.yml}", "is not a Python that runs"),
        ("{pithon: '3.12'}", "did you mean 'python'"),
        ("broken.txt", "could not be installed"),
    ],
)
def test_a_wrong_environment_is_refused_with_its_cause(two_tasks, tmp_path, environment, words):
    (two_tasks.folder / "broken.txt").write_text("numpy===\n")
    (two_tasks.folder / "course.yml").write_text(f"environment: {environment}\nassignments:\n  scale:\n")
    variables = os.environ | OFFLINE | {"XDG_CACHE_HOME": str(tmp_path)}
    assert words in two_tasks.run("grade", "scale", "assignments", status=1, env=variables).stderr


def test_a_library_that_the_reference_needs_and_students_lack_is_no_zero(two_tasks):
    source = two_tasks.folder / "solutions/scale/notebook.py"
    source.write_text(source.read_text().replace("return x + x", "import flask; return x + x"))
    result = two_tasks.grade("scale", write_class(two_tasks.folder / "class", {"ana": notebook("double = abs")}))["ana"]
    assert result["status"] == "grader_error"
    assert "`environment`" in result["problem"] and "flask" in result["problem"]


def test_a_library_that_a_probe_needs_and_students_lack_stops_grading(two_tasks):
    with (two_tasks.folder / "solutions/scale/probes.py").open("a") as probes:
        probes.write("import flask\n")
    said = two_tasks.run("grade", "scale", "assignments", status=1).stderr
    assert "`environment`" in said and "flask" in said
