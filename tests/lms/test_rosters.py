"""A roster gives all its students, only them, and no team that is a guess."""

import csv
import io
import unicodedata

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from autograder.errors import UserError
from autograder.files import decode
from autograder.lms.intake import people_in, roster_sheet
from tests.lms import invented

KINDS = [
    "moodle_roster",
    "moodle_gradebook",
    "canvas_roster",
    "blackboard_roster",
    "brightspace_roster",
    "plain_roster",
]
CLASS = invented.students(18)
HEADER = ["Código", "Nombre"]
THREE = [HEADER, ["1001", "Ana Peña"], ["1002", "Luis Gil"], ["1003", "Eva Ruiz"]]


def read(content):
    return list(people_in(roster_sheet("roster", content)).values())


def workbook(tabs, hidden=(), merged=()):
    book, saved = Workbook(), io.BytesIO()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            tab.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        for cells in merged:
            tab.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def rows_of(content):
    text = decode(content)
    return list(csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count)))


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


def each_id(change):
    return each_cell(lambda cell: change(cell) if cell.startswith("10203") else cell)


HABITS = [
    lambda rows: [[title.upper() for title in rows[0]], *rows[1:]],
    lambda rows: [*rows[:5], rows[0], *rows[5:]],
    each_id(lambda cell: f"{int(cell):,}".replace(",", ".")),
    each_id(lambda cell: f"{cell}.0"),
    each_id(lambda cell: f"{int(cell):.6E}" if cell.isdigit() else cell),
    each_id(lambda cell: f"'{cell}"),
    each_cell(lambda cell: f" {cell}\u00a0"),
    lambda rows: [*rows, ["Total", "18", *[""] * (len(rows[0]) - 2)]],
    lambda rows: [*rows, ["Generado el 9 de marzo de 2027"]],
    lambda rows: [row for each in rows for row in (each, [""] * len(each))],
    lambda rows: [[*row, "", ""] for row in rows],
    lambda rows: [["", *row] for row in rows],
    lambda rows: [["Lista de clase"], [], ["Código:", "2016"], *rows],
]


@pytest.mark.parametrize("kind", KINDS)
@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    habits=st.sets(st.sampled_from(range(len(HABITS)))),
    separator=st.sampled_from(",;\t|"),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    form=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman", "NFD", "xlsx"]),
)
def test_every_kind_reads_the_same_however_it_is_saved(kind, habits, separator, newline, quoting, form):
    # Only a Mac ends lines with a carriage return alone, and it does not write Windows's code page.
    assume((newline, form) != ("\r", "cp1252"))
    clean = getattr(invented, kind)(CLASS)
    rows = rows_of(clean)
    for habit in sorted(habits):
        rows = HABITS[habit](rows)
    dialect = {"delimiter": separator, "lineterminator": newline, "quoting": quoting}
    if form == "xlsx":
        saved = workbook({"Lista": rows})
    elif form == "NFD":
        saved = unicodedata.normalize(form, invented.table(rows, "utf-8", **dialect).decode()).encode()
    else:
        saved = invented.table(rows, form, **dialect)

    people = read(saved)

    assert people == read(clean)
    assert [person.id for person in people] == [student.id for student in CLASS]
    assert all(student.last in person.name for person, student in zip(people, CLASS, strict=True))


@pytest.mark.parametrize("title", ["CÃ³digo", "C?digo", "C”DIGO", "C\ufffddigo"])
def test_a_title_that_an_earlier_save_has_garbled(title):
    assert [person.id for person in read(f"{title},Nombre\n1001,Ana".encode())] == ["1001"]


@pytest.mark.parametrize("saved", [invented.table, lambda rows: workbook({"Lista": rows})], ids=["csv", "xlsx"])
@pytest.mark.parametrize(
    "row",
    [
        *(["Total", "3"], ["TOTAL:", "3 estudiantes"], ["Total de estudiantes: 3", ""], ["3", "Total"], ["3", ""]),
        *(
            ["Promedio", "3,5"],
            ["Average", ""],
            ["3 estudiantes", ""],
            ["Firma", ""],
            ["Grupo 2", ""],
            ["Total", "tres"],
        ),
    ],
    ids=" ".join,
)
def test_a_row_that_is_no_student(saved, row):
    assert [person.id for person in read(saved([*THREE, row]))] == ["1001", "1002", "1003"]


@pytest.mark.parametrize(
    "rows",
    [
        [*THREE, ["1004", "Max Gil"], ["1005", "Min"], ["1006", ""], ["mgil", "Max"], ["a@example.edu", ""]],
        [["Username", "Name"], ["max", "Max"], ["media", "Medina"], ["totalmente", "Toto"], ["ana", ""]],
        [["Username"], ["max"], ["min"], ["ana"]],
        [["ID"], ["1"], ["2"], ["3"], ["CC 4"]],
    ],
)
def test_a_student_who_looks_like_one(rows):
    assert [person.id for person in read(invented.table(rows))] == [row[0] for row in rows[1:]]


@pytest.mark.parametrize("cell", ["1001\0", "\u202a1001\u202c", "\x1b[32m1001\x1b[0m", "10\u200b01"])
def test_characters_that_nobody_can_see(cell):
    assert read(invented.table([HEADER, [cell, "Ana Peña"], *THREE[2:]])) == read(invented.table(THREE))


def test_a_remark_beside_the_table():
    rows = [[*row, "se retira" * (row[0] == "1002")] for row in THREE]
    assert read(invented.table(rows)) == read(workbook({"Lista": rows})) == read(invented.table(THREE))


def test_every_visible_tab_of_students_counts():
    tabs = {
        "2026": [HEADER, ["901", "Old Student"]],
        "Temas": [["Código", "Tema"], ["T1", "Boosting"]],
        "Grupo 1": [[*HEADER, "Correo"], ["1001", "Ana Peña", "ana@example.edu"]],
        "Grupo 2": [["Grupo 2"], ["Nombre completo", "ID"], ["Luis Gil", "1002"], ["Eva Ruiz", "1003"]],
        "Usuarios": [["Correo", "Usuario"], ["ana@example.edu", "apena"]],
    }
    assert [(person.name, person.keys) for person in read(workbook(tabs, hidden=["2026"]))] == [
        ("Ana Peña", ["1001", "ana@example.edu", "apena"]),
        ("Luis Gil", ["1002"]),
        ("Eva Ruiz", ["1003"]),
    ]


def test_tabs_that_contradict_each_other_are_refused():
    with pytest.raises(UserError, match="sheet 'B', row 2: the id 1001 is also in sheet 'A', row 2"):
        read(workbook({"A": THREE, "B": [HEADER, ["1001", "Tom Abs"]]}))
    download = rows_of(invented.moodle_roster(CLASS))
    with pytest.raises(UserError, match="Delete or hide all but the newest"):
        read(workbook({"Old": download, "New": download}))


def test_export_fills_in_every_sections_tab(office):
    everyone = [invented.Student(0), invented.Student(6)]
    tabs = {f"Section {each.n}": rows_of(invented.brightspace_roster([each])) for each in everyone}
    tabs["Assistants"] = [HEADER, ["77", "Tom Abs"]]
    office.grade({f"{each.id}.ipynb": invented.notebook() for each in everyone}, workbook(tabs))
    assert office.export("brightspace")[1:] == [[f"#{each.id}", f"#{each.user}", "4", "#"] for each in everyone]


def teams(title, cells, first_id=1001):
    """The teams as letters in order of appearance, in lower case if in doubt, with - for none."""
    rows = [[str(first_id + index), f"Student {chr(65 + index)}", cell] for index, cell in enumerate(cells.split("|"))]
    return letters(read(invented.table([[*HEADER, title], *rows])))


def letters(people):
    order = list(dict.fromkeys(person.team for person in people if person.team))
    return "".join(chr((97 if p.team_in_doubt else 65) + order.index(p.team)) if p.team else "-" for p in people)


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "Sin pareja",
            "No tiene",
            "TBD",
            "por definir",
            "?",
            "¿?",
            "-",
            "N/A",
            "#N/A",
            "#REF!",
            "#¡VALOR!",
            "0",
            "Ninguna",
            "Solo(a)",
        ),
        *("SIN COMPAÑERO", "sin equipo asignado", "Aún no tiene pareja", "No partner yet", "unassigned", "Pendiente"),
    ],
)
def test_a_known_way_to_say_none(cell):
    assert teams("Pareja", f"{cell}|{cell}|P1|P1") == "--AA"


@pytest.mark.parametrize(
    ("title", "cells", "expected"),
    [
        ("Pareja", "P1|p 1|P2|P2|P3|", "AABBC-"),
        ("Equipo", "1|1|1|2|2|3|3|3|3", "AAABBCCCC"),
        ("Team", "Team A|Team A|Team B|Team B", "AABB"),
        ("Equipo", "Sin Límites|Sin Límites|No Free Lunch|No Free Lunch|Los 4 Fantásticos|Los 4 Fantásticos", "AABBCC"),
        ("Equipo", "Los Tigres|Los Tigres|Los Tigres|", "AAA-"),
        ("Pareja", "1001-1002|1001-1002", "AA"),
        ("Equipo", "x|x|y|y", "AABB"),
        ("Equipo", "x|x|1|1", "aaBB"),
        ("Pareja", "P1|P1|P1|P2|P2", "aaaBB"),
        ("Equipo", "1|1|2|2|99|99|99|99|99", "AABBccccc"),
        ("Equipo", "Rojo|Rojo|Azul|Azul|resto|resto|resto|resto", "AABBcccc"),
        ("Equipo", "E1|E1|E2|E2|ya veremos|ya veremos", "AABBcc"),
        ("Equipo", "Rojo|Rojo|no consiguió equipo|no consiguió equipo|Retirado|Retirado", "AAbbcc"),
        ("Equipo", "ya veremos|ya veremos|ya veremos", "aaa"),
        ("Equipo", "1|1|1|1|1|1|1|1", "aaaaaaaa"),
        ("Pareja", "Student C|Student C|", "aa-"),
    ],
)
def test_labels(title, cells, expected):
    assert teams(title, cells) == expected


@pytest.mark.parametrize(
    ("cells", "first_id", "expected"),
    [
        ("1002|1001|1.004|1003.0|", 1001, "AABB-"),
        ("1002||1003|1003|1005", 1001, "AABB-"),
        ("1002|1001|P1|P1", 1001, "AABB"),
        ("1002|Sin pareja", 1001, "aa"),
        ("1003|1003|", 1001, "aaa"),
        ("1002|1003|1002", 1001, "aaa"),
        ("1002|P1|P1", 1001, "aaa"),
        ("1002|1001|1004|1003|1099|1099", 1001, "AABBcc"),
        ("2|1|4|3", 1, "AABB"),
        ("1|1|2|2|3", 1, "AABBC"),
        ("2|1|1|2", 1, "ABBA"),
    ],
)
def test_a_partners_id(cells, first_id, expected):
    assert teams("Pareja", cells, first_id) == expected


def test_a_label_that_each_section_uses_is_in_doubt():
    header, rows = [*HEADER, "Equipo", "Grupo"], [[str(1001 + n), f"Student {n}", "1", "AB"[n // 2]] for n in range(4)]
    assert letters(read(invented.table([header, *rows]))) == "aaaa"
    assert letters(read(invented.table([header, *rows[1:3]]))) == "AA"
    assert letters(read(workbook({"A": [header, rows[1]], "B": [header, rows[2]]}))) == "aa"


def test_a_label_in_merged_cells():
    rows = [[*row, label] for row, label in zip(THREE, ["Equipo", "E1", "", ""], strict=True)]
    assert letters(read(workbook({"Lista": rows}, merged=["C2:C3"]))) == "AA-"


def test_nobody_gets_a_grade_through_a_placeholder(office):
    cells = ["Sin pareja", "Sin pareja", "ya veremos", "ya veremos", "P1", "P1", "P2", "P2"]
    roster = invented.table([["Código", "Pareja"], *([str(1001 + index), cell] for index, cell in enumerate(cells))])
    office.grade({f"{student}.ipynb": invented.notebook() for student in (1001, 1003, 1005)}, roster)
    graded = {student for student, grade in office.grades().items() if grade}
    assert graded == {"1001", "1003", "1005", "1006"}
