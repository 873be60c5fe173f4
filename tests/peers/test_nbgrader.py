import csv

import pytest

from autograder.authoring.handout import load_handout
from autograder.errors import UserError
from autograder.peers.nbgrader_grades import write_grades
from autograder.result import Result, TaskResult
from benchmarks.peer_runs import nbgrader_scores, release_in_nbgrader, run_tool


@pytest.fixture
def theirs(tmp_path):
    return tmp_path / "their course"


def exported(folder):
    run_tool("nbgrader", "export", cwd=folder)
    with (folder / "grades.csv").open() as file:
        return {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in csv.DictReader(file)}


@pytest.mark.slow
def test_from_release_to_export(course, writer, theirs, secrets, tmp_path):
    course.run("build", "--for", "nbgrader", "--to", theirs)
    released = release_in_nbgrader(theirs, "scale")
    # This one prints what it is given, and moves to another folder.
    wrong = writer.noisy["standardise"].replace("X.std(axis=0)", "X.std(0, ddof=1)").replace("[1:]", "")
    sheets = {"ana": writer.solution, "bea": {"standardise": f"{wrong}\nos.chdir('/')"}}
    notebooks = writer.write(released, sheets, tmp_path / "home")

    validation = run_tool("nbgrader", "validate", *notebooks.values(), cwd=tmp_path / "home").stdout
    assert validation.count("Success! Your notebook passes all the tests.") == 1
    assert "AssertionError: Task 'standardise' has not passed" in validation

    assert nbgrader_scores(theirs, "scale", notebooks) == {"ana": {"standardise": 8}, "bea": {"standardise": 0}}
    run_tool("nbgrader", "generate_feedback", "scale", cwd=theirs)
    assert "Your deviation divides by N - 1" in (theirs / "feedback/bea/scale/scale.html").read_text()
    assert list(released.parent.iterdir()) == [released]
    graded = (theirs / "autograded/bea/scale/scale.ipynb").read_text()
    assert graded.count("seen (array") == 1, "only the self-check's input is printed"
    shown = released.read_text() + graded + (theirs / "feedback/bea/scale/scale.html").read_text()
    assert not [secret for secret in secrets((theirs / "private/scale/kit.json").read_text()) if secret in shown]
    assert exported(theirs) == {"ana": (8, 10), "bea": (0, 10)}

    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{theirs}/gradebook.db") as gradebook:
        assert gradebook.find_grade("test_data", "scale", "scale", "ana").needs_manual_grade
    ours = course.grade("scale", tmp_path / "home", "--jobs", 1)
    assert ours["ana"]["notes"] == []
    write_grades(theirs / "gradebook.db", load_handout(writer.assignment), [result("bea", 6, 1.5)])
    assert exported(theirs) == {"ana": (8, 10), "bea": (7.5, 10)}


@pytest.mark.slow
def test_a_faulty_check_leaves_no_grade(course, writer, rewrite, theirs, tmp_path, capfd):
    rewrite(
        "test_standardise.py", "    centred =", "    {(12, 3): 1}[result.shape if result.any() else 0]\n    centred ="
    )
    course.run("build", "--for", "nbgrader", "--to", theirs)
    sheets = {"ana": {"standardise": "def standardise(X):\n    return 0 * X"}, "bea": writer.solution}
    notebooks = writer.write(release_in_nbgrader(theirs, "scale"), sheets, tmp_path / "home")
    assert nbgrader_scores(theirs, "scale", notebooks) == {"ana": None, "bea": {"standardise": 8}}
    assert "The grader is at fault, not the student: KeyError(0)" in capfd.readouterr().err


def result(students, score, mark=None):
    question = TaskResult(title="", score=mark or 0, max_score=2, pending=0 if mark else 2, comment="Good" * bool(mark))
    tasks = {"standardise": TaskResult(title="", score=score, max_score=8), "test_data": question}
    return Result(assignment="scale", students=students.split(), status="graded", max_score=10, tasks=tasks)


@pytest.mark.slow
def test_grades_go_into_the_gradebook(writer, tmp_path):
    from nbgrader.api import Gradebook

    path, handout = tmp_path / "gradebook.db", load_handout(writer.assignment)
    ungraded = [
        Result(assignment="scale", students=[status], status=status, max_score=10)
        for status in ("unreadable", "missing")
    ]
    write_grades(path, handout, [result("ana bea", 6, 1.5), result("eva", 8), result("leo", 8), *ungraded])
    with Gradebook(f"sqlite:///{path}") as gradebook:
        gradebook.find_grade("test_data", "scale", "scale", "eva").manual_score = 2
        gradebook.db.commit()
    write_grades(path, handout, [result("eva", 2)])
    with Gradebook(f"sqlite:///{path}") as gradebook:
        found = {s.student.id: (s.score, s.needs_manual_grade) for s in gradebook.assignment_submissions("scale")}
        assert gradebook.find_comment("test_data", "scale", "scale", "bea").comment == "Good"
        assert gradebook.find_grade("standardise", "scale", "scale", "unreadable").auto_score is None
    assert found == {
        "ana": (7.5, False),
        "bea": (7.5, False),
        "eva": (4, False),
        "leo": (8, True),
        "unreadable": (0, True),
    }

    handout.tasks["standardise"].points = 80
    with pytest.raises(UserError, match="other tasks or points"):
        write_grades(path, handout, [result("eva", 80)])


@pytest.mark.slow
def test_another_file_is_not_taken_for_the_gradebook(writer, tmp_path):
    (path := tmp_path / "grades.csv").write_text("student,score\n" * 20)
    with pytest.raises(UserError, match="not a database"):
        write_grades(path, load_handout(writer.assignment), [])
    assert path.read_text() == "student,score\n" * 20
