"""The formats that `export` writes. A new LMS is a module with `recognises` and `fill`, and an entry in _SYSTEMS."""

import io
import zipfile

from autograder.collect.people import Roster
from autograder.errors import UserError
from autograder.files import is_stream
from autograder.gradebook.finals import Final, Finals
from autograder.lms import blackboard, brightspace
from autograder.lms.canvas import files as canvas
from autograder.lms.destination import Destination
from autograder.lms.intake import people_in, roster_sheet
from autograder.lms.moodle import files as moodle
from autograder.lms.outgoing import report, unlisted
from autograder.lms.upload import Upload
from autograder.peers.nbgrader_grades import write_grades
from autograder.reports import table

TABLES = {"csv": table.as_csv, "xlsx": table.as_xlsx}
_SYSTEMS = {"moodle": moodle, "canvas": canvas, "blackboard": blackboard, "brightspace": brightspace}
FORMATS = [*TABLES, *_SYSTEMS, "nbgrader"]


def write(file_format: str, finals: Finals, to: Destination, rosters: list[Roster], column: str | None) -> list[str]:
    """Returns notes for the instructor."""
    if file_format in _SYSTEMS:
        return _fill_in(file_format, finals, to, rosters or finals.gradebook.rosters(), column)
    if file_format == "nbgrader":
        return write_grades(finals, to.path, to.own)
    students = ((final.person, final.result) for final in finals.students.values())
    to.write(TABLES[file_format](table.assignment_rows(students, finals.unowned)))
    return []


def _fill_in(system: str, finals: Finals, to: Destination, rosters: list[Roster], column: str | None) -> list[str]:
    sheets = list(filter(_SYSTEMS[system].recognises, (roster_sheet(each.name, each.content) for each in rosters)))
    if len(sheets) != 1:
        raise UserError(f"Name with --roster the one file to fill in, as {system.title()} exports it with its grades.")
    upload = Upload(sheet := sheets[0], people_in(sheet), finals, column)
    content = _SYSTEMS[system].fill(upload)
    if not upload.sent:
        raise UserError(f"No student in {sheet.name} has a final grade, so nothing was written.")
    to.write(content)
    notes = [note + (f": {count} students." if count > 1 else ".") for note, count in upload.notes.items()]
    if labels := unlisted(finals, upload.people.values()):
        notes.append(f"Graded, but not in {sheet.name}: {', '.join(labels)}.")
    if reports := {name: final for final in upload.sent if (name := _feedback_name(system, final))}:
        if is_stream(to.path):
            return [*notes, "The zip of reports was left out. For that, name a file with --to."]
        zipped, path = io.BytesIO(), to.path.with_name(f"{to.path.stem}-feedback.zip")
        with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, final in reports.items():
                archive.writestr(name, report(finals, final))
        to.own.write(path, zipped.getvalue())
        notes.append(f"{path} holds {len(reports)} report(s); upload it after the grades.")
    return notes


def _feedback_name(system: str, final: Final) -> str | None:
    if system == "moodle":
        return moodle.feedback_name(final)
    # The others find the student through what was handed in, so a partner who sent nothing gets no report.
    return final.hand_in.feedback_name if final.hand_in and final.hand_in.system == system else None
