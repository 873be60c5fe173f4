"""What has to hold for every assignment of this course."""

import inspect
import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.authoring.catalogues import untranslated
from autograder.authoring.handout import load_handout
from autograder.authoring.release import as_text, release
from autograder.authoring.source import read_source
from autograder.course import Course
from solutions.shared.data import lecture_sine

ROOT = Path(__file__).parents[2]
NAMES = list(Course.open(ROOT).settings.assignments)


def assignment_in(language, name):
    course = Course.open(ROOT)
    return Course(course.folder, course.settings.model_copy(update={"language": language})).assignment(name)


def private_lines(assignment):
    """The lines of references and checks that are long enough to give something away."""
    answers = [cell.model_answer for cell in read_source(assignment.source)]
    checks = [path.read_text() for path in assignment.private_files("*.py") if path != assignment.source]
    lines = {line.strip() for text in answers + checks for line in text.splitlines()}
    # The checks and the notebooks both make the lecture's data, which are public.
    lines -= {line.strip() for line in inspect.getsource(lecture_sine).splitlines()}
    return {line for line in lines if len(line) >= 36 and not line.startswith(("import ", "from ", "def ", '"', "_("))}


def printed(notebook, folder):
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    return "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", []))


@pytest.mark.parametrize("name", NAMES)
def test_the_committed_notebook_is_current_and_valid(name):
    assignment = Course.open(ROOT).assignment(name)
    assert assignment.released.read_text() == as_text(release(assignment)), "run `autograder build`"
    nbformat.validate(nbformat.read(assignment.released, 4))
    assert load_handout(assignment).max_score == 100


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", NAMES)
def test_no_private_line_is_released(name, language):
    assignment = assignment_in(language, name)
    released = "\n".join(cell.source for cell in release(assignment).cells)
    assert len(lines := private_lines(assignment)) > 100
    assert not [line for line in lines if line in released]


@pytest.mark.parametrize("name", NAMES)
def test_a_spanish_notebook_is_graded_in_spanish_with_no_private_line(name, course):
    (course.folder / "course.yml").write_text(f"language: es\nassignments:\n  {name}:\n")
    (course.folder / "solutions").rename(course.folder / "unused")
    (course.folder / "solutions").symlink_to(ROOT / "solutions")
    assignment = assignment_in("es", name)
    for student, solved in [("blank", False), ("solved", True)]:
        (course.folder / f"{student}.ipynb").write_text(as_text(release(assignment, solved)))
    results = course.grade(name, "blank.ipynb", "solved.ipynb")
    assert (results["blank"]["score"], results["blank"]["pending"]) == (0, 0)
    assert results["solved"]["score"] + results["solved"]["pending"] == 100
    assert "sigue abierta" in json.dumps(results["blank"], ensure_ascii=False)
    report = (course.folder / f"grading/{name}/reports/solved.html").read_text()
    assert '<html lang="es">' in report and "<svg" in report
    # The solved notebook's own written answers are the model answers.
    report = re.sub(r"(?s)<blockquote.*?</blockquote>", "", report)
    assert not [line for line in private_lines(assignment) if line in report]


@pytest.mark.parametrize(
    "folder", ["autograder", "autograder/sample", "solutions/shared", *(f"solutions/{n}" for n in NAMES)]
)
def test_every_text_is_translated(folder):
    assert untranslated(ROOT / folder, "es") == [], f"run `autograder translate es {folder}`"


def test_the_checks_are_proved_on_one_seed(boosting_course):
    assert boosting_course.run("prove").stdout.count("1/1 blank at zero") == len(NAMES)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_checks_are_proved_on_twenty_seeds(boosting_course, name):
    assert "1/1 blank at zero" in boosting_course.run("prove", name, "--seeds", 20, "--first-seed", 1).stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_blank_notebook_runs_and_says_what_is_open(name, tmp_path):
    assignment = assignment_in("en", name)
    output = printed(release(assignment), tmp_path)
    for task in load_handout(assignment).names:
        assert f"Task '{task}' is still open" in output
        assert f"Task '{task}' has not passed its self-check." in output


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_solved_notebook_runs_in_spanish_and_passes_its_self_checks(name, tmp_path):
    notebook = release(assignment_in("es", name), solved=True)
    for cell in notebook.cells:
        cell.source = cell.source.replace('student_id = ""', "student_id = 1017234567")
    output = printed(notebook, tmp_path)
    assert "✗" not in output and "✓ Tu identificación está escrita" in output
    assert not list(tmp_path.iterdir())
