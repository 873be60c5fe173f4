"""The table of grades, as CSV."""

import csv
import io

from autograder.reports.summary import ClassSummary
from autograder.reports.words import points


def grades_csv(summary: ClassSummary) -> str:
    """A submission that was not graded has an empty score, never a zero."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "status", "score", "max_score", "pending", *summary.task_titles, "problem"])
    for result in summary.results.values():
        tasks = [result.tasks.get(name) for name in summary.task_titles]
        scores = [points(task.score if task and not task.pending else None) for task in tasks]
        totals = [points(value) for value in (result.score, result.max_score, result.pending)]
        for student in result.students:
            writer.writerow([as_text(student), result.status, *totals, *scores, as_text(result.problem or "")])
    # Without the byte order mark, Excel misreads accents.
    return "\ufeff" + text.getvalue()


def as_text(cell: str) -> str:
    """Keep a spreadsheet from reading the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
