"""Filling in an LMS's own file. A student with no final grade gets no row, since a blank can erase a grade."""

from collections import Counter
from dataclasses import dataclass, field

from autograder.collect.people import Person, fold
from autograder.errors import UserError
from autograder.gradebook.finals import Final, Finals
from autograder.lms.outgoing import html_comment, out_of
from autograder.lms.sheets import Sheet, number


@dataclass
class Upload:
    sheet: Sheet
    people: dict[int, Person]
    finals: Finals
    wanted_column: str | None = None
    sent: list[Final] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)

    def choose(self, titles: dict[int, str]) -> int:
        """Which of these grade columns is this assignment's."""
        assignment = self.finals.assignment
        wanted = self.wanted_column or assignment.settings.column
        folded = {column: fold(title) for column, title in titles.items()}
        exact = fold(wanted or assignment.name)
        found = [column for column in titles if exact in (folded[column], fold(self.sheet.header[column]))]
        if not found and not wanted:
            # A guess must not land on grades, or on a column that is named for another assignment.
            others = [fold(name) for name in assignment.course.settings.assignments if name != assignment.name]
            found = [column for column in titles if len(titles) == 1 or exact in folded[column]]
            if any(self._holds_grades(column) or any(name in folded[column] for name in others) for column in found):
                found = []
        if len(found) != 1:
            known = "; ".join(self.sheet.header[column] for column in titles) or "none"
            raise UserError(
                f"Say with --column which column of {self.sheet.name} is for '{assignment.name}'. It has: {known}."
            )
        return found[0]

    def _holds_grades(self, column: int) -> bool:
        return any(number(self.sheet.rows[line][column]) is not None for line in self.people)

    def rows(self, column: int, maximum: str, comma: bool = False, comments: int | None = None) -> list[list[str]]:
        """Each row that has a grade, with that grade in `column`, out of the LMS's `maximum`."""
        rows, limit = [], number(maximum)
        if not limit:
            self.notes["This file does not give the item's maximum: check in the LMS that it is the course's"] = 1
        for line, person in self.people.items():
            row, final = list(self.sheet.rows[line]), self.finals.of(person)
            if not final or (grade := out_of(final.result, limit)) is None:
                continue
            if row[column].upper() == "EX":
                self.notes[f"{person.label} is excused in the LMS, and was left so"] += 1
                continue
            if limit and limit != final.result.max_grade:
                self.notes[f"Converted from {final.result.max_grade:g} to the LMS's maximum of {limit:g}"] += 1
            if number(row[column]) not in (None, grade):
                self.notes["Will replace a different grade in the LMS"] += 1
            self.notes[f"Filled in under '{self.sheet.header[column]}'"] += 1
            row[column] = f"{grade:.10g}".replace(".", "," if comma else ".")
            if comments is not None:
                row[comments] = html_comment(self.finals.detailed(final), row[comments])
            self.sent.append(final)
            rows.append(row)
        return rows


def picked(rows: list[list[str]], columns: list[int]) -> list[list[str]]:
    """Only these columns, so that an upload changes nothing else."""
    return [[row[column] for column in columns] for row in rows]
