"""Tables of grades, as CSV or xlsx. A grade that is not final is an empty cell, never a zero."""

import csv
import io
import re
from collections.abc import Iterable

from autograder.collect.people import Directory, Person
from autograder.gradebook.finals import Finals
from autograder.result import Result

Row = list[str | float | None]


def assignment_rows(students: Iterable[tuple[Person, Result]], unowned: Iterable[Result]) -> list[Row]:
    results = [*students, *((Person(id=""), result) for result in unowned)]
    tasks = list(dict.fromkeys(name for _person, result in results for name in result.tasks))
    fields = ["status", "grade", "max_grade", "score", "max_score", "pending", "days_late", "penalty"]
    rows: list[Row] = [["student", "name", *fields, *tasks, "submission", "problem"]]
    for person, result in results:
        scores = [task.score if (task := result.tasks.get(name)) and not task.pending else None for name in tasks]
        totals = [getattr(result, field) for field in fields]
        rows.append([person.id, person.name, *totals, *scores, result.submission, result.problem or result.held])
    return rows


def course_rows(assignments: list[Finals]) -> list[Row]:
    assignments = [finals for finals in assignments if finals.students]
    directory = Directory([final.person for final in finals.students.values()] for finals in assignments)
    grades: dict[str, dict[int, float | None]] = {student: {} for student in directory.people}
    for index, finals in enumerate(assignments):
        for final in finals.students.values():
            grades[(directory.find(*final.person.keys) or final.person).id][index] = final.result.grade
    return [
        ["student", "name", *(finals.assignment.name for finals in assignments)],
        *([key, directory.people[key].name, *map(grades[key].get, range(len(assignments)))] for key in sorted(grades)),
    ]


def as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) else "" if cell is None else f"{cell:.10g}" for cell in row]
        for row in rows
    )
    # Without the byte order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: list[Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, content = Workbook(), io.BytesIO()
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                book.active.cell(line, column, ILLEGAL_CHARACTERS_RE.sub(" ", value)).data_type = "s"
            else:
                book.active.cell(line, column, value)
    book.active.freeze_panes = "C2"
    book.active.column_dimensions["A"].width, book.active.column_dimensions["B"].width = 16, 32
    book.save(content)
    return content.getvalue()


def as_text(cell: str) -> str:
    """Keep a spreadsheet from reading the cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+@-].", cell, re.DOTALL) else cell
