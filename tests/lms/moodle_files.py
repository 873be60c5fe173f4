"""Invented worksheets and downloads, laid out as Moodle 4.5 writes them."""

import csv
import io

from tests.lms.invented import table

ON_TIME = "Tuesday, 9 March 2027, 8:00 PM"
GRADED_AT = "Monday, 15 March 2027, 11:20 AM"
_TITLES = {
    "identifier": "Identifier",
    "name": "Full name",
    "id": "ID number",
    "status": "Status",
    "due": "Due date",
    "group": "Group",
    "grade": "Grade",
    "maximum": "Maximum grade",
    "can_change": "Grade can be changed",
    "handed_in": "Last modified (submission)",
    "graded_at": "Last modified (grade)",
    "comment": "Feedback comments",
}


def worksheet(*students):
    """Each student is a dict of the cells that are unusual. Participant 1 has the id 1001, and so on."""
    usual = {"status": "Submitted for grading -  - ", "grade": "", "maximum": "100.00", "can_change": "Yes"}
    usual |= {"handed_in": ON_TIME, "graded_at": "-", "comment": ""}
    rows = [
        {"identifier": f"Participant {n}", "name": f"Student {n}", "id": 1000 + n} | usual | cells
        for n, cells in enumerate(students, 1)
    ]
    columns = [column for column in _TITLES if column in rows[0]]
    return table([[_TITLES[column] for column in columns], *([row[column] for column in columns] for row in rows)])


def folder(name, number):
    return f"{name}_{number}_assignsubmission_file/taller.ipynb"


def read_table(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))
