"""What the speed benchmarks share: classes of distinct invented notebooks, and timing a whole process."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import TypeVar

import nbformat

from examples.writer import Sheet, Writer

T = TypeVar("T")
ROOT = Path(__file__).parent.parent

# Every tool gets cached bytecode, and one thread for each of its processes.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")


def timed(job: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    outcome = job()
    return time.perf_counter() - started, outcome


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "autograder", *map(str, arguments)]


def autograder(*arguments: object) -> str:
    return subprocess.run(command(*arguments), cwd=ROOT, capture_output=True, text=True, check=True).stdout


def grade(writer: Writer, folder: Path, out: Path, *options: object) -> dict[str, dict[str, float]]:
    results = map(json.loads, autograder("grade", writer.name, folder, "--out", out, "--json", *options).splitlines())
    return {each["students"][0]: {task: each["tasks"][task]["score"] for task in writer.solution} for each in results}


def sheets(writer: Writer, size: int, messy: bool = False) -> dict[str, Sheet]:
    """No two are the same. A clean class is correct in the variants' styles; half of a messy one errs in every task."""
    styles = list(writer.edited("variant", size).values())
    if messy:
        styles[1::2] = list(writer.edited("mistake", size // 2).values())
    return {
        f"s{number:04}": {task: f"{code}\n# {number}" for task, code in style.items()}
        for number, style in enumerate(islice(cycle(styles), size))
    }


def without_demonstrations(released: Path, writer: Writer, target: Path) -> Path:
    """Leave what `grade` runs, and whatever cells a peer has added."""
    notebook, ours = nbformat.read(released, 4), nbformat.read(writer.assignment.released, 4)
    unneeded = {cell.source for cell in ours.cells if cell.cell_type == "code" and not cell.metadata.get("tags")}
    notebook.cells = [cell for cell in notebook.cells if cell.source not in unneeded]
    nbformat.write(notebook, target)
    return target
