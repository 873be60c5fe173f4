"""Writing an assignment's reports from the gradebook."""

import hashlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from autograder import i18n
from autograder.course import Assignment
from autograder.files import write_whole
from autograder.gradebook.standing import standing
from autograder.gradebook.store import Gradebook
from autograder.reports.pages import class_page, report_name, student_page
from autograder.reports.summary import ClassSummary
from autograder.reports.table import grades_csv


def publish(assignment: Assignment, gradebook: Gradebook, out: Path) -> ClassSummary:
    folder, title = out / assignment.name, assignment.course.settings.title
    looks = hashlib.sha256(f"{title} {i18n.language()}".encode())
    for file in sorted(Path(__file__).parent.rglob("*.*")):
        looks.update(b"" if file.suffix == ".pyc" else file.read_bytes())
    summary = ClassSummary()
    with FileLock(out / ".reports.lock"):
        for identifier in gradebook.ids():
            result = standing(assignment, gradebook, identifier)
            summary.add(identifier, result)
            stamp = f"<!-- {hashlib.sha256(looks.digest() + result.model_dump_json().encode()).hexdigest()} -->\n"
            path = folder / "reports" / report_name(identifier)
            if not _ends_with(path, stamp):
                write_whole(path, student_page(result, title) + stamp)
        write_whole(folder / "index.html", class_page(assignment.name, summary, title))
        write_whole(folder / "grades.csv", grades_csv(summary))
    return summary


def _ends_with(path: Path, stamp: str) -> bool:
    with suppress(OSError):
        return path.read_bytes().endswith(stamp.encode())
    return False
