"""`grade` against nbgrader and Otter, on the same notebooks, checks and cores. See docs/benchmarks.md."""

import argparse
import math
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from autograder.course import Course
from autograder.grading.pool import all_cores
from benchmarks.measuring import ROOT, autograder, grade, sheets, timed, without_demonstrations
from benchmarks.peer_runs import Scores, nbgrader_scores, otter_scores, release_in_nbgrader
from examples.writer import Writer

CLASSES = ["single", "solved", "bare", "messy"]


def race(writer: Writer, kind: str, size: int, packages: Path, scratch: Path, peers: list[str]) -> dict[str, float]:
    """Seconds for each tool, once their scores are seen to be equal."""
    name, cores = writer.name, all_cores()
    course = shutil.copytree(packages / "nbgrader", scratch / "course")
    # The same seed as in the packages, and no results.
    out = shutil.copytree(packages / "grading", scratch / "grading")
    released = {
        "nbgrader": course / "release" / name / f"{name}.ipynb",
        "otter": packages / "otter/student" / name / f"{name}.ipynb",
    }
    notebooks = {}
    for peer, path in released.items():
        template = (
            path if kind in ("single", "solved") else without_demonstrations(path, writer, scratch / "bare.ipynb")
        )
        notebooks[peer] = writer.write(template, sheets(writer, size, kind == "messy"), scratch / peer)
    runs = {
        "nbgrader": lambda: nbgrader_scores(course, name, notebooks["nbgrader"], cores),
        "otter": lambda: otter_scores(packages / "otter/private" / f"{name}-otter.zip", notebooks["otter"], cores),
    }
    seconds = {}
    seconds["grade"], ours = timed(lambda: grade(writer, scratch / "nbgrader", out))
    for peer in peers:
        seconds[peer], theirs = timed(runs[peer])
        if not agree(ours, theirs):
            raise SystemExit(f"{peer} gave other scores on {name}, {kind}:\n{ours}\n{theirs}")
    return seconds


def agree(ours: dict[str, dict[str, float]], theirs: Scores) -> bool:
    return all(
        math.isclose(score, (theirs[student] or {}).get(task, -1), abs_tol=1e-4)
        for student, scores in ours.items()
        for task, score in scores.items()
    )


def rows(name: str, kinds: list[str], size: int, peers: list[str], scratch: Path) -> Iterator[str]:
    writer = Writer(ROOT, name)
    for peer in ("nbgrader", "otter"):
        autograder("build", name, "--for", peer, "--to", scratch / peer, "--out", scratch / "grading")
    release_in_nbgrader(scratch / "nbgrader", name)
    for kind in kinds:
        count = 1 if kind == "single" else size
        seconds = race(writer, kind, count, scratch, scratch / kind, peers)
        ratio = min(seconds[peer] for peer in peers) / seconds["grade"]
        yield f"| {name} | {kind} | {count} | {' | '.join(f'{each:.1f}' for each in seconds.values())} | {ratio:.1f} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignments", nargs="+", default=list(Course.open(ROOT).settings.assignments))
    parser.add_argument("--classes", nargs="+", choices=CLASSES, default=CLASSES)
    parser.add_argument("--peers", nargs="+", choices=["nbgrader", "otter"], default=["nbgrader", "otter"])
    parser.add_argument("--size", type=int, default=30)
    options = parser.parse_args(arguments)
    print(f"| Assignment | Class | Notebooks | grade, s | {', s | '.join(options.peers)}, s | Times faster |")
    for name in options.assignments:
        with tempfile.TemporaryDirectory() as scratch:
            for row in rows(name, options.classes, options.size, options.peers, Path(scratch)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
