"""Canvas's gradebook, as it exports it or as a teacher types it for the importer."""

import re

from autograder.collect.people import Person, fold
from autograder.errors import UserError
from autograder.i18n import _
from autograder.lms import columns, teams
from autograder.lms.import_file import ImportFile, picked
from autograder.lms.sheets import Sheet, number, write_csv

_WITH_NUMBER = r"(.+) \(\d+\)"
# The importer takes any column whose title holds one of these, in these capitals, for a total, and drops it.
_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)")
_TEST_STUDENT = ("studenttest", "teststudent", "pruebaestudiantede", "estudiantedeprueba")


def recognises(sheet: Sheet) -> bool:
    if not (sheet.columns("ID") and sheet.columns("Section")):
        return False
    return _is_exported(sheet) or bool(sheet.columns("Student") and _plain_titles(sheet))


def _is_exported(sheet: Sheet) -> bool:
    return bool(sheet.columns("SIS Login ID") or sheet.matching(_WITH_NUMBER))


def people(sheet: Sheet) -> dict[int, Person]:
    found = columns.people(sheet, own=("canvas", sheet.columns("ID")[0]))
    if not _is_exported(sheet):
        # It may as well be a plain list, whose ID is the one that students type.
        for person in found.values():
            person.keys += [key.removeprefix("canvas-") for key in person.keys_in("canvas")]
    return {line: person for line, person in found.items() if fold(person.name) not in _TEST_STUDENT}


def fill(import_file: ImportFile) -> bytes:
    sheet, identity = import_file.sheet, _identity(import_file.sheet)
    possible = [row for row in sheet.rows.values() if fold(row[next(iter(identity))]) == "pointspossible"][:1]
    column = _choose(import_file, possible[0] if possible else None)
    rows = [*possible, *import_file.rows(column, possible[0][column] if possible else "")]
    return write_csv([[*identity.values(), _title(sheet, column)], *picked(rows, [*identity, column])])


def _identity(sheet: Sheet) -> dict[int, str]:
    """The columns that say who a row is about, in the order and spelling that the importer insists on."""
    titles = ["LastName", "FirstName", "ID"] if not sheet.columns("Student") else ["Student", "ID"]
    if sheet.columns("SIS Login ID") and sheet.columns("SIS User ID"):
        optional = [title for title in ("Integration ID", "Root Account") if sheet.columns(title)]
        titles += ["SIS User ID", "SIS Login ID", *optional]
    elif sheet.columns("SIS Login ID"):
        titles += ["SIS Login ID"]
    if not all(map(sheet.columns, titles)):
        raise UserError(_("{file} has no column titled Student, which Canvas needs.").format(file=sheet.name))
    return {sheet.columns(title)[0]: title for title in [*titles, "Section"]}


def _plain_titles(sheet: Sheet) -> dict[int, str]:
    """The columns that the importer would look for among the assignments by title alone."""
    others = {*sheet.columns(*columns.IDS, *teams.TITLES), *columns.name_columns(sheet), *sheet.matching(_WITH_NUMBER)}
    return {
        index: title
        for index, title in enumerate(sheet.header)
        if index > sheet.columns("Section")[0] and title and index not in others
    }


def _choose(import_file: ImportFile, possible: list[str] | None) -> int:
    sheet = import_file.sheet
    titles = {index: match[1] for index, match in sheet.matching(_WITH_NUMBER).items()}
    if import_file.wanted_column or import_file.finals.assignment.settings.column:
        titles |= _plain_titles(sheet)
    elif not _is_exported(sheet):
        titles = {index: title for index, title in _plain_titles(sheet).items() if not _TOTAL.search(title)}
    # Under a total, that row says "(read only)" in the teacher's language.
    read_only = {index for index, cell in enumerate(possible or ()) if cell and number(cell) is None}
    column = import_file.choose({index: title for index, title in titles.items() if index not in read_only})
    if column not in sheet.matching(_WITH_NUMBER):
        message = _("Canvas makes a new assignment unless one is titled exactly '{column}'. Read its preview.")
        import_file.warnings.append(message.format(column=sheet.header[column]))
    return column


def _title(sheet: Sheet, column: int) -> str:
    title = sheet.header[column]
    if column in sheet.matching(_WITH_NUMBER):
        # The importer finds the assignment by the number, and does not rename it.
        return _TOTAL.sub(lambda words: words[0].lower(), title)
    if _TOTAL.search(title):
        message = _(
            "Canvas would take '{column}' for a total and drop it. In {file}, add the assignment's number to that "
            "title, as in '{column} (123)'. The number ends the address of the assignment's page."
        )
        raise UserError(message.format(column=title, file=sheet.name))
    return title
