"""The export of Moodle's gradebook, which is filled in for its CSV import."""

import re

from autograder.i18n import _
from autograder.lms import columns
from autograder.lms.import_file import ImportFile, Table, picked
from autograder.lms.moodle import worksheet
from autograder.lms.sheets import Sheet

_STAMP = ("Last downloaded from this course", "Última descarga de este curso", "Último descargado desde este curso")
_ITEM = r"(?!course total|total del curso)(?:[^:]+: ?)?(.+) \(Real\)"
_ASSIGNMENT_ITEM = re.compile(r"(Assignment|Tarea) ?:", re.IGNORECASE)


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.columns(*_STAMP) or sheet.matching(_ITEM))


def table(import_file: ImportFile) -> Table:
    sheet = import_file.sheet
    column = import_file.choose({index: match[1] for index, match in sheet.matching(_ITEM).items()})
    is_assignment = _ASSIGNMENT_ITEM.match(sheet.header[column])
    # The export gives no maximum. A worksheet's is that of an assignment, and never of a manual item.
    maximum = _maximum_in_worksheet(import_file) if is_assignment and not import_file.out_of else ""
    if is_assignment:
        import_file.warnings.append(
            _("Moodle marks imported grades as overridden, after which the worksheet and `push` cannot change them.")
        )
    rows = [sheet.header, *import_file.rows(column, maximum)]
    # With the download stamp, Moodle refuses to replace a newer grade.
    return picked(rows, [*columns.name_columns(sheet), *sheet.columns(*columns.IDS), column, *sheet.columns(*_STAMP)])


def _maximum_in_worksheet(import_file: ImportFile) -> str:
    for sheet in filter(worksheet.recognises, import_file.earlier_sheets):
        if maximum := worksheet.maximum(sheet):
            message = _("The grades are out of {maximum}, as {file} says. If that is wrong, give --out-of.")
            import_file.warnings.append(message.format(maximum=maximum, file=sheet.name))
            return maximum
    return ""
