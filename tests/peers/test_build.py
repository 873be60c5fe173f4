import json
import sys
import zipfile

import pytest

from autograder.course import Course
from autograder.environment.students import requirements_file
from autograder.errors import UserError
from autograder.extras import require
from autograder.gradebook.opening import open_gradebook
from tests.gradebooks import sql


@pytest.mark.slow
def test_building_again_keeps_the_seed_and_their_files(course, rewrite, tmp_path):
    (tmp_path / "nbgrader_config.py").write_text("# theirs\n")
    (old := course.folder / "solutions/scale/old.txt").touch()
    course.run("build", "--for", "nbgrader", "--to", tmp_path)
    old.unlink()
    rewrite("notebook.py", "points=8", "points=18")
    assert "kept as" not in course.run("build", "--for", "nbgrader", "--to", tmp_path).stderr
    kit = json.loads((tmp_path / "private/scale/kit.json").read_text())
    with open_gradebook(course.folder / "grading", "scale") as gradebook:
        assert kit["seed"] == gradebook.seed("nbgrader") != gradebook.seed()
    assert kit["handout"]["tasks"]["standardise"]["points"] == 18
    assert (tmp_path / "nbgrader_config.py").read_text() == "# theirs\n"
    assert (tmp_path / "private").stat().st_mode & 0o077 == 0
    checks = {path.name for path in (tmp_path / "private/scale/solutions/scale").iterdir()}
    assert checks == {"__init__.py", "es.po", "probes.py", "test_standardise.py"}


@pytest.mark.parametrize(
    ("peer", "file"),
    [
        ("nbgrader", "source/scale/scale.ipynb"),
        ("nbgrader", "private/scale/mine.txt"),
        ("gradescope", "private/scale-gradescope.zip"),
        pytest.param("otter", "student/scale/tests/standardise.py", marks=pytest.mark.slow),
        pytest.param("otter", "student/scale/tests/mine.py", marks=pytest.mark.slow),
    ],
)
def test_building_again_loses_no_edit(course, peer, file):
    course.run("build", "--for", peer, "--to", "made")
    (course.folder / "made" / file).write_text("# my own")
    course.run("build", "--for", peer, "--to", "made")
    assert [path for path in course.folder.rglob("*") if path.is_file() and path.read_bytes() == b"# my own"]


def test_a_package_has_a_seed_of_its_own_until_it_is_replaced(course):
    def built(peer):
        said = course.run("build", "--for", peer, "--to", "made").stdout
        if peer == "nbgrader":
            return json.loads((course.folder / "made/private/scale/kit.json").read_text())["seed"], said
        with zipfile.ZipFile(course.folder / "made/private/scale-gradescope.zip") as archive:
            return json.loads(archive.read("private/kit.json"))["seed"], said

    with open_gradebook(course.folder / "grading", "scale", create=True) as gradebook:
        # As release 0.2.0 stored it.
        sql(gradebook.folder, "INSERT INTO seeds VALUES ('scale', 100)")
    first, said = built("nbgrader")
    assert "autograder reseed scale" in said
    assert built("nbgrader")[0] == first
    assert len({100, first, built("gradescope")[0]}) == 3
    assert "build scale --for nbgrader" in course.run("reseed", "scale").stdout
    second, said = built("nbgrader")
    assert second != first and "reseed" not in said


@pytest.mark.parametrize(
    ("environment", "library"), [("needs.txt", "seaborn==0.13.2\n"), (f"{{python: {sys.executable}}}", "\nnumpy==")]
)
def test_a_package_has_the_assignments_limits_and_the_students_environment(course, environment, library):
    (course.folder / "needs.txt").write_text("seaborn==0.13.2\n")
    settings = f"environment: {environment}\nassignments: {{scale: {{limits: {{submission_seconds: 777}}}}}}"
    (course.folder / "course.yml").write_text(settings)
    course.run("build", "--for", "nbgrader", "--to", "made")
    packed = Course.open(course.folder / "made/private/scale")
    assert packed.settings.limits.submission_seconds == 777 and packed.settings.environment.python_version
    assert library in requirements_file(packed).read_text()
    assert "777" in (course.folder / "made/nbgrader_config.py").read_text()


def test_their_assignment_of_the_same_name_is_not_replaced(course, tmp_path):
    (theirs := tmp_path / "source/scale/scale.ipynb").parent.mkdir(parents=True)
    theirs.write_text("{}")
    assert "did not write it" in course.run("build", "--for", "nbgrader", "--to", tmp_path, status=1).stderr
    assert theirs.read_text() == "{}"


@pytest.mark.parametrize("options", ["--for otter", "--to there", "--for otter --to assignments/otter"])
def test_wrong_calls(course, options):
    course.run("build", *options.split(), status=2)
    assert not (course.folder / "grading").exists()


def test_checks_that_fail_the_reference_are_not_packaged(course, rewrite, tmp_path):
    rewrite("notebook.py", "X.std(axis=0)", "X.var(axis=0)")
    done = course.run("build", "--for", "gradescope", "--to", tmp_path / "made", status=1)
    assert "The reference solution fails standardise/columns_are_standardised" in done.stderr
    assert not (tmp_path / "made").exists()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "otter", None)
    with pytest.raises(UserError, match=r"pip install '\.\[otter\]'"):
        require("otter")
