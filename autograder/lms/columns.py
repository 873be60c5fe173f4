"""The columns that say who a row is about, in any roster."""

import re
import unicodedata

from autograder.collect.people import Person, alike, fold
from autograder.i18n import _
from autograder.lms import summary_rows, teams
from autograder.lms.sheets import Sheet

# The first that a student has is the id that reports show.
IDS = (
    *("Student ID", "ID number", "SIS User ID", "OrgDefinedId", "SID", "Student number", "Número de ID"),
    *("ID de estudiante", "Código", "Código estudiante", "Documento", "Número de documento", "Cédula"),
    *("Identificación", "Matrícula", "Carné", "ID", "Username", "SIS Login ID", "Login", "Nombre de usuario"),
    *("Usuario", "Email", "Email address", "Correo", "Correo electrónico", "Correo institucional"),
    *("Dirección de correo", "Dirección de correo electrónico", "Dirección Email"),
)
_FULL_NAMES = ("Full name", "Nombre completo", "Nombres y apellidos", "Apellidos y nombres", "Student", "Estudiante")
_FIRST_NAMES = ("First name", "Nombre", "Nombres", "Name")
_LAST_NAMES = ("Last name", "Surname", "Apellidos", "Apellido")


def name_columns(sheet: Sheet) -> list[int]:
    return sheet.columns(*_FULL_NAMES)[:1] or sheet.columns(*_FIRST_NAMES)[:1] + sheet.columns(*_LAST_NAMES)[:1]


def people(sheet: Sheet, own: tuple[str, int] | None = None) -> dict[int, Person]:
    """By the number of their first row. `own` is a system's name and the column that holds its internal numbers."""
    ids = [column for column in sheet.columns(*IDS) if not own or column != own[1]]
    names = [sheet.columns(*titles) for titles in (_FULL_NAMES, _FIRST_NAMES, _LAST_NAMES)]
    found = {}
    for number, row in sheet.rows.items():
        full, first, last = (next((row[column] for column in each if row[column]), "") for each in names)
        if any("\n" in cell for cell in (full, first, last, *(row[column] for column in ids))):
            raise sheet.fault(number, "a quotation mark is not closed, or a name or id holds a line break")
        # A title again, as under a header that is two rows high.
        cells = [row[column] for column in ids if fold(row[column]) != fold(sheet.header[column])]
        keys = [key for cell in cells if (key := _id(sheet, number, cell))]
        internal = re.findall(r"^\D*(\d+)$", _id(sheet, number, row[own[1]])) if own else []
        if keys or internal:
            found[number] = Person(
                id=(keys + internal)[0],
                name=" ".join((full or f"{first} {last}").split()),
                keys=[f"{own[0]}-{digits}" for digits in internal if own] + keys,
            )
    rows_of = _rows_of_each(sheet, summary_rows.only_students(sheet, found))
    students = {first: _merged(sheet, found, numbers) for first, numbers in rows_of.items()}
    teams.assign(sheet, students, rows_of)
    return students


def _rows_of_each(sheet: Sheet, found: dict[int, Person]) -> dict[int, list[int]]:
    """Each student's row numbers, by the first. A student may be listed twice, or in two tabs."""
    rows_of: dict[int, list[int]] = {}
    first_with: dict[str, int] = {}
    for number, person in found.items():
        # Another tab may list them by email alone.
        emails = [key for key in person.keys if "@" in key]
        elsewhere = (first_with[key] for key in emails if sheet.tab(first_with.get(key, number)) != sheet.tab(number))
        first = first_with.get(person.id) if person.id in first_with else next(elsewhere, None)
        if first is None:
            first = number
        elif person.name and found[first].name and not alike(found[first].name, person.name):
            message = _("the id {id} is also in {place}, under another name")
            raise sheet.fault(number, message.format(id=person.id, place=sheet.place(first)))
        rows_of.setdefault(first, []).append(number)
        first_with[person.id] = first
        if sheet.places:
            first_with |= {key: first for key in emails if key not in first_with}
    return rows_of


def _merged(sheet: Sheet, found: dict[int, Person], numbers: list[int]) -> Person:
    """Their first row, and what other tabs add to it."""
    person = found[numbers[0]]
    for other in (found[number] for number in numbers if sheet.tab(number) != sheet.tab(numbers[0])):
        person.name, person.keys = person.name or other.name, list(dict.fromkeys(person.keys + other.keys))
    return person


def _id(sheet: Sheet, number: int, cell: str) -> str:
    if exponential := re.fullmatch(r"(\d(?:[.,]\d+)?)E\+(\d{1,3})", cell, re.IGNORECASE):
        if len(digits := fold(exponential[1])) == int(exponential[2]) + 1:
            return digits
        raise sheet.fault(number, f"a spreadsheet has rounded an id to {cell}. Use the file as it was downloaded")
    # Brightspace's mark for text, and spreadsheets' own.
    cell = re.sub(r"""^[#']|^="|"$""", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d{1,3}([.,' ]\d{3})+", cell := re.sub(r"(?<=\d)[.,]00?$", "", cell)):
        return re.sub(r"\D", "", cell)
    return "" if fold(cell) in ("", "na") else cell
