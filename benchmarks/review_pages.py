"""How long each page of `autograder review` takes to answer: python -m benchmarks.review_pages

The solved AdaBoost notebook is graded once. Classes of 120 and 1,200 invented students each get its result, with
answers (a formula in each) and some code of their own, and a mark on every question. The real command serves them.
Each request is made 15 times over loopback, in turn with the others and just after a mark, so the reports are being
rewritten meanwhile. A cell gives the median wait and the slowest. Starting, and the search for similar pairs, are timed
once; the search must find the five copies that were planted.
"""

import random
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import requests

from autograder.authoring.release import as_text, release
from autograder.collect.work import Cell, Work
from autograder.course import Assignment, Course
from autograder.gradebook.marks import Item, Mark, set_item, set_mark
from autograder.gradebook.store import open_gradebook
from autograder.review.desk import Desk
from benchmarks.measuring import ROOT, autograder, command, timed

SIZES = (120, 1200)
REPEATS = 15
COPIES = 5


def own_code(seed: int) -> str:
    draw = random.Random(seed)
    terms = ["w", "y[0]", "len(X)", "w.sum()", "(w - 1)", "2.5", "abs(y)", "X[:, 1]"]
    return "\n".join("w = " + f" {draw.choice('+-*/')} ".join(draw.choices(terms, k=5)) for _ in range(40))


def invent_class(assignment: Assignment, out: Path, size: int) -> Desk:
    desk = Desk(assignment)
    with open_gradebook(out, assignment.name) as gradebook, gradebook.transaction():
        result, solved = gradebook.result("solved"), gradebook.work("solved")
        assert solved and result.status == "graded", result.problem
        for task in desk.questions:
            set_item(gradebook, None, Item(task, "Gives the reason", 1))
        for number in range(1, size):
            # The last few students copy the first few.
            code = f"# {number}\n{own_code(number % (size - COPIES - 1))}"
            work = Work(cells=[*solved.cells, Cell(kind="code", source=code)])
            for task in desk.questions:
                result.tasks[task].answer = "An invented answer. " * 15 + rf"$\alpha = \frac{{1}}{{{number}}}$"
            gradebook.record(f"s{number}", work.digest, "benchmark", result, work)
            for item, task in enumerate(desk.questions, start=1):
                mark = Mark(items=(item,), comment="Say why.", answer=result.tasks[task].answer)
                set_mark(gradebook, f"s{number}", task, mark)
        desk.open(gradebook)
    return desk


def measure(desk: Desk, address: str) -> dict[str, str]:
    paper, task = next(iter(desk.papers.values())), next(iter(desk.questions))
    http, waits = requests.Session(), defaultdict(list)
    http.trust_env = False

    def ask(path: str, form: dict[str, object] | None = None) -> str:
        response = http.request("POST" if form else "GET", address + path, data=form)
        response.raise_for_status()
        return response.text

    def compare() -> str:
        while 'http-equiv="refresh"' in (page := ask("similar/")):
            time.sleep(0.25)
        return page

    for repeat in range(REPEATS):
        requests_by_title = {
            "Saving a mark": (f"paper/{paper.key}/mark/{task}", {"digest": paper.digest, "points": repeat % 2}),
            "A question": (f"question/{task}/{paper.key}", None),
            "Next answer that waits": (f"question/{task}/?after={paper.key}", None),
            "Scores and history": (f"paper/{paper.key}/", None),
            "A notebook": (f"paper/{paper.key}/notebook", None),
            "A report": (f"paper/{paper.key}/report", None),
            "The overview": ("", None),
            "Finding a name": ("?find=s11", None),
            "Changing a rubric item": (f"rubric/{task}/1", {"text": "Gives the reason", "points": repeat % 2}),
        }
        for title, arguments in requests_by_title.items():
            waits[title].append(1000 * timed(partial(ask, *arguments))[0])
    seconds, page = timed(compare)
    # One more link is the menu's.
    assert page.count("/similar/") == COPIES + 1
    cells = {title: f"{statistics.median(each):.0f}, {max(each):.0f} ms" for title, each in waits.items()}
    return cells | {"Searching for similar pairs": f"{seconds:.1f} s"}


def column(assignment: Assignment, solved: Path, size: int) -> dict[str, str]:
    out = solved.with_name(str(size))
    autograder("grade", assignment.name, solved, "--out", out)
    desk, review = invent_class(assignment, out, size), command("review", assignment.name, "--out", out)
    with subprocess.Popen(review, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            seconds, address = timed(server.stdout.readline)
            return {"Starting": f"{seconds:.1f} s"} | measure(desk, address.strip())
        finally:
            server.terminate()


def main() -> None:
    assignment = Course.open(ROOT).assignment("adaboost")
    with tempfile.TemporaryDirectory() as folder:
        solved = Path(folder, "solved.ipynb")
        solved.write_text(as_text(release(assignment, solved=True)), encoding="utf-8")
        small, large = (column(assignment, solved, size) for size in SIZES)
    print(f"| Median, slowest | {SIZES[0]:,} students | {SIZES[1]:,} students |\n|---|--:|--:|")
    for title in small:
        print(f"| {title} | {small[title]} | {large[title]} |")


if __name__ == "__main__":
    main()
