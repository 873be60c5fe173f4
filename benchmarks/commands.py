"""What an author, an instructor and a student wait for, besides a first `grade`."""

import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

from nbformat import NotebookNode

from benchmarks.classes import executed, write_class
from benchmarks.measuring import ROOT, autograder, header, median_seconds, row, timed
from examples.writer import Writer


def waits(writers: list[Writer], scratch: Path) -> None:
    shutil.copytree(ROOT / "solutions", scratch / "solutions")
    shutil.copy(ROOT / "course.yml", scratch)
    header("Assignment", "`build`", "`prove`", "Regrade of 30", "Slowest self-check", "Whole notebook")
    for writer in writers:
        place = [writer.name, "--course", scratch]
        build, prove = (timed(autograder, name, *place)[0] for name in ("build", "prove"))
        write_class(writer, 30, scratch / writer.name)
        autograder("grade", *place, scratch / writer.name)
        with min((scratch / "solutions" / writer.name).glob("test_*.py")).open("a") as checks:
            checks.write("# Corrected.\n")
        regrade = timed(autograder, "grade", *place)[0]
        cells = [cell for cell in executed(writer).cells if cell.cell_type == "code"]
        slowest = max(cell_seconds(cell) for cell in cells if "with self_check(" in cell.source)
        times = [f"{each:.1f} s" for each in (build, prove, regrade)]
        row(f"`{writer.name}`", *times, f"{slowest:.2f} s", f"{sum(map(cell_seconds, cells)):.1f} s")
    importing = median_seconds(subprocess.check_call, [sys.executable, "-c", "import sklearn"])
    helping = median_seconds(autograder, "--help")
    print(f"\n`--help` takes {helping:.2f} s, {helping / importing:.2f} times the import of scikit-learn.")


def cell_seconds(cell: NotebookNode) -> float:
    began, ended = (datetime.fromisoformat(cell.metadata.execution[f"iopub.status.{at}"]) for at in ("busy", "idle"))
    return (ended - began).total_seconds()
