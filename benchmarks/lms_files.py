"""CPU time to collect an LMS's download, grade it again with nothing changed and export it, by class size.

    python -m benchmarks.lms_files

The students are invented. Their results are stored ready-made, so no student code runs.
"""

import contextlib
import io
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from autograder.authoring.scaffold import add_assignment
from autograder.cli.export import export
from autograder.cli.grade import grade
from autograder.gradebook.store import open_gradebook
from autograder.gradebook.update import Update
from autograder.lms.intake import read_roster, read_submissions
from tests.lms import invented

SIZES = (120, 1200)
REPEATS = 3
FORMATS = {"gradescope": "xlsx", "classroom": "csv", "nbgrader": "csv"}


def cpu_seconds(job: Callable[[], object]) -> float:
    """The least of a few runs, so that imports are left out."""
    times = []
    for _ in range(REPEATS):
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
    return min(times)


def measure(system: str, size: int, folder: Path) -> dict[str, float]:
    (folder / "course.yml").write_text("assignments: {}")
    assignment, out = add_assignment(folder, "scale"), folder / "grading"
    (folder / "course.yml").write_text(invented.COURSE)
    download, roster = invented.download(system, invented.students(size), folder)
    with open_gradebook(out, "scale", create=True) as gradebook:
        gradebook.db.execute("PRAGMA synchronous = OFF")
        update = Update(assignment, gradebook)
        update.run(read_submissions(assignment, [download]), lambda: contextlib.nullcontext(invented.QuickPool()))
    place = {"course": folder, "out": out}
    jobs = {
        "collect": lambda: (read_submissions(assignment, [download]), read_roster(roster)),
        "rerun": partial(grade, "scale", [download], [roster], **place),
        "export": partial(export, folder / "up", "scale", FORMATS.get(system, system), automatic_only=True, **place),
    }
    return {step: cpu_seconds(job) for step, job in jobs.items()}


def main() -> None:
    print(f"{'system':12}{'step':9}" + "".join(f"{size:>8}" for size in SIZES) + "   ratio")
    for system in invented.SYSTEMS:
        runs = []
        for size in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                runs.append(measure(system, size, Path(folder)))
        for step in runs[0]:
            seconds = "".join(f"{run[step]:7.3f}s" for run in runs)
            print(f"{system:12}{step:9}{seconds}{runs[-1][step] / runs[0][step]:8.1f}", flush=True)


if __name__ == "__main__":
    main()
