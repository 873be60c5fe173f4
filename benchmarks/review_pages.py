"""How long each page of `autograder review` takes to answer, in classes of invented students.

    python benchmarks/review_pages.py [ASSIGNMENT] [--course DIR]

The solved notebook is graded once. Each student gets its result, answers and some code of their own, and a mark on
every question. Pages are timed just after a mark, so the reports are being rewritten meanwhile. On a busy machine, go
by the server's CPU time; it is counted in ticks of 10 ms, so its mean is given.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import requests

from autograder.authoring.release import as_text, release
from autograder.collect.work import Cell, Work
from autograder.course import Assignment, Course
from autograder.gradebook.marks import Item, Mark, set_item, set_mark
from autograder.gradebook.store import open_gradebook
from autograder.review.desk import Desk

SIZES = (120, 1200)
REPEATS = 15
COPIES = 5

# Seconds waited, and seconds of the server's CPU.
Timing = tuple[float, float]


def own_code(seed: int) -> str:
    draw = random.Random(seed)
    terms = ["w", "y[0]", "len(X)", "w.sum()", "(w - 1)", "2.5", "abs(y)", "X[:, 1]"]
    return "\n".join("w = " + f" {draw.choice('+-*/')} ".join(draw.choices(terms, k=5)) for _ in range(40))


def invent_class(assignment: Assignment, out: Path, size: int) -> Desk:
    desk = Desk(assignment)
    with open_gradebook(out, assignment.name) as gradebook:
        gradebook.db.execute("PRAGMA synchronous = OFF")
        result, solved = gradebook.result("solved"), gradebook.work("solved")
        assert solved and result.status == "graded", result.problem
        for task in desk.questions:
            set_item(gradebook, None, Item(task, "Gives the reason", 1))
        for number in range(1, size):
            # The last few students copy the first few.
            code = f"# {number}\n{own_code(number % (size - COPIES - 1))}"
            work = Work(cells=[*solved.cells, Cell(kind="code", source=code)])
            for task in desk.questions:
                result.tasks[task].answer = f"The invented answer of student {number}. " * 10
            gradebook.record(f"s{number}", work.digest, "benchmark", result, work)
            for item, task in enumerate(desk.questions, start=1):
                mark = Mark(items=(item,), comment="Say why.", answer=result.tasks[task].answer)
                set_mark(gradebook, f"s{number}", task, mark)
        desk.refresh(gradebook)
    return desk


def measure(assignment: Assignment, size: int, scratch: Path) -> dict[str, list[Timing]]:
    command, out = [sys.executable, "-m", "autograder"], scratch / str(size)
    options = ["--course", str(assignment.course.folder), "--out", str(out)]
    grade = [*command, "grade", assignment.name, str(scratch / "solved.ipynb"), *options]
    subprocess.run(grade, check=True, capture_output=True)
    desk = invent_class(assignment, out, size)
    paper, task = next(iter(desk.papers.values())), next(iter(desk.questions))
    http, times = requests.Session(), {}
    http.trust_env = False

    def cpu() -> float:
        return sum(psutil.Process(server.pid).cpu_times()[:2])

    def ask(path: str, form: dict[str, object] | None = None) -> Timing:
        start, used = time.perf_counter(), cpu()
        http.request("POST" if form else "GET", address + path, data=form).raise_for_status()
        return time.perf_counter() - start, cpu() - used

    start = time.perf_counter()
    with subprocess.Popen([*command, "review", assignment.name, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            print(f"{size}: started in {time.perf_counter() - start:.1f} s ({cpu():.1f} s of CPU)")
            mine = f"paper/{paper.key}/"
            pages = {
                "overview": "",
                "find a name": "?find=s11",
                "question": f"question/{task}/{paper.key}",
                "next unmarked": f"question/{task}/?after={paper.key}",
                "scores and history": mine,
                "notebook": f"{mine}notebook",
                "report": f"{mine}report",
            }
            for repeat in range(REPEATS):
                form: dict[str, object] = {"digest": paper.digest, "points": repeat % 2}
                times.setdefault("save a mark", []).append(ask(f"{mine}mark/{task}", form))
                for title, path in pages.items():
                    times.setdefault(title, []).append(ask(path))
                form = {"text": "Gives the reason", "points": repeat % 2}
                times.setdefault("change a rubric item", []).append(ask(f"rubric/{task}/1", form))
            start = time.perf_counter()
            while 'http-equiv="refresh"' in (page := http.get(f"{address}similar/").text):
                time.sleep(0.5)
            print(f"{size}: compared in {time.perf_counter() - start:.1f} s")
            times["similar pairs"] = [ask("similar/") for _ in range(REPEATS)]
            memory = psutil.Process(server.pid).memory_info().rss / 2**20
            print(f"{size}: {page.count('/similar/') - 1} pairs listed, {COPIES} planted; server {memory:.0f} MB")
        finally:
            server.terminate()
    return times


def summary(timings: list[Timing]) -> tuple[float, float, float]:
    waited, used = zip(*timings, strict=True)
    return statistics.median(waited), max(waited), statistics.mean(used)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="adaboost")
    parser.add_argument("--course", type=Path, default=Path(__file__).parent.parent)
    arguments = parser.parse_args()
    assignment = Course.open(arguments.course).assignment(arguments.assignment)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "solved.ipynb").write_text(as_text(release(assignment, solved=True)), encoding="utf-8")
        small, large = (measure(assignment, size, Path(folder)) for size in SIZES)
    print(f"{'ms: median, slowest, CPU':26}{SIZES[0]:>18}{SIZES[1]:>18}   ratio of medians")
    for title in small:
        few, many = summary(small[title]), summary(large[title])
        print(f"{title:26}" + "".join(f"{each * 1e3:6.0f}" for each in (*few, *many)) + f"{many[0] / few[0]:8.1f}")


if __name__ == "__main__":
    main()
