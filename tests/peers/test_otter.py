import json
import zipfile

import pytest

from benchmarks.peer_runs import otter_scores, run_tool


@pytest.mark.slow
def test_check_and_run(course, writer, rewrite, secrets, tmp_path):
    rewrite("test_standardise.py", "weight=1,", "weight=1, hidden=True,")
    course.run("build", "--for", "otter", "--to", tmp_path / "otter")
    student, package = tmp_path / "otter/student/scale", tmp_path / "otter/private/scale-otter.zip"
    handed_out = "".join(path.read_text() for path in student.rglob("*.*"))
    sheets = {"right": writer.solution, **writer.edited("mistake", 1)}
    right, wrong = writer.write(student / "scale.ipynb", sheets, tmp_path / "home").values()

    assert "All tests passed!" in run_tool("otter", "check", right, cwd=student).stdout
    assert "has not passed its self-check" in run_tool("otter", "check", wrong, cwd=student).stdout

    run_tool("otter", "run", wrong, "--autograder", package, cwd=tmp_path)
    results = (tmp_path / "results.json").read_text()
    at_once, later = json.loads(results)["tests"]
    assert "You standardised the table as a whole" in at_once["output"]
    assert "X itself" not in at_once["output"]
    assert (later["score"], later["max_score"], later["visibility"]) == (0, 8, "after_published")
    assert "X itself" in later["output"]
    with zipfile.ZipFile(package) as archive:
        assert not [secret for secret in secrets(archive.read("private/kit.json")) if secret in handed_out + results]
        assert "private/solutions/scale/notebook.py" not in archive.namelist()
        assert b"pydantic==" in archive.read("environment.yml")


@pytest.mark.slow
def test_a_missing_library_leaves_no_grade(course, writer, tmp_path, capfd):
    course.run("build", "--for", "otter", "--to", tmp_path)
    sheets = {"ana": {"standardise": "def standardise(X):\n    import cvxopt"}}
    notebooks = writer.write(tmp_path / "student/scale/scale.ipynb", sheets, tmp_path / "home")
    assert otter_scores(tmp_path / "private/scale-otter.zip", notebooks) == {"ana": None}
    assert "The code uses cvxopt" in capfd.readouterr().err
