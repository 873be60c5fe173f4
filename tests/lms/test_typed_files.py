"""Rosters, dates and course.yml as people save and type them."""

from datetime import datetime

import pytest
from openpyxl import Workbook

from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook.grades import rounded
from autograder.lms.intake import read_roster
from autograder.times import read_time


def read(tmp_path, content):
    (tmp_path / "roster").write_bytes(content)
    return [(person.id, person.name) for person in read_roster(tmp_path / "roster").people]


@pytest.mark.parametrize(
    "content",
    [
        'Código,Nombre\n1020300,"Peña, Ana"\n'.encode(),
        "CODIGO;NOMBRE;;\r\n;;;\r\n1.020.300;Peña, Ana;;\r\n".encode("cp1252"),
        "Lista, 2027\n\nCódigo:\t2016\nCódigo\tNombre\tCorreo\n1020300.0\t Peña, Ana \t\n".encode("utf-16"),
        'sep=;\nNombre;Student ID\nPen\u0303a, Ana;="1020300"\nNombre;Student ID\n'.encode("utf-8-sig"),
    ],
)
def test_a_roster_reads_the_same_however_it_is_saved(tmp_path, content):
    assert read(tmp_path, content) == [("1020300", "Peña, Ana")]


def test_a_workbook_with_a_title_and_a_cover_sheet(tmp_path):
    book = Workbook()
    sheet = book.create_sheet()
    for row in (["Lista"], [], [None, "Documento", "Nombre"], [None, 1020300, "Ana"]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path, (tmp_path / "a.xlsx").read_bytes()) == [("1020300", "Ana")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Name\nAna\n", "no column of student ids"),
        (b"ID,Name\n", "lists no student"),
        (b"ID,Name\n1,Gil, Ana\n", "row 2: it has more cells"),
        (b'ID,Name\n1,"Ana\n2,Eva\n', "row 2: a quotation mark"),
        (b"ID,Name\n1,Ana\n1,Eva\n", "row 3: the id 1 is also in row 2"),
        (b"ID;Name\n1,02E+11;Ana\n", "rounded an id"),
        (b"PK\x03\x04cut", "not a whole .xlsx"),
        (b"Identifier,Last modified (submission),Last modified (grade)\nP 1,03/09/2027 8:00,-\n", "more than one date"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2027-03-09", "2027-03-09T23:59"),
        ("2027/3/9 8:52 pm", "2027-03-09T20:52"),
        ("Tuesday, 9 March 2027, 12:05 AM", "2027-03-09T00:05"),
        ("martes, 7 de diciembre de 2027, 8:52 p. m.", "2027-12-07T20:52"),
        ("9 ago. 2027 8:52", "2027-08-09T08:52"),
        ("25/03/2027 08:52", "2027-03-25T08:52"),
        ("2027-03-09 08:52 UTC-5", "2027-03-09T08:52-05:00"),
        ("2027-03-09 13:52:10.123456000 Z", "2027-03-09T13:52:10.123456+00:00"),
    ],
)
def test_dates(text, time):
    assert read_time(text).isoformat() == datetime.fromisoformat(time).isoformat()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("assignments: {a: {due: 2027-03-09}}", "timezone"),
        ("timezone: Bogota\nassignments: {}", "line 1: timezone"),
        ("timezone: UTC\nassignments:\n  a:\n    due: 09/03/2027", "line 4.*more than one date"),
        ("timezone: UTC\nassignments: {a: {due: March 9}}", "more than one date"),
        ("timezone: UTC\nassignments: {a: {due: 2027-03-09 10:00 CST}}", "not a date"),
        ("assignments: {a: {extensions: {1: 2027-03-09}}}", "no `due`"),
        ("scale: {max: 4,5}\nassignments: {}", "unknown key"),
    ],
)
def test_a_doubtful_course_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "course.yml").write_text(text)
    with pytest.raises(UserError, match=cause):
        Course.open(tmp_path)


def test_halves_round_up():
    assert [rounded(value, 1) for value in (59 / 100 * 5, 2.25, 2.9499, 2.94999995)] == [3.0, 2.3, 2.9, 3.0]
