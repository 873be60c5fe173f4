"""Writing the reports of an assignment or of the term."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from filelock import FileLock

from autograder.gradebook.standing import Standing, possible_share_ids
from autograder.gradebook.term import Term
from autograder.reports.page_files import PageFiles
from autograder.reports.pages import class_page, report_name, student_page, term_page
from autograder.reports.summary import ClassSummary
from autograder.reports.table import as_csv, assignment_rows

# No assignment has a hyphen in its name.
_TERM_FOLDER = "by-student"


def publish(standing: Standing) -> ClassSummary:
    out, assignment = standing.gradebook.folder, standing.assignment
    folder, title = out / assignment.name, assignment.course.settings.title
    pages = PageFiles(out, title)
    with FileLock(out / ".reports.lock"):
        # Another run may have written newer reports while this one waited.
        standing = standing.brought_up_to_date(standing.gradebook)
        resolution = standing.resolution
        absent = [person.label for person in resolution.absent]
        summary = ClassSummary(missing=standing.without_work(), absent=absent, remarks=resolution.remarks)
        stamps, results, unowned = [], dict(summary.missing), []
        for share in standing.shares():
            result = standing.result(share)
            summary.add(share.id, result)
            path = folder / "reports" / report_name(share.id)
            stamps.append(pages.write(path, result.model_dump_json(), partial(student_page, result, title)))
            results |= dict.fromkeys(result.students, summary.results[share.id])
            if not share.students and not standing.is_left_out(share.counted):
                unowned.append(summary.results[share.id])
        possible = {key for counted in resolution.submissions.values() for key in possible_share_ids(counted)}
        pages.remove(folder / "reports" / report_name(key) for key in possible - summary.results.keys())
        content = repr([stamps, absent, resolution.remarks, summary.missing])
        pages.write(folder / "index.html", content, partial(class_page, assignment.name, summary, title))
        students = [(person, results[key]) for key, person in resolution.directory.people.items() if key in results]
        pages.own.write(folder / "grades.csv", as_csv(assignment_rows(students, unowned)))
    return summary


def remove_reports(standing: Standing, submissions: Iterable[str]) -> None:
    out, assignment = standing.gradebook.folder, standing.assignment
    paths = (out / assignment.name / "reports" / report_name(submission) for submission in submissions)
    PageFiles(out, assignment.course.settings.title).remove(paths)


def publish_term(term: Term, out: Path) -> Path:
    """Returns the folder of the students' pages."""
    folder, pages = out / _TERM_FOLDER, PageFiles(out, term.settings.title)
    with FileLock(out / ".reports.lock"):
        for record in term.students:
            page = term_page(term, record)
            pages.write(folder / report_name(record.person.id), page, partial(str, page))
        current = {report_name(record.person.id) for record in term.students}
        pages.remove([path for path in folder.glob("*.html") if path.name not in current])
    return folder
