"""Moodle: the submissions zip, the offline grading worksheet, the gradebook and feedback files."""

import re
from contextlib import suppress
from datetime import datetime

from autograder.collect.people import Person, fold
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.errors import UserError
from autograder.gradebook.finals import Final
from autograder.lms import columns
from autograder.lms.sheets import Sheet, write_csv
from autograder.lms.upload import Upload, picked
from autograder.times import read_time

IDENTIFIER = ("Identifier", "Identificador")
_GRADE = ("Grade", "Calificación")
_GRADED_AT = ("Last modified (grade)", "Última modificación (calificación)")
_STAMP = ("Last downloaded from this course", "Última descarga de este curso", "Último descargado desde este curso")
_ITEM = r"(?!course total|total del curso)(?:[^:]+: ?)?(.+) \(Real\)"
_NAME = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+_?(.*)")


def layout(tops: Tops) -> dict[str, Submission]:
    found = {}
    for top, entries in tops.items():
        if match := _NAME.fullmatch(top):
            name, digits, file = match.groups()
            # The number is a participant's or a group's, in this assignment alone.
            owner = Person(id=digits, name=name, keys=[f"moodle-{digits}"])
            hand_in = HandIn(system="moodle", owners=[owner], feedback_name=_folder(name, digits))
            found[top] = Submission(owner.keys[0], renamed(entries, file), hand_in)
    return found


def recognises(sheet: Sheet) -> bool:
    return _is_worksheet(sheet) or bool(sheet.columns(*_STAMP) or sheet.matching(_ITEM))


def _is_worksheet(sheet: Sheet) -> bool:
    return bool(sheet.columns(*IDENTIFIER) and sheet.columns(*_GRADED_AT))


def people(sheet: Sheet) -> dict[int, Person]:
    if not _is_worksheet(sheet):
        return columns.people(sheet)
    found = columns.people(sheet, own=("moodle", sheet.columns(*IDENTIFIER)[0]))
    titles = [
        ("Status", "Estado", "Estatus"),
        ("Group", "Grupo"),
        ("Last modified (submission)", "Última modificación (entrega)", "Última modificación (envío)"),
        ("Due date", "Fecha de entrega"),
    ]
    places = [sheet.column(*each) for each in titles]
    for line, person in found.items():
        status, person.group, handed_in, override = ("" if at is None else sheet.rows[line][at] for at in places)
        extension = re.search(r"(?:until|hasta):? (.*?\d:\d\d(?: ?[ap]\.? ?m\.?)?)", status, re.IGNORECASE)
        person.draft = fold(status).startswith(("draft", "borrador"))
        try:
            person.handed_in, person.extension = _time(handed_in), _time(extension[1] if extension else override)
        except ValueError as error:
            raise sheet.fault(line, str(error)) from error
    return found


def _time(cell: str) -> datetime | None:
    return None if cell in ("", "-") else read_time(cell)


def fill(upload: Upload) -> bytes:
    rows = _worksheet(upload) if _is_worksheet(upload.sheet) else _gradebook(upload)
    # Moodle's CSV reader takes a backslash for an escape.
    return write_csv([cell.replace("\\", "&#92;") for cell in row] for row in rows)


def _worksheet(upload: Upload) -> list[list[str]]:
    sheet, settings = upload.sheet, upload.finals.assignment.course.settings
    grade, graded_at = sheet.column(*_GRADE), sheet.columns(*_GRADED_AT)[0]
    limit = sheet.column("Maximum grade", "Calificación máxima")
    if grade is None or limit is None:
        raise UserError(f"{sheet.name} lacks the grade or its maximum. Set the Moodle assignment to take points.")
    maximum = next(iter(sheet.rows.values()))[limit]
    feedback = sheet.column("Feedback comments", "Comentarios de retroalimentación")
    rows = upload.rows(grade, maximum, comma="," in maximum, comments=feedback)
    if any(len(final.person.keys_in("moodle")) > 1 for final in upload.sent):
        raise UserError(f"{sheet.name} is the worksheet of another assignment than the one given to `grade`.")
    for row in rows:
        # Moodle skips a row whose grade is newer than this cell, and cannot read its own Spanish dates.
        with suppress(ValueError):
            row[graded_at] = settings.zoned(read_time(row[graded_at])).isoformat()
    return [sheet.header, *rows]


def _gradebook(upload: Upload) -> list[list[str]]:
    sheet = upload.sheet
    column = upload.choose({index: match[1] for index, match in sheet.matching(_ITEM).items()})
    rows = [sheet.header, *upload.rows(column, maximum="")]
    # With the download stamp, Moodle refuses to replace a newer grade.
    return picked(rows, [*columns.name_columns(sheet), *sheet.columns(*columns.IDS), column, *sheet.columns(*_STAMP)])


def feedback_name(final: Final) -> str | None:
    hand_in, person = final.hand_in, final.person
    if hand_in and hand_in.system == "moodle":
        owner = hand_in.owners[0]
        if not person.keys_in("moodle") or (person.group and fold(person.group) == fold(owner.name)):
            return hand_in.feedback_name
    return next((_folder(person.name, key.removeprefix("moodle-")) for key in person.keys_in("moodle")), None)


def _folder(name: str, digits: str) -> str:
    name = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
    return f"{name}_{digits}_assignsubmission_file/report.html"
