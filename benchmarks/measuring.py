"""Timing whole processes, and printing the figures as Markdown."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

from autograder.course import Course
from autograder.sandbox.launcher import ONE_THREAD
from examples.writer import Writer

T = TypeVar("T")
ROOT = Path(__file__).parent.parent
ASSIGNMENTS = list(Course.open(ROOT).settings.assignments)

# Every tool gets cached bytecode, and one thread for each of its processes.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.update(ONE_THREAD)


def timed(job: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    started = time.perf_counter()
    outcome = job(*arguments)
    return time.perf_counter() - started, outcome


def median_seconds(job: Callable[..., object], *arguments: Any) -> float:
    return median(timed(job, *arguments)[0] for _ in range(5))


@contextmanager
def one_core() -> Iterator[None]:
    """`--jobs 1` would leave the other cores to the main process and the warm parent."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "autograder", *map(str, arguments)]


def autograder(*arguments: object) -> str:
    return subprocess.run(command(*arguments), cwd=ROOT, capture_output=True, text=True, check=True).stdout


def grade(writer: Writer, folder: Path, out: Path, *options: object) -> dict[str, dict[str, float]]:
    results = map(json.loads, autograder("grade", writer.name, folder, "--out", out, "--json", *options).splitlines())
    return {each["students"][0]: {task: each["tasks"][task]["score"] for task in writer.solution} for each in results}


def header(*titles: str) -> None:
    print()
    row(*titles)
    row("---", *["--:"] * (len(titles) - 1))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
