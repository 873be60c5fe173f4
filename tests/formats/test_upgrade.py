"""A class that release 0.2.0 graded and the instructor marked, graded again from the same download.

upgrade/ holds 0.2.0's handout of `scale`, and its gradebook after: grading `download`; grading a corrected notebook as
moodle-4004 and as moodle-4010; a mark of 1.5 on every answer; and an override of 5 on moodle-4002's code.
"""

import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.gradebooks import digest_of
from tests.lms import invented
from tests.lms.invented import RIGHT, WRONG, Student

STORED = Path(__file__).with_name("upgrade")
PRINTED = {"output_type": "stream", "name": "stdout", "text": "✓ standardise\n"}


def filled(code, student="", partner="", below=False):
    notebook = json.loads((STORED / "scale.ipynb").read_bytes())
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        source = "".join(cell["source"])
        if source.startswith("def standardise"):
            source = f"{source}\n\n\n{code}" if below else code
        for field, value in {"student_id": student, "partner_id": partner, "answer_test_data": "Train's."}.items():
            source = source.replace(f'{field} = ""', f'{field} = "{value}"').replace(
                f"{field} = ''", f'{field} = "{value}"'
            )
        cell.update(source=source, outputs=[PRINTED])
    return json.dumps(notebook)


def download(folder):
    everyone = [Student(number) for number in (0, 1, 2, 4, 6, 8, 10, 12, 16)]
    everyone[1].uploads, everyone[1].time = True, Student(2).time
    pair = filled(RIGHT, everyone[0].id, everyone[1].id)
    module = "import numpy\nfrom more import axis\n" + RIGHT.replace("=0", "=axis")
    handed_in = [
        {"a.ipynb": pair},
        {"a.ipynb": pair, "a.pdf": "%PDF"},
        {"a.ipynb": filled(WRONG), "photo.png": "x"},
        {"a.ipynb": filled(WRONG + "  # Replaced."), "a.pdf": "%PDF"},
        {"a.ipynb": filled("from mine import standardise"), "mine.py": RIGHT + "\n"},
        {"a.ipynb": filled(RIGHT + "\nopen('data.csv')"), "data.csv": "1"},
        # 0.2.0 could not read the next two, and missed the last one's second module.
        {"a.ipynb": filled(WRONG, below=True), "a.pdf": "%PDF"},
        {"a.ipynb": filled(RIGHT, below=True), "a.pdf": "%PDF"},
        {"a.ipynb": filled("from mine import standardise  # Two."), "mine.py": module, "more.py": "axis = 0"},
    ]
    files = {
        f"{student.name}_{4000 + student.n}_assignsubmission_file/{name}": content
        for student, own in zip(everyone, handed_in, strict=True)
        for name, content in own.items()
    }
    (folder / "course.yml").write_text(invented.COURSE)
    (folder / "worksheet.csv").write_bytes(invented.moodle_roster(everyone))
    invented.write_zip(folder / "download.zip", files)


def test_every_mark_and_grade_stays_and_nothing_is_held(course):
    download(course.folder)
    (course.folder / "grading").mkdir()
    with closing(sqlite3.connect(course.folder / "grading/gradebook.sqlite")) as db:
        db.executescript((STORED / "gradebook.sql").read_text(encoding="utf-8"))
    then = csv.DictReader((STORED / "grades.csv").read_text(encoding="utf-8-sig").splitlines())
    grades = {row["student"]: float(row["grade"]) if row["grade"] else None for row in then}
    for _ in range(2):
        now = course.grade("scale", "download.zip", "--roster", "worksheet.csv")
        assert not [result["held"] for result in now.values() if result["held"]]
        # The last is owed the code's points, and the one before it has an answer that nobody could mark yet.
        assert {student: result["grade"] for student, result in now.items()} == grades | {"1020316": 4.8}
        assert now["1020312"]["score"] == 8
    assert len(digest_of(course.folder, "moodle-4002")) > 64
