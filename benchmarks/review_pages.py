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
from autograder.collect.submissions import HandIn
from autograder.collect.work import Cell, Work
from autograder.course import Assignment, Course
from autograder.gradebook.marks import Item, Mark
from autograder.gradebook.opening import open_gradebook
from autograder.ledger.facts import Reading, Upload
from autograder.review.class_index import ClassIndex
from benchmarks.measuring import ROOT, autograder, command, timed

SIZES = (120, 1200)
REPEATS = 15
COPIES = 5


def own_code(seed: int) -> str:
    draw = random.Random(seed)
    terms = ["w", "y[0]", "len(X)", "w.sum()", "(w - 1)", "2.5", "abs(y)", "X[:, 1]"]
    return "\n".join("w = " + f" {draw.choice('+-*/')} ".join(draw.choices(terms, k=5)) for _ in range(40))


def invent_class(assignment: Assignment, out: Path, size: int) -> ClassIndex:
    with open_gradebook(out, assignment.name) as gradebook, gradebook.transaction():
        class_index = ClassIndex(assignment, gradebook)
        [first] = class_index.submissions.values()
        result, solved = class_index.standing.checked(first.counted), class_index.work(first)
        assert solved and result.status == "graded", result.problem
        for task in class_index.questions:
            gradebook.set_item(None, Item(task, "Gives the reason", 1))
        for number in range(1, size):
            # The last few students copy the first few.
            code = f"# {number}\n{own_code(number % (size - COPIES - 1))}"
            work, student = Work(cells=[*solved.cells, Cell(kind="code", source=code)]), f"s{number}"
            for item, task in enumerate(class_index.questions, start=1):
                answer = "An invented answer. " * 15 + rf"$\alpha = \frac{{1}}{{{number}}}$"
                result.tasks[task].answer, result.tasks[task].answer_parts = answer, []
                gradebook.add_mark(student, task, Mark(items=(item,), comment="Say why.", answer=answer), "benchmark")
            upload = gradebook.add_upload(Upload(0, 1, student, HandIn.named(student)))
            gradebook.add_reading(upload, Reading(work.digest, work.digest, work.digest))
            gradebook.add_work(work.digest, work)
            gradebook.set_result(work.digest, "benchmark", result)
        class_index.bring_up_to_date(gradebook)
    return class_index


def measure(class_index: ClassIndex, address: str) -> dict[str, str]:
    submission, task = next(iter(class_index.submissions.values())), next(iter(class_index.questions))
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
            "Saving a mark": (
                f"submission/{submission.key}/mark/{task}",
                {"digest": submission.digest, "points": repeat % 2},
            ),
            "A question": (f"question/{task}/{submission.key}", None),
            "Next answer that waits": (f"question/{task}/?after={submission.key}", None),
            "Scores and history": (f"submission/{submission.key}/", None),
            "A notebook": (f"submission/{submission.key}/notebook", None),
            "A report": (f"submission/{submission.key}/report", None),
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
    class_index, review = invent_class(assignment, out, size), command("review", assignment.name, "--out", out)
    with subprocess.Popen(review, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            seconds, address = timed(server.stdout.readline)
            return {"Starting": f"{seconds:.1f} s"} | measure(class_index, address.strip())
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
