"""The formats that `export` writes. A new LMS is a module with `recognises` and `fill`, and an entry in _SYSTEMS."""

import io
import zipfile

from autograder.collect.people import Roster
from autograder.errors import UserError
from autograder.files import is_stream
from autograder.gradebook.finals import Final, Finals
from autograder.i18n import _
from autograder.lms.blackboard import gradebook as blackboard
from autograder.lms.brightspace import gradebook as brightspace
from autograder.lms.canvas import feedback_zip as canvas_feedback
from autograder.lms.canvas import gradebook as canvas
from autograder.lms.destination import Destination
from autograder.lms.import_file import ImportFile
from autograder.lms.intake import people_in, roster_sheet
from autograder.lms.moodle import files as moodle
from autograder.lms.outgoing import comment, report, unlisted
from autograder.lms.sheets import Sheet
from autograder.peers.nbgrader_grades import write_grades
from autograder.reports import table

TABLES = {"csv": table.as_csv, "xlsx": table.as_xlsx}
_SYSTEMS = {"moodle": moodle, "canvas": canvas, "blackboard": blackboard, "brightspace": brightspace}
FORMATS = [*TABLES, *_SYSTEMS, "nbgrader"]


def write(
    file_format: str,
    finals: Finals,
    to: Destination,
    rosters: list[Roster],
    column: str | None,
    out_of: float | None = None,
    with_comments: bool = True,
) -> list[str]:
    """Returns notes for the instructor."""
    if file_format in _SYSTEMS:
        earlier = _sheets(finals.standing.ledger.rosters)
        sheet = _sheet_to_fill(file_format, _sheets(rosters) or earlier)
        import_file = ImportFile(sheet, people_in(sheet), finals, column, out_of, with_comments, earlier)
        return _fill_in(file_format, import_file, to)
    if out_of:
        raise UserError(_("--out-of is for an LMS's own file. Name the LMS with --format."))
    if file_format == "nbgrader":
        return write_grades(finals, to.path, to.own)
    students = ((final.person, final.result) for final in finals.students.values())
    to.write(TABLES[file_format](table.assignment_rows(students, finals.unowned)))
    return []


def _sheets(rosters: list[Roster]) -> list[Sheet]:
    return [roster_sheet(roster.name, roster.content) for roster in rosters]


def _sheet_to_fill(system: str, sheets: list[Sheet]) -> Sheet:
    found = [sheet for sheet in sheets if _SYSTEMS[system].recognises(sheet)]
    if len(found) != 1:
        raise UserError(f"Name with --roster the one file to fill in, as {system.title()} exports it with its grades.")
    return found[0]


def _fill_in(system: str, import_file: ImportFile, to: Destination) -> list[str]:
    content, name = _SYSTEMS[system].fill(import_file), import_file.sheet.name
    if not import_file.sent:
        refusal = f"No student in {name} has a final grade that can be uploaded, so nothing was written."
        raise UserError("\n".join([*import_file.warnings, refusal]))
    if import_file.without_comments and is_stream(to.path):
        raise UserError(_("These grades need two files. Name a file with --to, or give --no-comments."))
    to.write(content)
    notes = [note + (f": {count} students." if count > 1 else ".") for note, count in import_file.notes.items()]
    if labels := unlisted(import_file.finals, import_file.people.values()):
        notes.append(f"Graded, but not in {name}: {', '.join(labels)}.")
    return [
        *notes,
        *_write_reports(system, import_file, to),
        *import_file.warnings,
        *_write_second_file(import_file, to),
    ]


def _write_second_file(import_file: ImportFile, to: Destination) -> list[str]:
    path = to.path.with_name(f"{to.path.stem}-without-comments.csv")
    if import_file.without_comments:
        to.own.write(path, import_file.without_comments)
        return [_("Upload {file} too: it holds the grades of those who get no comment.").format(file=path)]
    # An earlier export's would pass for a part of this one.
    if path.is_file() and not to.own.is_foreign(path):
        path.unlink()
    return []


def _write_reports(system: str, import_file: ImportFile, to: Destination) -> list[str]:
    reports = moodle.reports(import_file) if system == "moodle" else _reports_for_uploaders(system, import_file)
    if not reports:
        return []
    if is_stream(to.path):
        return ["The zip of reports was left out. For that, name a file with --to."]
    zipped, path = io.BytesIO(), to.path.with_name(f"{to.path.stem}-feedback.zip")
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, final in reports.items():
            archive.writestr(name, _report_file(system, name, import_file.finals, final))
    to.own.write(path, zipped.getvalue())
    return [f"{path} holds {len(reports)} report(s); upload it after the grades."]


def _report_file(system: str, name: str, finals: Finals, final: Final) -> str | bytes:
    page = report(finals, final)
    return canvas_feedback.content(name, page, comment(finals.detailed(final))) if system == "canvas" else page


def _reports_for_uploaders(system: str, import_file: ImportFile) -> dict[str, Final]:
    """These systems find the student through what was handed in, so a partner who sent nothing gets no report."""
    return {
        final.hand_in.feedback_name: final
        for final in import_file.sent
        if final.hand_in and final.hand_in.system == system and final.hand_in.feedback_name
    }
