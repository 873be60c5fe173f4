"""Writing an assignment's reports from the gradebook."""

import hashlib
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from filelock import FileLock

from autograder import i18n
from autograder.course import Assignment
from autograder.files import OwnFiles, write_whole
from autograder.gradebook.finals import without_work
from autograder.gradebook.standing import settle, standing
from autograder.gradebook.store import Gradebook
from autograder.reports.pages import class_page, report_name, student_page
from autograder.reports.summary import ClassSummary
from autograder.reports.table import as_csv, assignment_rows

_ENDING = re.compile(rb"(<!-- page \w+ -->\n)?<!-- \w{64} -->\n\Z")


def publish(assignment: Assignment, gradebook: Gradebook, out: Path) -> ClassSummary:
    folder, title = out / assignment.name, assignment.course.settings.title
    own = OwnFiles(out)
    looks = hashlib.sha256(f"{title} {i18n.language()}".encode())
    for file in sorted([*Path(__file__).parent.rglob("*.*"), *i18n.ENGINE.glob("*.po")]):
        looks.update(b"" if file.suffix == ".pyc" else file.read_bytes())

    def write_page(path: Path, content: str, render: Callable[[], str]) -> str:
        """Rendering is skipped if the page ends with the stamp of the same looks and content."""
        stamp = f"<!-- {hashlib.sha256(looks.digest() + content.encode()).hexdigest()} -->\n"
        old = path.read_bytes() if path.exists() else b""
        if not old.endswith(stamp.encode()):
            if old and not _is_as_written(old):
                own.keep(path)
            page = render().encode()
            write_whole(path, page + _checksum(page) + stamp.encode())
        return stamp

    with FileLock(out / ".reports.lock"):
        matching = settle(assignment, gradebook)
        absent = [person.label for person in matching.absent]
        summary = ClassSummary(missing=without_work(assignment, matching), absent=absent, remarks=matching.remarks)
        stamps = []
        for identifier, credit in matching.credits.items():
            result = standing(assignment, gradebook, identifier, credit)
            summary.add(identifier, result)
            path = folder / "reports" / report_name(identifier)
            stamps.append(write_page(path, result.model_dump_json(), partial(student_page, result, title)))
        content = repr([stamps, absent, matching.remarks, summary.missing])
        write_page(folder / "index.html", content, partial(class_page, assignment.name, summary, title))
        results = {student: summary.results[key] for student, key in matching.counting.items()} | summary.missing
        students = [(person, results[key]) for key, person in matching.directory.people.items() if key in results]
        unowned = [each for key, each in summary.results.items() if not (each.students or assignment.sets_aside(key))]
        own.write(folder / "grades.csv", as_csv(assignment_rows(students, unowned)))
    return summary


def _checksum(page: bytes) -> bytes:
    return f"<!-- page {hashlib.sha256(page).hexdigest()[:16]} -->\n".encode()


def _is_as_written(page: bytes) -> bool:
    """A page carries its own checksum, which spares a large class a record for each. One of 0.2.0 has only a stamp."""
    ending = _ENDING.search(page, max(len(page) - 200, 0))
    return ending is not None and ending[1] in (None, _checksum(page[: ending.start()]))
