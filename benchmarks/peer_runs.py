"""Grading a set of notebooks with the real nbgrader and the real Otter, from what `autograder build --for` wrote.

Both take notebooks by student id, and return each student's score for each code task, or None where the tool gave none.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.gradebook.opening import open_gradebook
from autograder.sandbox.launcher import ONE_THREAD

Scores = dict[str, dict[str, float] | None]

# As `otter.api.grade_submission` does, but keeping results.json, and going on after a failure.
_OTTER_BATCH = """
import sys, traceback
from otter.run import main
for notebook, output in zip(sys.argv[2::2], sys.argv[3::2]):
    try:
        main(notebook, autograder=sys.argv[1], output_dir=output, no_logo=True)
    except Exception:
        traceback.print_exc()
"""


def _environment() -> dict[str, str]:
    """The peers get what `grade` gives itself: no idle BLAS threads spinning on their CPU time."""
    return {**os.environ, **ONE_THREAD}


def run_tool(tool: str, *arguments: object, cwd: Path, check: bool = True) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", tool, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=_environment(), capture_output=True, text=True)
    if check and done.returncode:
        raise RuntimeError(f"{tool} failed:\n{done.stdout}{done.stderr}")
    return done


def share_one_seed(out: Path, assignment: str, seed: int | None = None) -> None:
    """Before the packages are built. Each would get a seed of its own, and scores compare only on the same inputs."""
    with open_gradebook(out, assignment, create=True) as gradebook:
        for package in ("", "nbgrader", "otter"):
            gradebook.set_seed(gradebook.seed() if seed is None else seed, package)


def release_in_nbgrader(course: Path, assignment: str) -> Path:
    """The notebook that nbgrader hands out. Its submissions have to be made from this one."""
    run_tool("nbgrader", "generate_assignment", assignment, "--force", cwd=course)
    return course / "release" / assignment / f"{assignment}.ipynb"


def nbgrader_scores(course: Path, assignment: str, notebooks: Mapping[str, Path], processes: int = 1) -> Scores:
    """One `nbgrader autograde` for each process, so that its start-up is paid once for a share of the class."""

    def grade(share: int) -> None:
        submitted = f"submitted_{share}" if share else "submitted"
        for student in list(notebooks)[share::processes]:
            (folder := course / submitted / student / assignment).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(notebooks[student], folder / f"{assignment}.ipynb")
        option = f"--CourseDirectory.submitted_directory={submitted}"
        done = run_tool("nbgrader", "autograde", assignment, "--force", option, cwd=course, check=False)
        sys.stderr.write(done.stderr if done.returncode else "")

    with ThreadPoolExecutor(processes) as pool:
        list(pool.map(grade, range(min(processes, len(notebooks)))))
    return _read_nbgrader(course, assignment, notebooks)


def _read_nbgrader(course: Path, assignment: str, notebooks: Mapping[str, Path]) -> Scores:
    query = """
        SELECT student_id, base_cell.name, auto_score FROM grade
        JOIN base_cell ON base_cell.id = grade.cell_id
        JOIN submitted_notebook ON submitted_notebook.id = grade.notebook_id
        JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
        JOIN assignment ON assignment.id = submitted_assignment.assignment_id
        WHERE assignment.name = ? AND auto_score IS NOT NULL"""
    found: dict[str, dict[str, float]] = {}
    # Importing nbgrader's API to read them would add seconds to its time.
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        for student, task, score in database.execute(query, (assignment,)):
            found.setdefault(student, {})[task] = score
    return {student: found.get(student) for student in notebooks}


def otter_scores(autograder_zip: Path, notebooks: Mapping[str, Path], processes: int = 1) -> Scores:
    """Otter's API, which is its fastest way without Docker: each process imports it once."""
    with TemporaryDirectory() as scratch:
        outputs = {student: Path(scratch, str(number)) for number, student in enumerate(notebooks)}

        def grade(share: int) -> None:
            command: list[str | Path] = [sys.executable, "-c", _OTTER_BATCH, autograder_zip.resolve()]
            for student in list(notebooks)[share::processes]:
                outputs[student].mkdir()
                command += [notebooks[student].resolve(), outputs[student]]
            subprocess.run(command, cwd=scratch, env=_environment(), stdout=subprocess.DEVNULL, check=True)

        with ThreadPoolExecutor(processes) as pool:
            list(pool.map(grade, range(min(processes, len(notebooks)))))
        return {student: _read_otter(output / "results.json") for student, output in outputs.items()}


def _read_otter(path: Path) -> dict[str, float] | None:
    tests = json.loads(path.read_bytes())["tests"] if path.exists() else []
    return {test["name"]: test["score"] for test in tests if "score" in test} or None
