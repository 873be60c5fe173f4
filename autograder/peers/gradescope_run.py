"""What runs in Gradescope's container: grade submission/ in confinement, and write results/results.json."""

import base64
import json
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from autograder.collect.choose import choose_work
from autograder.collect.entries import folder_entries
from autograder.collect.work import Unreadable
from autograder.course import Assignment
from autograder.files import write_whole
from autograder.grading.job import Job
from autograder.grading.pool import open_pool
from autograder.i18n import ENGINE, _
from autograder.peers.feedback import comparisons, explanation
from autograder.peers.kit import Kit
from autograder.reports.chart import Chart
from autograder.result import Figure, Result, TaskResult


def main(root: Path) -> None:
    results = root / "results" / "results.json"
    results.unlink(missing_ok=True)
    kit = Kit.read(ENGINE.parent)
    assignment = kit.assignment(ENGINE.parent)
    with assignment.language():
        _grade(assignment, kit, root / "submission", results)


def _grade(assignment: Assignment, kit: Kit, submission: Path, results: Path) -> None:
    try:
        work = choose_work(folder_entries(submission), kit.handout)
    except Unreadable as problem:
        # Gradescope shows no message without a score, and the student has to learn of this while there is time.
        output = _("Nothing could be graded. Hand in your notebook again.") + f"\n{problem}"
        write_whole(results, json.dumps({"score": 0, "output": output, "output_format": "text"}))
        return
    with open_pool(assignment, 1, [submission, results.parent]) as pool:
        [(_key, result)] = pool.grade([(None, Job(work, kit.seed))])
    held = " ".join(filter(None, [result.held, *(task.held for task in result.tasks.values())]))
    if result.status != "graded" or held:
        # Without results, Gradescope reports that the autograder failed.
        sys.exit(result.problem or held)
    write_whole(results, json.dumps(as_results(result), indent=1))


def as_results(result: Result) -> dict[str, Any]:
    tests = [
        {"number": f"{task_number}.{number}", **test}
        for task_number, task in enumerate(result.tasks.values(), start=1)
        for number, test in enumerate(_tests(task), start=1)
    ]
    # The default format of `output` is HTML, and the notes quote the student's code.
    return {"score": result.score, "output": "\n\n".join(result.notes), "output_format": "text", "tests": tests}


def _tests(task: TaskResult) -> Iterator[dict[str, Any]]:
    for check in task.checks:
        yield {
            "name": f"{task.title}: {check.title}",
            "score": check.score,
            "max_score": check.max_score,
            "status": "passed" if check.outcome == "passed" else "failed",
            "output": explanation(check),
            "visibility": _visibility(check.hidden),
        }
    if task.answer is not None:
        yield {"name": task.title, "output": task.answer or _("No answer was written under this question.")}
    if shown := [*(f"<p>{escape(line)}</p>" for line in comparisons(task)), *map(_image, task.figures)]:
        # Any of the task's checks may have drawn them.
        visibility = _visibility(any(check.hidden for check in task.checks))
        yield {"name": task.title, "output": "".join(shown), "output_format": "html", "visibility": visibility}


def _visibility(hidden: bool) -> str:
    return "after_published" if hidden else "visible"


def _image(figure: Figure) -> str:
    """A PNG, because Gradescope sanitises the output, and sanitisers commonly drop SVG."""
    from autograder.reports.chart_png import chart_png

    png = base64.b64encode(chart_png(Chart(figure))).decode()
    return f'<img alt="{escape(figure.title)}" src="data:image/png;base64,{png}">'


if __name__ == "__main__":
    main(Path.cwd())
