"""From each system's download, through the real grader, to every grade on the right row."""

import csv
import io
import os
import re
import zipfile

import pytest

from tests.gradebooks import give, standing_in
from tests.lms import invented

# The format, and the uploaded file's columns for the student and the grade.
UPLOADS = {
    "moodle": ("moodle", "Número de ID", "Calificación"),
    "canvas": ("canvas", "SIS User ID", "Scale (88123)"),
    "blackboard": ("blackboard", "Student ID", "Scale [Total Pts: 5 Score] |409581"),
    "brightspace": ("brightspace", "OrgDefinedId", "Scale Points Grade"),
    "gradescope": ("csv", "student", "grade"),
    "classroom": ("csv", "student", "grade"),
    "nbgrader": ("csv", "student", "grade"),
}


def uploaded(path, student, grade):
    rows = csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))
    cells = [(row[student].lstrip("#"), row[grade]) for row in rows if row[student]]
    assert len(dict(cells)) == len(cells)
    return {key: float(cell.replace(",", ".")) if cell else None for key, cell in cells}


@pytest.mark.parametrize(
    ("system", "size"), [("moodle", 6), *(pytest.param(system, 120, marks=pytest.mark.slow) for system in UPLOADS)]
)
def test_every_grade_lands_on_its_row(course, system, size):
    everyone, folder = invented.students(size), course.folder
    settings = invented.COURSE
    if system == "canvas":
        settings += "    handed_in:\n" + "".join(f"      canvas-{5000 + s.n}: {s.time}\n" for s in everyone if s.late)
    if system == "classroom":
        settings += "    handed_in:\n" + "".join(f"      typed-{s.id}: {s.time}\n" for s in everyone if s.late)
    (folder / "course.yml").write_text(settings)
    download, roster = invented.download(system, everyone, folder)

    results = course.grade("scale", download, "--roster", roster, "--jobs", 1)
    assert {key: each["status"] for key, each in results.items()} == {
        s.id: "missing" if s.absent else "graded" for s in everyone
    }
    assert not any(each["grade"] for each in results.values())
    with standing_in(folder) as standing:
        for s in (s for s in everyone if s.uploads):
            give(
                standing, results[s.id]["submission"], "test_data", points=s.mark, answer=f"answer #{s.n}#", digest=None
            )

    file_format, *columns = UPLOADS[system]
    said = course.run("export", "scale", "--format", file_format, "--to", "up.csv").stderr
    expected = {s.id: s.grade for s in everyone if file_format == "csv" or not s.absent}
    assert uploaded(folder / "up.csv", *columns) == expected
    assert all(s.id in said for s in everyone if s.absent)
    assert "Quiz" not in (folder / "up.csv").read_text()

    if system in ("moodle", "canvas", "brightspace"):
        with zipfile.ZipFile(folder / "up-feedback.zip") as archive:
            answers = {
                int(re.search(r"\d+", name)[0]) % 1000: re.findall(r"#(\d+)#", archive.read(name).decode())
                for name in archive.namelist()
            }
        served = [s for s in everyone if s.uploads or (system == "moodle" and not s.absent)]
        assert answers == {s.n: [str(s.author)] for s in served}
    if system == "moodle":
        (folder / "book.csv").write_bytes(invented.moodle_gradebook(everyone))
        course.run("export", "scale", "--format", "moodle", "--roster", "book.csv", "--to", "up.csv")
        assert uploaded(folder / "up.csv", "Número de ID", "Tarea:Scale (Real)") == expected


def test_a_rerun_imports_no_large_library(course):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["ID"], [1001]):
        book.active.append(row)
    book.save(course.folder / "roster.xlsx")
    (course.folder / "1001.ipynb").write_text(invented.notebook())
    arguments = "grade", "scale", "1001.ipynb", "--roster", "roster.xlsx"
    course.run(*arguments)
    imports = course.run(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "autograder.lms.intake" in imports
    assert not re.search(r"\| +(numpy|pandas|openpyxl)$", imports, re.MULTILINE)
