"""`grade` alone, on classes too large to wait for the peers: cores, reruns, memory and Dask."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.classes import write_class
from benchmarks.measuring import ROOT, autograder, command, header, median_seconds, one_core, row
from examples.writer import Writer

SIZE = 300


def classes(writers: list[Writer], scratch: Path) -> None:
    header("Assignment", "Clean", "Messy", "One core, times as long", "Rerun", "`export`")
    for writer in writers:
        clean, messy, out = (scratch / writer.name / name for name in ("clean", "messy", "grading"))
        write_class(writer, SIZE, clean)
        write_class(writer, SIZE, messy, messy=True)
        # In turns, since a shared machine's speed drifts by more than the ratio's margin.
        runs = [on_all_cores_and_on_one(writer, clean, gradebook) for gradebook in (None, None, out)]
        first, ratios = median(each for each, _ in runs), sorted(alone / each for each, alone in runs)
        again = median_seconds(autograder, "grade", writer.name, clean, "--out", out)
        export = median_seconds(autograder, "export", writer.name, "--out", out, "--to", out / "export.csv")
        times = [f"{first:.1f} s", f"{watched(writer, messy)[0]:.1f} s", "{1:.2f} ({0:.2f} to {2:.2f})".format(*ratios)]
        row(f"`{writer.name}`", *times, f"{again:.2f} s, {again / first:.1%}", f"{export:.2f} s")


def on_all_cores_and_on_one(writer: Writer, folder: Path, out: Path | None) -> tuple[float, float]:
    seconds = watched(writer, folder, out)[0]
    with one_core():
        return seconds, watched(writer, folder)[0]


def growth(writers: list[Writer], scratch: Path) -> None:
    writer = writers[-1]
    header(f"`{writer.name}`", "Time", "Each", "Main process")
    for size in (SIZE, 10 * SIZE):
        write_class(writer, size, scratch / str(size))
        seconds, memory = watched(writer, scratch / str(size))
        row(f"{size:,}", f"{seconds:.1f} s", f"{1000 * seconds / size:.0f} ms", f"{memory:.0f} MB")


def cluster(writers: list[Writer], scratch: Path) -> None:
    from distributed import LocalCluster

    writer, runs = writers[-1], []
    with LocalCluster(threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as local:
        for size in (SIZE // 10, SIZE):
            write_class(writer, size, scratch / str(size))
            # The scheduler is a thread of this process, and `grade` is its only child that ends meanwhile.
            before = psutil.Process().cpu_times()
            seconds = watched(writer, scratch / str(size), None, "--scheduler", local.scheduler_address)[0]
            after = psutil.Process().cpu_times()
            runs.append([sum(after[at : at + 2]) - sum(before[at : at + 2]) for at in (0, 2)])
    header(f"`{writer.name}` on Dask", "Time", "Scheduler's CPU for each", "`grade`'s CPU for each")
    costs = (1000 * (large - small) / (SIZE - SIZE // 10) for small, large in zip(*runs, strict=True))
    row(SIZE, f"{seconds:.1f} s", *(f"{cost:.1f} ms" for cost in costs))


def watched(writer: Writer, folder: Path, out: Path | None = None, *options: object) -> tuple[float, float]:
    """Seconds, and the main process's peak resident MB."""
    with TemporaryDirectory() as empty:
        arguments = command("grade", writer.name, folder, "--out", out or empty, *options)
        memory, started = 0, time.perf_counter()
        with psutil.Popen(arguments, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None:
                with suppress(psutil.Error):
                    memory = max(memory, run.memory_info().rss)
                time.sleep(0.05)
        seconds = time.perf_counter() - started
        table = Path(out or empty, writer.name, "grades.csv").read_text(encoding="utf-8-sig")
    assert table.count(",graded,") == len(list(folder.iterdir()))
    return seconds, memory / 2**20
