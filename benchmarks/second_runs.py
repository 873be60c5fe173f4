"""What the full run costs a class that does not need it, beside release 0.2.0, which had none."""

import io
import json
import os
import shutil
import subprocess
import tarfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, repeat
from pathlib import Path
from statistics import median

import nbformat

from autograder.environment.students import student_environment
from autograder.grading.pool import all_cores
from benchmarks.classes import write_class
from benchmarks.measuring import ROOT, command, header, row, timed
from examples.writer import Writer, filled
from tests.habits.differential import run_in_kernel
from tests.habits.draft import Draft

RELEASE = "bc41fb0"
SIZE, WRONG_STYLES, TURNS = 120, 12, 3


def classes(writers: list[Writer], scratch: Path) -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(release := scratch / "release", filter="data")
    header("Assignment", "Class", "0.2.0", "Now", "Ratio", "Full runs", "Held")
    for writer in writers:
        folders = {
            course: (scratch / course.name / writer.name, course / "assignments" / f"{writer.name}.ipynb")
            for course in (release, ROOT)
        }
        for folder, released in folders.values():
            write_class(writer, SIZE, folder, released)
        for kind in ("clean", "half wrong"):
            if kind == "half wrong":
                _make_half_wrong(writer, [folder for folder, _ in folders.values()])
            times: dict[Path, list[float]] = {course: [] for course in folders}
            for _turn in range(TURNS):
                for course, (folder, _) in folders.items():
                    seconds, results = timed(_grade, course, writer.name, folder, scratch / "out")
                    times[course].append(seconds)
            then, now = (median(times[course]) for course in (release, ROOT))
            full_runs = sum(any("run in full" in note for note in result["notes"]) for result in results)
            held = sum(bool(result["held"]) for result in results)
            row(f"`{writer.name}`", kind, f"{then:.1f} s", f"{now:.1f} s", f"{now / then:.2f}", full_runs, held)


def _make_half_wrong(writer: Writer, folders: list[Path]) -> None:
    """Every other student errs in every task, and their self-checks' outputs are those of a real kernel."""
    sheets = list(writer.edited("mistake", WRONG_STYLES).values())
    template = nbformat.read(writer.assignment.released, 4)
    template.cells = [cell for cell in template.cells if not cell.source.startswith("with experiment")]
    with ProcessPoolExecutor(all_cores()) as pool:
        python = student_environment(writer.assignment.course).python.path
        ran = list(pool.map(run_in_kernel, [Draft(filled(template, sheet)) for sheet in sheets], repeat(python)))
    for folder in folders:
        for path, (sheet, real) in zip(sorted(folder.iterdir())[1::2], cycle(zip(sheets, ran, strict=True))):
            distinct = {task: f"{code}\n# {path.stem}" for task, code in sheet.items()}
            notebook = filled(nbformat.read(path, 4), distinct)
            outputs = {cell.source: cell.outputs for cell in real.cells if "with self_check" in cell.source}
            for cell in notebook.cells:
                if cell.source in outputs:
                    cell.outputs = outputs[cell.source]
            nbformat.write(notebook, path)


def _grade(course: Path, name: str, folder: Path, out: Path) -> list[dict]:
    shutil.rmtree(out, ignore_errors=True)
    variables = os.environ | {"PYTHONPATH": str(course)}
    arguments = command("grade", name, folder, "--out", out, "--json")
    done = subprocess.run(arguments, cwd=course, env=variables, capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]
