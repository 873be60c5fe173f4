"""Reading Moodle's offline grading worksheet, in English or Spanish."""

import re
from datetime import datetime

from autograder.collect.people import Person, fold
from autograder.errors import UserError
from autograder.i18n import _
from autograder.lms import columns
from autograder.lms.moodle import groups
from autograder.lms.sheets import Sheet, number, read_sheet
from autograder.times import read_time

IDENTIFIER = ("Identifier", "Identificador")
GRADE = ("Grade", "Calificación")
MAXIMUM = ("Maximum grade", "Calificación máxima")
CAN_BE_CHANGED = ("Grade can be changed", "La calificación puede ser cambiada", "La calificación puede cambiarse")
HANDED_IN = ("Last modified (submission)", "Última modificación (entrega)", "Última modificación (envío)")
GRADED_AT = ("Last modified (grade)", "Última modificación (calificación)")
COMMENT = ("Feedback comments", "Comentarios de retroalimentación")
GROUP = ("Group", "Grupo")
_STATUS = ("Status", "Estado", "Estatus")
# Every row has one as soon as a single student has an override.
_DUE = ("Due date", "Fecha de entrega")
_EXTENSION = re.compile(r"(?:until|hasta):? (.*?\d:\d\d(?: ?[ap]\.? ?m\.?)?)", re.IGNORECASE)


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.columns(*IDENTIFIER) and sheet.columns(*GRADED_AT))


def cell(sheet: Sheet, row: list[str], titles: tuple[str, ...]) -> str:
    """Empty if the worksheet has no such column."""
    column = sheet.column(*titles)
    return "" if column is None else row[column]


def maximum(sheet: Sheet) -> str:
    return cell(sheet, next(iter(sheet.rows.values())), MAXIMUM) if sheet.rows else ""


def people(sheet: Sheet) -> dict[int, Person]:
    """By row number."""
    found = columns.people(sheet, own=("moodle", sheet.columns(*IDENTIFIER)[0]))
    places = [sheet.column(*titles) for titles in (_STATUS, GROUP, HANDED_IN, _DUE)]
    for line, person in found.items():
        status, group, handed_in, due = ("" if place is None else sheet.rows[line][place] for place in places)
        extension = _EXTENSION.search(status)
        person.group = groups.name_in_worksheet(group)
        person.draft = fold(status).startswith(("draft", "borrador"))
        person.reopened = fold(status).startswith(("reopened", "reabiert"))
        try:
            # The time of a reopened attempt is that of its opening.
            person.handed_in = None if person.reopened else _time(handed_in)
            person.extension = _time(extension[1]) if extension else None
            person.due = _time(due)
        except ValueError as error:
            raise sheet.fault(line, str(error)) from error
    return found


def _time(text: str) -> datetime | None:
    return None if text in ("", "-") else read_time(text)


def refuse_other_language(sheet: Sheet) -> None:
    """Read as a plain list, it would match nobody and lose every time and extension."""
    if not recognises(sheet) and _has_its_shape(sheet):
        message = _(
            "{file} is a Moodle grading worksheet in a language other than English or Spanish. Choose one of those in "
            "Moodle's language menu, download the worksheet again, and keep that language when you upload the grades."
        )
        raise UserError(message.format(file=sheet.name))


def refuse_file_in_other_language(name: str, content: bytes) -> None:
    """The same for a file in which no title is known."""
    try:
        sheet = read_sheet(name, content, lambda candidate: [0] if any(candidate.header) else [])
    except UserError:
        # Moodle's own files are regular tables.
        return
    if sheet:
        refuse_other_language(sheet)


def _has_its_shape(sheet: Sheet) -> bool:
    """A word and a number in the first column; later one maximum for all, and after it two columns of times."""
    if not sheet.rows:
        return False
    identifiers, *others = zip(*sheet.rows.values(), strict=True)
    words = {match[1] if (match := re.fullmatch(r"(\D{2,})\d+", each)) else None for each in identifiers}
    if len(words) > 1 or None in words:
        return False
    maxima = [index for index, cells in enumerate(others) if len(set(cells)) == 1 and number(cells[0])]
    return bool(maxima) and sum(all(map(_may_be_a_time, cells)) for cells in others[maxima[0] :]) >= 2


def _may_be_a_time(text: str) -> bool:
    """Every language writes the year in four digits, and then the hour."""
    return text == "-" or bool(re.search(r"\d{4}.*\d", text))
