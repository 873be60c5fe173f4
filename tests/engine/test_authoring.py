"""The author's commands, and what they say of a faulty assignment."""

import json
import subprocess
import sys

import pytest

from autograder.authoring.localise import localise_code


def edit(course, name, old, new):
    path = course.folder / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_new_assignment_is_proved_and_passes_under_plain_pytest(course):
    assert "2/2 mistakes caught, with no wrong hint; 2 named" in course.run("prove").stdout
    command = [sys.executable, "-m", "pytest", "-q", "solutions/scale"]
    assert "2 passed" in subprocess.run(command, cwd=course.folder, capture_output=True, text=True).stdout
    blank = subprocess.run([*command, "--submission=assignments/scale.ipynb"], cwd=course.folder, capture_output=True)
    assert b"still open" in blank.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "objection"),
    [
        ("mistakes.yml", "ddof=1", "ddof=0", "mistake sample_deviation, on 1 of 1 seeds; seed 0: loses no marks"),
        ("mistakes.yml", "ddof=1", "ddof=2", "gets no hint"),
        ("mistakes.yml", "X.mean()) / X.std()", "X.mean(0)) / X.std(0, ddof=1)", "gets the hint of sample_deviation"),
        ("variants.yml", "np.sqrt", "np.abs", "variant from_variance"),
        (
            "notebook.py",
            "X.mean(axis=0)) / X.std(axis=0)",
            "X.mean(axis=0)) / X.std(axis=0) + 1",
            "solution standardise",
        ),
        ("test_standardise.py", "@pytest.mark.check(weight=3)", "def test_free():\n    pass\n", "blank blank"),
    ],
)
def test_prove_objects(course, file, old, new, objection):
    edit(course, f"solutions/scale/{file}", old, new)
    assert objection in course.run("prove", status=1).stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("    # END SOLUTION", "    # end solution", "must pair up"),
        ("points=8", "pionts=8", "did you mean 'points'"),
        (" points=8", "", "needs a title and points"),
        ('question="test_data"', 'question="standardise"', "used twice"),
        ("def standardise(X):", "def standardise(X)", "cell 4"),
    ],
)
def test_a_faulty_source_releases_nothing(course, old, new, cause):
    released = (course.folder / "assignments/scale.ipynb").read_text()
    edit(course, "solutions/scale/notebook.py", old, new)
    assert cause in course.run("build", status=1).stderr
    assert (course.folder / "assignments/scale.ipynb").read_text() == released


def test_a_probe_cannot_take_private_code_with_it(course):
    edit(
        course,
        "solutions/scale/probes.py",
        "import numpy",
        "from solutions.scale.test_standardise import X\nimport numpy",
    )
    assert "cannot import solutions.scale.test_standardise" in course.run("prove", status=1).stderr


def test_changed_points_count_without_a_new_build(course):
    edit(course, "solutions/scale/notebook.py", "points=8", "points=18")
    result = course.grade("scale", "solutions/scale/notebook.py")["notebook"]
    assert (result["score"], result["max_score"]) == (18, 20)


def test_new_keeps_what_is_there(course):
    (course.folder / "course.yml").write_text("# Mine\ntitle: 'Año'\nassignments:\n  scale:\n")
    course.run("new", "second")
    assert (course.folder / "course.yml").read_text() == "# Mine\ntitle: 'Año'\nassignments:\n  scale:\n  second:\n"
    assert "already exists" in course.run("new", "scale", status=1).stderr
    assert "lower-case" in course.run("new", "../up", status=1).stderr


def test_init_starts_a_course_and_overwrites_none(course):
    course.run("init", "term")
    built = json.loads((course.folder / "term/assignments/stacking.ipynb").read_text())
    assert built["metadata"]["autograder"]["assignment"] == "stacking"
    assert "already holds" in course.run("init", "term", status=1).stderr


def test_only_words_are_translated():
    source = (
        'def f(año):\n    """One.\n\n    Two.\n    """\n    return "año", _("say \\"hi\\"")  # why\nx = ""  # @param'
    )
    assert localise_code(source, str.upper) == (
        'def f(año):\n    """ONE.\n\n    TWO.\n    """\n    return "año", "SAY \\"HI\\""  # WHY\nx = ""  # @param'
    )


def test_help_imports_nothing_heavy():
    code = "import sys, autograder.cli; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pydantic", "pytest", "jinja2", "flask"} & set(imported)
