"""CPU time to collect an LMS's download, grade it again with nothing changed and export it, by class size.

    python -m benchmarks.lms_files

The students are invented. Their results are stored ready-made, so no student code runs.
"""

import contextlib
import gc
import io
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from autograder.authoring.scaffold import add_assignment
from autograder.cli.export import export
from autograder.cli.grade import grade
from autograder.gradebook.opening import open_gradebook
from autograder.gradebook.update import Update
from autograder.lms.intake import read_roster, read_submissions
from tests.lms import invented

SIZES = (100, 1000)
REPEATS = 2
FORMATS = {"gradescope": "xlsx", "classroom": "csv", "nbgrader": "csv"}


def cpu_seconds(job: Callable[[], object]) -> float:
    """The least of the runs, which leaves out imports and the first writing of the reports."""
    times = []
    for _ in range(REPEATS):
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            # A full collection costs more than the smaller jobs, and would fall in some runs only.
            gc.collect()
            gc.freeze()
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
            gc.unfreeze()
    return min(times)


def measure(system: str, size: int, folder: Path) -> list[float]:
    (folder / "course.yml").write_text("assignments: {}")
    assignment, out = add_assignment(folder, "scale"), folder / "grading"
    (folder / "course.yml").write_text(invented.COURSE)
    download, roster = invented.download(system, invented.students(size), folder)
    with open_gradebook(out, "scale", create=True) as gradebook:
        update = Update(assignment, gradebook, read_submissions(assignment, [download]))
        update.run(lambda: contextlib.nullcontext(invented.QuickPool()))
    place = {"course": folder, "out": out}
    return [
        cpu_seconds(lambda: (read_submissions(assignment, [download]), read_roster(roster))),
        cpu_seconds(partial(grade, "scale", [download], [roster], **place)),
        cpu_seconds(partial(export, folder / "up", "scale", FORMATS.get(system, system), automatic_only=True, **place)),
    ]


def main() -> None:
    print(f"CPU seconds for {SIZES[0]:,} and for {SIZES[1]:,} students, start-up left out.\n")
    print("| System | Collect | `grade` with nothing changed | `export` |\n|---|---|---|---|")
    for system in invented.SYSTEMS:
        runs = []
        for size in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                runs.append(measure(system, size, Path(folder)))
        cells = [", ".join(f"{seconds:.3f}" for seconds in step) for step in zip(*runs, strict=True)]
        print(f"| {system} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
