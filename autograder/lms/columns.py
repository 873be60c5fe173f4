"""The columns that say who a row is about, in any roster."""

import re
import unicodedata

from autograder.collect.people import Person, fold, means_nobody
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
# Not "Group" or "Grupo", which often means a section of the course.
_TEAMS = ("Team", "Pair", "Equipo", "Pareja", "group_name")


def name_columns(sheet: Sheet) -> list[int]:
    return sheet.columns(*_FULL_NAMES)[:1] or sheet.columns(*_FIRST_NAMES)[:1] + sheet.columns(*_LAST_NAMES)[:1]


def people(sheet: Sheet, own: tuple[str, int] | None = None) -> dict[int, Person]:
    """By row number. `own` is a system's name and the column that holds its internal numbers."""
    ids = [column for column in sheet.columns(*IDS) if not own or column != own[1]]
    names, teams = name_columns(sheet), sheet.columns(*_TEAMS)[:1]
    found = {}
    for number, row in sheet.rows.items():
        if any("\n" in row[column] for column in (*ids, *names)):
            raise sheet.fault(number, "a quotation mark is not closed, or a name or id holds a line break")
        keys = [key for column in ids if (key := _id(sheet, number, row[column]))]
        internal = re.findall(r"\d+$", _id(sheet, number, row[own[1]])) if own else []
        if keys or internal:
            found[number] = Person(
                id=(keys + internal)[0],
                name=" ".join(" ".join(row[column] for column in names).split()),
                keys=[f"{own[0]}-{digits}" for digits in internal if own] + keys,
                team="".join(row[column] for column in teams if not means_nobody(row[column])),
            )
    return found


def _id(sheet: Sheet, number: int, cell: str) -> str:
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", cell, re.IGNORECASE):
        raise sheet.fault(number, f"a spreadsheet has rounded an id to {cell}. Use the file as it was downloaded")
    # Brightspace's mark for text, and spreadsheets' own.
    cell = re.sub(r"""^[#']|^="|"$""", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d{1,3}([.,' ]\d{3})+", cell := re.sub(r"(?<=\d)[.,]00?$", "", cell)):
        return re.sub(r"\D", "", cell)
    return "" if fold(cell) in ("", "na") else cell
