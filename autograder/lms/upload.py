"""What the files that go back to an LMS have in common."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from autograder.collect.people import Person, fold
from autograder.errors import UserError
from autograder.gradebook.finals import Final, Finals
from autograder.gradebook.standing import rounded
from autograder.i18n import _
from autograder.lms.sheets import Sheet, number
from autograder.reports.words import lateness, points
from autograder.result import Result


@dataclass
class Upload:
    """One LMS file being filled in. A student with no final grade gets no row, since a blank can erase a grade."""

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

    def rows(self, column: int, maximum: float | None, comma: bool = False) -> Iterator[tuple[list[str], Final]]:
        """Each row that has a grade, with that grade in `column`, out of the LMS's `maximum`."""
        title = self.sheet.header[column]
        for line, person in self.people.items():
            row, final = list(self.sheet.rows[line]), self.finals.of(person)
            if not final or final.result.grade is None:
                continue
            if row[column].upper() == "EX":
                self.notes[f"{person.label} is excused in the LMS, and was left so"] += 1
                continue
            grade = out_of(final.result.grade, own_maximum := final.result.max_grade, maximum)
            if maximum and own_maximum and maximum != own_maximum:
                self.notes[f"Converted from {own_maximum:g} to the LMS's maximum of {maximum:g}"] += 1
            if number(row[column]) not in (None, grade):
                self.notes["Will replace a different grade in the LMS"] += 1
            self.notes[f"Filled in under '{title}'"] += 1
            row[column] = f"{grade:.10g}".replace(".", "," if comma else ".")
            self.sent.append(final)
            yield row, final

    def report(self, final: Final) -> Result:
        return self.finals.whole(final.result.submission)


def comment(result: Result) -> str:
    """A student's feedback in a few lines of plain text."""
    lines = [_("Points by task:")]
    for task in result.tasks.values():
        lines.append(f"{task.title}: {points(task.score)} / {points(task.max_score)}. {task.comment}".strip())
        lines += dict.fromkeys(f"· {check.hint}" for check in task.checks if check.hint)
    return "\n".join(filter(None, [*lines, lateness(result)]))


def html_comment(result: Result, existing: str = "") -> str:
    """The same as HTML, unless the LMS holds a comment that somebody else wrote, or edited."""
    body, _mark, seal = existing.rpartition("[#")
    if existing and _words(seal) != _seal(body):
        return existing
    text = html.escape(comment(result)).replace("\n", "<br>")
    return f"{text} [#{_seal(text)}]"


def _seal(markup: str) -> str:
    """Ends our comments, so that an untouched one is known again whatever the LMS does to its markup."""
    return hashlib.sha256(_words(markup).encode()).hexdigest()[:6]


def _words(markup: str) -> str:
    return "".join(filter(str.isalnum, html.unescape(re.sub(r"<[^<>]*>", "", markup))))


def out_of(grade: float, own_maximum: float | None, maximum: float | None) -> float:
    """The grade on the LMS's scale."""
    return rounded(grade / own_maximum * maximum, 2) if own_maximum and maximum and own_maximum != maximum else grade


def picked(rows: list[list[str]], columns: list[int]) -> list[list[str]]:
    """Only these columns, so that an upload changes nothing else."""
    return [[row[column] for column in columns] for row in rows]
