"""Tables of grades, as CSV or xlsx. A grade that is not final is an empty cell, never a zero."""

import csv
import io
import re
from collections.abc import Iterable

from autograder.collect.people import Person
from autograder.gradebook.term import Term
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


def term_rows(term: Term) -> list[Row]:
    rows: list[Row] = [["student", "name", *term.assignments, "total"]]
    for record in term.students:
        grades = [final.result.grade if (final := record.finals.get(name)) else None for name in term.assignments]
        rows.append([record.person.id, record.person.name, *grades, record.total])
    return rows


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
