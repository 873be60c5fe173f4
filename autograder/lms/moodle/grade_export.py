"""The export of Moodle's gradebook, which is filled in for its CSV import."""

import re

from autograder.i18n import _
from autograder.lms import columns
from autograder.lms.moodle import worksheet
from autograder.lms.sheets import Sheet
from autograder.lms.upload import Table, Upload, picked

_STAMP = ("Last downloaded from this course", "Última descarga de este curso", "Último descargado desde este curso")
_ITEM = r"(?!course total|total del curso)(?:[^:]+: ?)?(.+) \(Real\)"
_ASSIGNMENT_ITEM = re.compile(r"(Assignment|Tarea) ?:", re.IGNORECASE)


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.columns(*_STAMP) or sheet.matching(_ITEM))


def table(upload: Upload) -> Table:
    sheet = upload.sheet
    column = upload.choose({index: match[1] for index, match in sheet.matching(_ITEM).items()})
    is_assignment = _ASSIGNMENT_ITEM.match(sheet.header[column])
    # The export gives no maximum. A worksheet's is that of an assignment, and never of a manual item.
    maximum = _maximum_in_worksheet(upload) if is_assignment and not upload.out_of else ""
    if is_assignment:
        upload.warnings.append(
            _("Moodle marks imported grades as overridden, after which the worksheet and `push` cannot change them.")
        )
    rows = [sheet.header, *upload.rows(column, maximum)]
    # With the download stamp, Moodle refuses to replace a newer grade.
    return picked(rows, [*columns.name_columns(sheet), *sheet.columns(*columns.IDS), column, *sheet.columns(*_STAMP)])


def _maximum_in_worksheet(upload: Upload) -> str:
    for sheet in filter(worksheet.recognises, upload.earlier_sheets):
        if maximum := worksheet.maximum(sheet):
            message = _("The grades are out of {maximum}, as {file} says. If that is wrong, give --out-of.")
            upload.warnings.append(message.format(maximum=maximum, file=sheet.name))
            return maximum
    return ""
