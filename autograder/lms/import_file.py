"""Filling in an LMS's own file. A student with no final grade gets no row, since a blank can erase a grade."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from autograder.collect.people import Person, fold
from autograder.errors import UserError
from autograder.gradebook.finals import Final, Finals
from autograder.i18n import _
from autograder.lms.outgoing import html_comment, out_of
from autograder.lms.sheets import Sheet, number

Table = list[list[str]]


@dataclass
class ImportFile:
    sheet: Sheet
    people: dict[int, Person]
    finals: Finals
    wanted_column: str | None = None
    # The column's maximum, as the instructor gave it.
    out_of: float | None = None
    with_comments: bool = True
    # The rosters that were given to `grade`.
    earlier_sheets: list[Sheet] = field(default_factory=list)
    sent: list[Final] = field(default_factory=list)
    # Each with the number of students that it is true of.
    notes: Counter[str] = field(default_factory=Counter)
    # What the instructor must read before uploading.
    warnings: list[str] = field(default_factory=list)
    # A second file, for the students whose rows must have no comment cell.
    without_comments: bytes | None = None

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

    def rows(
        self,
        column: int,
        maximum: str,
        comma: bool = False,
        comments: int | None = None,
        held: Mapping[int, str] | None = None,
    ) -> Table:
        """Each row that has a grade, with that grade in `column`, out of the LMS's `maximum`.

        `held` says by row number why a student's grade must not be uploaded.
        """
        rows, limit = [], self._limit(column, maximum)
        for line, person in self.people.items():
            row, final = list(self.sheet.rows[line]), self.finals.of(person)
            if not final or (grade := out_of(final.result, limit)) is None:
                continue
            if row[column].upper() == "EX":
                self.notes[f"{person.label} is excused in the LMS, and was left so"] += 1
                continue
            before = number(row[column])
            if held and line in held:
                message = _("Left out: {student}, whose grade here is {grade:g}. {why}")
                self.warnings.append(message.format(student=person.label, grade=grade, why=held[line]))
                continue
            if limit != final.result.max_grade:
                self.notes[f"Converted from {final.result.max_grade:g} to the LMS's maximum of {limit:g}"] += 1
            if before is not None and before > grade:
                message = _("Uploading this lowers the grade of {student} from {before:g} to {grade:g}.")
                self.warnings.append(message.format(student=person.label, before=before, grade=grade))
            elif before not in (None, grade):
                self.notes[_("Will raise a grade in the LMS")] += 1
            self.notes[f"Filled in under '{self.sheet.header[column]}'"] += 1
            row[column] = f"{grade:.10g}".replace(".", "," if comma else ".")
            if comments is not None and self.with_comments:
                row[comments] = html_comment(self.finals.detailed(final), row[comments])
            self.sent.append(final)
            rows.append(row)
        return rows

    def _limit(self, column: int, maximum: str) -> float:
        """What the LMS's column is out of. A guess could turn a perfect 5 into 5 of 100."""
        stated, place = number(maximum), {"file": self.sheet.name, "column": self.sheet.header[column]}
        if not (limit := stated or self.out_of):
            message = _(
                "{file} does not say what '{column}' is out of, so nothing was written. "
                "Look up its maximum in the LMS and give it with --out-of, as in `--out-of 100`."
            )
            raise UserError(message.format(**place))
        if self.out_of not in (None, limit):
            message = _("{file} says that '{column}' is out of {maximum:g}. Leave out --out-of.")
            raise UserError(message.format(maximum=limit, **place))
        return limit


def picked(rows: Table, columns: list[int]) -> Table:
    """Only these columns, so that an upload changes nothing else."""
    return [[row[column] for column in columns] for row in rows]
