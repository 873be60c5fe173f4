import csv

import pytest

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
    export(course, theirs / "gradebook.db")
    with Gradebook(f"sqlite:///{theirs}/gradebook.db") as gradebook:
        assert gradebook.find_grade("test_data", "scale", "scale", "ana").auto_score == 0, "the field is empty"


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


def export(course, database, status=0):
    return course.run("export", "scale", "--format", "nbgrader", "--to", database, status=status).stderr


@pytest.mark.slow
def test_from_their_submitted_tree_to_their_gradebook(course, writer, rewrite, tmp_path):
    from nbgrader.api import Gradebook

    policy = "timezone: UTC\nlate: {percent_per_day: 10}\nassignments: {scale: {due: 2027-03-09 23:59}}\n"
    (course.folder / "course.yml").write_text(policy)
    answered = {"standardise": writer.solution["standardise"] + "\nanswer_test_data = 'The training data'"}
    paired = {"standardise": writer.solution["standardise"] + "\nstudent_id = 'ana'\npartner_id = 'bea'"}
    sheets = {"ana": paired, "eva": answered, "leo": answered, "late": writer.solution, "damaged": {}}
    notebooks = writer.write(writer.assignment.released, sheets, tmp_path / "home")
    notebooks["damaged"].write_text("{")
    for student, notebook in notebooks.items():
        (folder := tmp_path / "submitted" / student / "scale").mkdir(parents=True)
        notebook.rename(folder / "scale.ipynb")
        (folder / "timestamp.txt").write_text(f"2027-03-{10 if student == 'late' else 9:02} 12:00:00.000000 UTC")
    (roster := tmp_path / "roster.csv").write_text("id\nana\nbea\neva\nleo\nlate\ndamaged\nabsent\n")
    course.grade("scale", tmp_path / "submitted", "--roster", roster, "--jobs", 1)

    export(course, path := tmp_path / "gradebook.db")
    with Gradebook(f"sqlite:///{path}") as gradebook:
        gradebook.find_grade("test_data", "scale", "scale", "eva").manual_score = 1.5
        gradebook.db.commit()
    export(course, path)
    with Gradebook(f"sqlite:///{path}") as gradebook:
        waiting = {each.student.id for each in gradebook.assignment_submissions("scale") if each.needs_manual_grade}
        assert gradebook.find_grade("standardise", "scale", "scale", "damaged").auto_score is None
    assert waiting == {"leo", "damaged"}
    scores = {student: score for student, (score, _points) in exported(tmp_path).items()}
    assert scores == {"ana": 8, "bea": 8, "eva": 9.5, "leo": 8, "late": 7, "damaged": 0}

    (other := tmp_path / "notes").write_text("mine")
    assert "another kind of file" in export(course, other, status=1)
    assert other.read_text() == "mine"
    rewrite("notebook.py", "points=8", "points=80")
    assert "points changed after grading" in export(course, path, status=1)
    course.grade("scale", "--jobs", 1)
    assert "other tasks or points" in export(course, path, status=1)
