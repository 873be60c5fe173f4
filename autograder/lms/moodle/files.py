"""Moodle's two kinds of roster, the grading worksheet and the gradebook's export, as one format."""

from autograder.collect.people import Person
from autograder.gradebook.finals import Final
from autograder.i18n import _
from autograder.lms import columns
from autograder.lms.import_file import ImportFile, Table
from autograder.lms.moodle import feedback_zip, grade_export, worksheet, worksheet_upload
from autograder.lms.sheets import Sheet, write_csv


def recognises(sheet: Sheet) -> bool:
    return worksheet.recognises(sheet) or grade_export.recognises(sheet)


def people(sheet: Sheet) -> dict[int, Person]:
    return worksheet.people(sheet) if worksheet.recognises(sheet) else columns.people(sheet)


def fill(import_file: ImportFile) -> bytes:
    if not worksheet.recognises(import_file.sheet):
        return _csv(grade_export.table(import_file))
    first, second = worksheet_upload.tables(import_file)
    import_file.without_comments = _csv(second) if second else None
    return _csv(first)


def _csv(table: Table) -> bytes:
    # Moodle's CSV reader takes a backslash for an escape.
    return write_csv([cell.replace("\\", "&#92;") for cell in row] for row in table)


def reports(import_file: ImportFile) -> dict[str, Final]:
    """Whose report goes under each name in the feedback zip."""
    worksheets = filter(worksheet.recognises, [import_file.sheet, *import_file.earlier_sheets])
    by_groups = any(sheet.columns(*worksheet.GROUP) for sheet in worksheets)
    paths = [(feedback_zip.path_for(final, by_groups), final) for final in import_file.sent]
    if by_groups and (unreached := [final.person.label for path, final in paths if not path]):
        message = _("No report for {students}: in group work, Moodle takes one only under the number of their group.")
        import_file.warnings.append(message.format(students=", ".join(unreached)))
    return {path: final for path, final in paths if path}
