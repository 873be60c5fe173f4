"""What Canvas's importers need, by lib/gradebook_importer.rb and app/models/assignment.rb in its source."""

import io
import zipfile

import nbformat
import pytest

from autograder.collect.sources import submissions_in
from autograder.errors import UserError
from autograder.lms.canvas import download
from tests.lms.invented import notebook, write_zip

FILES = {"unoana_11_9001_a.ipynb": notebook(), "dosben_12_9002_a.ipynb": notebook()}


def roster(*titles, possible="10.00"):
    rows = [["Student", "ID", "Section", *titles, "Current Score"]]
    if possible:
        rows.append(["    Points Possible", "", "", *[possible] * len(titles), "(read only)"])
    rows += [[name, user, "S1", *[""] * len(titles), "70"] for name, user in [("Ana Uno", "11"), ("Ben Dos", "12")]]
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize("total", ["Final Grade", "Current Score", "Final Points", "Override Grade"])
def test_an_assignment_whose_title_the_importer_would_take_for_a_total(office, total):
    office.grade(FILES, roster(f"Lab {total} (501)"))
    header, _possible, *rows = office.export("canvas", "--column", f"Lab {total}")
    assert header == ["Student", "ID", "Section", f"Lab {total.lower()} (501)"]
    assert [row[-1] for row in rows] == ["8", "8"]


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        (roster("Lab"), []),
        (roster("Quiz", "Lab"), ["--column", "Lab"]),
        (roster("Quiz (500)", "Lab"), ["--column", "lab"]),
        (roster("Lab", possible=""), ["--column", "Lab", "--out-of", "10"]),
        (roster("Lab").replace("Student,ID,Section", "STUDENT,id,section"), []),
    ],
)
def test_a_sheet_typed_by_hand(office, sheet, options):
    office.grade(FILES, sheet)
    header, *rows = office.export("canvas", *options)
    assert header == ["Student", "ID", "Section", "Lab"]
    assert rows[-2:] == [["Ana Uno", "11", "S1", "8"], ["Ben Dos", "12", "S1", "8"]]
    assert "titled exactly 'Lab'" in " ".join(office.said.split())


def test_its_ids_also_name_plain_files(office):
    office.grade({"11.ipynb": notebook()}, roster("Lab"))
    assert office.grades() == {"11": 4.0, "12": None}


@pytest.mark.parametrize(
    ("column", "cause"), [("Lab Final Grade", "add the assignment's number"), ("Current Score", "which column")]
)
def test_a_column_that_canvas_would_drop_is_refused(office, column, cause):
    office.grade(FILES, roster("Lab Final Grade"))
    with pytest.raises(UserError, match=cause):
        office.export("canvas", "--column", column)


def test_a_report_is_a_file_of_the_kind_that_canvas_names_it(office):
    zipped = write_zip(io.BytesIO(), {"a.ipynb": notebook()}).getvalue()
    files = {"unoana_11_9000_notes.pdf": "%PDF", "unoana_11_9001_a.ipynb": notebook(), "dosben_12_9002_a.ZIP": zipped}
    files["treseva_13_9003_a.py"] = "def standardise(X):\n    return X\nanswer_test_data = ''"
    office.grade(files, roster("Scale (501)") + "\nEva Tres,13,S1,,")
    office.export("canvas")

    with zipfile.ZipFile(office.folder / "up-feedback.zip") as archive:
        reports = {name: archive.read(name) for name in archive.namelist()}
    assert set(reports) == {"unoana_11_9001_report.ipynb", "dosben_12_9002_report.zip", "treseva_13_9003_report.py"}
    report = nbformat.reads(reports["unoana_11_9001_report.ipynb"].decode(), 4)
    nbformat.validate(report)
    assert "Ana Uno" in report.cells[1].outputs[0].data["text/html"]
    assert "Ben Dos" in zipfile.ZipFile(io.BytesIO(reports["dosben_12_9002_report.zip"])).read("report.html").decode()
    assert all(line.startswith("# ") for line in reports["treseva_13_9003_report.py"].decode().splitlines())
    assert b"# Code: 0 / 8" in reports["treseva_13_9003_report.py"]


def test_the_attachments_number_orders_the_uploads(tmp_path):
    source = write_zip(tmp_path / "a.zip", FILES | {"treseva_13_text.html": "<p>"})
    sequences = {each.id: each.hand_in.sequence for each in submissions_in(source, [download.layout])}
    assert sequences == {"canvas-11": 9001, "canvas-12": 9002, "canvas-13": None}
