"""Writing an assignment's reports from the gradebook."""

import hashlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from autograder import i18n
from autograder.course import Assignment
from autograder.files import write_whole
from autograder.gradebook.finals import without_work
from autograder.gradebook.standing import settle, standing
from autograder.gradebook.store import Gradebook
from autograder.reports.pages import class_page, report_name, student_page
from autograder.reports.summary import ClassSummary
from autograder.reports.table import as_csv, assignment_rows


def publish(assignment: Assignment, gradebook: Gradebook, out: Path) -> ClassSummary:
    folder, title = out / assignment.name, assignment.course.settings.title
    looks = hashlib.sha256(f"{title} {i18n.language()}".encode())
    for file in sorted([*Path(__file__).parent.rglob("*.*"), *i18n.ENGINE.glob("*.po")]):
        looks.update(b"" if file.suffix == ".pyc" else file.read_bytes())
    with FileLock(out / ".reports.lock"):
        matching = settle(assignment, gradebook)
        absent = [person.label for person in matching.absent]
        summary = ClassSummary(missing=without_work(assignment, matching), absent=absent, remarks=matching.remarks)
        for identifier, credit in matching.credits.items():
            result = standing(assignment, gradebook, identifier, credit)
            summary.add(identifier, result)
            stamp = f"<!-- {hashlib.sha256(looks.digest() + result.model_dump_json().encode()).hexdigest()} -->\n"
            path = folder / "reports" / report_name(identifier)
            if not _ends_with(path, stamp):
                write_whole(path, student_page(result, title) + stamp)
        write_whole(folder / "index.html", class_page(assignment.name, summary, title))
        results = {student: summary.results[key] for student, key in matching.counting.items()} | summary.missing
        students = [(person, results[key]) for key, person in matching.directory.people.items() if key in results]
        unowned = [result for result in summary.results.values() if not result.students]
        write_whole(folder / "grades.csv", as_csv(assignment_rows(students, unowned)))
    return summary


def _ends_with(path: Path, stamp: str) -> bool:
    with suppress(OSError):
        return path.read_bytes().endswith(stamp.encode())
    return False
