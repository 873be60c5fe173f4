"""`grade`, the real nbgrader and the real Otter give each task of each submission the same score."""

from pathlib import Path

import pytest

from autograder.course import Course
from benchmarks.peer_runs import nbgrader_scores, otter_scores, release_in_nbgrader, share_one_seed

ASSIGNMENTS = list(Course.open(Path(__file__).parents[2]).settings.assignments)


def scores_everywhere(place, writer, sheets, scratch, processes=1):
    name, out = writer.name, ("--out", scratch / "grading")
    share_one_seed(scratch / "grading", name, place.seed)
    for peer in ("nbgrader", "otter"):
        place.run("build", name, "--for", peer, "--to", scratch / peer, *out)
    for_nbgrader = writer.write(release_in_nbgrader(scratch / "nbgrader", name), sheets, scratch / "handed_in")
    for_otter = writer.write(scratch / "otter/student" / name / f"{name}.ipynb", sheets, scratch / "uploaded")
    results = place.grade(name, scratch / "handed_in", "--jobs", processes, *out)
    ours = {
        student: {task: result["tasks"][task]["score"] for task in writer.solution}
        for student, result in results.items()
    }
    expected = {student: pytest.approx(scores, abs=1e-4) for student, scores in ours.items()}
    assert nbgrader_scores(scratch / "nbgrader", name, for_nbgrader, processes) == expected
    assert otter_scores(scratch / "otter/private" / f"{name}-otter.zip", for_otter, processes) == expected
    full = {task: cell.heading.points for task, cell in writer.cells.items()}
    assert ours["noisy"] == full
    return ours, full


def test_partial_credit_and_noise(course, writer, tmp_path):
    in_place = {"standardise": "def standardise(X):\n    X -= X.mean(axis=0)\n    return X / X.std(axis=0)"}
    ours, _full = scores_everywhere(course, writer, {"noisy": writer.noisy, "in_place": in_place}, tmp_path)
    assert ours["in_place"] == {"standardise": 6}


@pytest.mark.slow
def test_unusual_submissions(course, writer, tmp_path):
    (course.folder / "course.yml").write_text("language: es\nlimits: {call_seconds: 1}\nassignments: {scale: }\n")
    right = writer.solution["standardise"]
    codes = {
        "returns_nothing": "def standardise(X):\n    pass",
        "returns_text": "def standardise(X):\n    return 'done'",
        "returns_nan": "def standardise(X):\n    return X * np.nan",
        "misspelt": right.replace("X.mean", "x.mean"),
        "syntax_error": right.replace("(X):", "(X)"),
        "exits": "def standardise(X):\n    if len(X) > 2:\n        raise SystemExit\n    return X",
        "endless": "def standardise(X):\n    while len(X) > 2:\n        pass\n    return X",
        "defined_twice": f"def standardise(X):\n    return X\n{right}",
        "returns_lists": "def standardise(X):\n    return ((X - X.mean(0)) / X.std(0)).tolist()",
    }
    sheets = {student: {"standardise": code} for student, code in codes.items()}
    sheets |= {"blank": {}, "noisy": writer.noisy, **writer.edited("mistake", 1)}
    ours, full = scores_everywhere(course, writer, sheets, tmp_path, processes=2)
    assert {student for student in ours if ours[student] == full} == {"noisy", "defined_twice", "returns_lists"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_assignment(boosting_course, writer_for, name, tmp_path):
    writer = writer_for(boosting_course.folder, name)
    wrong, unusual = writer.edited("mistake", 7), writer.edited("variant", 2)
    sheets = {"solution": writer.solution, "blank": {}, "noisy": writer.noisy, **wrong, **unusual}
    ours, full = scores_everywhere(boosting_course, writer, sheets, tmp_path, processes=2)
    assert {student for student in ours if ours[student] == full} == {"solution", "noisy", *unusual}
    assert not any(ours["blank"].values())
