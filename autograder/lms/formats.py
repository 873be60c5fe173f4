"""The formats that `export` writes. A new one is a function and a line in FORMATS."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from autograder.collect.people import Roster
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.gradebook.finals import Final, Finals
from autograder.lms import blackboard, brightspace, canvas, moodle
from autograder.lms.intake import people_in, roster_sheet
from autograder.lms.sheets import Sheet
from autograder.lms.upload import Upload
from autograder.peers.nbgrader_grades import write_grades
from autograder.reports import table
from autograder.reports.pages import student_page


@dataclass(frozen=True)
class Export:
    finals: Finals
    to: Path
    # Those given to this command; the gradebook has those given to `grade`.
    rosters: list[Roster]
    column: str | None = None


# Writes the file, and returns notes for the instructor.
Format = Callable[[Export], list[str]]


def _own_table(encode: Callable[[list[table.Row]], bytes], export: Export) -> list[str]:
    finals = export.finals
    students = ((final.person, final.result) for final in finals.students.values())
    write_whole(export.to, encode(table.assignment_rows(students, finals.unowned)))
    return []


def _lms_file(
    system: str,
    recognises: Callable[[Sheet], bool],
    fill: Callable[[Upload], bytes],
    feedback_name: Callable[[Final], str | None] | None,
    export: Export,
) -> list[str]:
    finals = export.finals
    sheets = [roster_sheet(each.name, each.content) for each in export.rosters or finals.gradebook.rosters()]
    if len(sheets := list(filter(recognises, sheets))) != 1:
        raise UserError(f"Name with --roster the one file to fill in, as {system} exports it with its grade column.")
    upload = Upload(sheets[0], people_in(sheets[0]), finals, export.column)
    content = fill(upload)
    if not upload.sent:
        raise UserError(f"No student in {sheets[0].name} has a final grade, so nothing was written.")
    write_whole(export.to, content)
    notes = [note + (f": {count} students." if count > 1 else ".") for note, count in upload.notes.items()]
    listed = {final.person.id for person in upload.people.values() if (final := finals.of(person))}
    if unlisted := [f.person.label for f in finals.students.values() if f.person.id not in listed and not f.obstacle]:
        notes.append(f"Graded, but not in {sheets[0].name}: {', '.join(unlisted)}.")
    return notes + (_feedback_zip(export, upload.sent, feedback_name) if feedback_name else [])


def _feedback_zip(export: Export, sent: list[Final], name_of: Callable[[Final], str | None]) -> list[str]:
    path, title = export.to.with_name(f"{export.to.stem}-feedback.zip"), export.finals.assignment.course.settings.title
    reports = {name: final.result.submission for final in sent if (name := name_of(final))}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, submission in reports.items():
            archive.writestr(name, student_page(export.finals.whole(submission), title))
    write_whole(path, content.getvalue())
    return [f"{len(reports)} reports are in {path}; upload it after the grades."]


TABLES = {"csv": table.as_csv, "xlsx": table.as_xlsx}
FORMATS: dict[str, Format] = {
    **{name: partial(_own_table, encode) for name, encode in TABLES.items()},
    "moodle": partial(_lms_file, "Moodle", moodle.recognises, moodle.fill, moodle.feedback_name),
    "canvas": partial(_lms_file, "Canvas", canvas.recognises, canvas.fill, canvas.feedback_name),
    "blackboard": partial(_lms_file, "Blackboard", blackboard.recognises, blackboard.fill, None),
    "brightspace": partial(
        _lms_file, "Brightspace", brightspace.recognises, brightspace.fill, brightspace.feedback_name
    ),
    "nbgrader": lambda export: write_grades(export.finals, export.to),
}
