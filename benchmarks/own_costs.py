"""What `grade` costs above the work itself, and how that grows. See docs/benchmarks.md."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from autograder.authoring.handout import load_handout
from autograder.course import Course
from autograder.peers.kernel import Examiner
from autograder.peers.kit import Kit
from benchmarks.measuring import ROOT, autograder, command, grade, sheets, timed
from examples.writer import Writer

SMALL = 30


def write_class(writer: Writer, size: int, scratch: Path) -> Path:
    folder = scratch / f"{writer.name}-{size}"
    if not folder.exists():
        writer.write(writer.assignment.released, sheets(writer, size), folder)
    return folder


def grading_seconds(writer: Writer, size: int, scratch: Path, *options: object) -> float:
    folder = write_class(writer, size, scratch)
    with tempfile.TemporaryDirectory() as out:
        return timed(lambda: grade(writer, folder, Path(out), *options))[0]


def floor_seconds(writer: Writer) -> float:
    """For one submission: its code and the checks in this warm process, with no confinement and no report."""
    handout, namespace = load_handout(writer.assignment), {"__name__": "__main__"}
    exec("\n".join(handout.setup_cells), namespace)
    examiner = Examiner(writer.assignment, Kit(handout=handout, hints={}, seed=0), namespace)

    def check(sheet: dict[str, str]) -> None:
        exec("\n".join(sheet.values()), namespace)
        examiner.score.cache_clear()
        assert all(examiner.score(task).score == handout.tasks[task].points for task in sheet)

    check(writer.solution)
    return sum(timed(lambda sheet=sheet: check(sheet))[0] for sheet in sheets(writer, SMALL).values()) / SMALL  # type: ignore[misc]


def watched(writer: Writer, size: int, scratch: Path, out: Path) -> tuple[float, float, float]:
    """Seconds; the main process's peak resident MB; and the most private MB seen in a student's process."""
    arguments = command("grade", writer.name, write_class(writer, size, scratch), "--out", out)
    main, student, started = 0, 0, time.perf_counter()
    with psutil.Popen(arguments, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                main = max(main, run.memory_info().rss)
                # The warm parent's grandchildren.
                for confined in (
                    leaf for child in run.children() for each in child.children() for leaf in each.children()
                ):
                    student = max(student, confined.memory_full_info().uss)
                run.wait(0.5)
    assert run.returncode == 0
    return time.perf_counter() - started, main / 2**20, student / 2**20


def per_submission(names: list[str], scratch: Path) -> None:
    print("| Assignment | Start, s | Per submission, ms | Floor, ms | Own cost, ms | Student's process, MB |")
    for name in names:
        writer = Writer(ROOT, name)
        one, many = (grading_seconds(writer, size, scratch, "--jobs", 1) for size in (1, 1 + 2 * SMALL))
        each, floor = 1000 * (many - one) / (2 * SMALL), 1000 * floor_seconds(writer)
        memory = watched(writer, SMALL, scratch, scratch / f"memory-{name}")[2]
        print(f"| {name} | {one:.1f} | {each:.0f} | {floor:.0f} | {each - floor:.0f} | {memory:.0f} |", flush=True)


def growth(writer: Writer, size: int, scratch: Path) -> None:
    out = scratch / "growth"
    first, memory, _ = watched(writer, size, scratch, out)
    arguments = ["grade", writer.name, write_class(writer, size, scratch), "--out", out]
    again = timed(lambda: autograder(*arguments))[0]
    print(f"{size} of {writer.name}: {first:.1f} s and {memory:.0f} MB; again, {again:.2f} s ({again / first:.1%})")
    print(f"export: {timed(lambda: autograder('export', writer.name, '--out', out, '--to', out / 'a.csv'))[0]:.2f} s")
    print(f"one core takes {grading_seconds(writer, size, scratch, '--jobs', 1) / first:.2f} times as long", flush=True)
    print(f"on Dask: {on_dask(writer, size, scratch)}", flush=True)
    large, large_memory, _ = watched(writer, 10 * size, scratch, scratch / "large")
    print(f"{10 * size}: {large / first / 10:.2f} times the time of each, {large_memory / memory:.2f} times the memory")


def on_dask(writer: Writer, size: int, scratch: Path) -> str:
    from distributed import LocalCluster

    with LocalCluster(threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster:
        # The scheduler is a thread of this process, and the client is its only child that ends meanwhile.
        before = psutil.Process().cpu_times()
        seconds = grading_seconds(writer, size, scratch, "--scheduler", cluster.scheduler_address)
        after = psutil.Process().cpu_times()
    scheduler, client = (1000 * (sum(after[at : at + 2]) - sum(before[at : at + 2])) / size for at in (0, 2))
    return (
        f"{seconds:.1f} s; CPU for each submission: {scheduler:.1f} ms in the scheduler, {client:.1f} ms in the client"
    )


def commands() -> None:
    importing = min(timed(lambda: subprocess.run([sys.executable, "-c", "import sklearn"]))[0] for _ in range(3))
    helping = min(timed(lambda: autograder("--help"))[0] for _ in range(3))
    print(f"--help: {helping:.2f} s, {helping / importing:.2f} times the import of scikit-learn")
    for name in ("build", "prove"):
        print(f"{name}, all assignments: {timed(lambda name=name: autograder(name))[0]:.1f} s", flush=True)  # type: ignore[misc]


def main(arguments: list[str] | None = None) -> None:
    names = list(Course.open(ROOT).settings.assignments)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", default=["each", "commands", "growth"])
    parser.add_argument("--size", type=int, default=300)
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as scratch:
        if "each" in options.parts:
            per_submission(names, Path(scratch))
        if "commands" in options.parts:
            commands()
        if "growth" in options.parts:
            growth(Writer(ROOT, "stacking"), options.size, Path(scratch))


if __name__ == "__main__":
    main()
