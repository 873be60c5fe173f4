"""What `pull` and `push` need of an LMS."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from autograder.collect.people import Person

REPORT = "autograder-report.html"


@dataclass(frozen=True)
class File:
    # The same for all the members of a group that handed it in.
    id: str
    name: str
    size: int
    url: str


@dataclass(frozen=True)
class NextAttempt:
    """The LMS closes the student's attempt and opens another, by itself, when a grade is saved."""

    for_grades_below: float
    # The grade that they have already, with which only the feedback changes.
    except_for_grade: float | None
    # They have only so many.
    limited: bool
    # The attempt that it closes holds no finished work.
    wastes_one: bool

    def follows(self, grade: float) -> bool:
        return grade < self.for_grades_below and not same_grade(self.except_for_grade, grade)


@dataclass(frozen=True)
class Participant:
    user: int
    person: Person
    attempts: dict[datetime, list[File]]
    grade: float | None
    comments: list[str]
    excused: bool = False
    # Grading one member of this group grades them all.
    graded_with: int | None = None
    # The id of a submission that they share with strangers, so that the LMS does not say whose it is.
    pooled_as: str | None = None
    # Why the LMS did not give all of their record.
    unread: str | None = None
    # Why it would not take a grade for them.
    obstacle: str | None = None
    grade_is_for_older_work: bool = False
    next_attempt: NextAttempt | None = None
    # They will see neither grade nor feedback until the teacher posts them in the LMS.
    awaits_posting: bool = False


@dataclass(frozen=True)
class Feedback:
    text: str
    report: str
    # Texts sent before, which this one supersedes.
    earlier: list[str]


class Remote(Protocol):
    """One assignment in an LMS."""

    system: str
    # Its address, less whatever else the browser showed.
    page: str
    title: str
    maximum: float
    # What the instructor must change there before it takes grades.
    obstacle: str | None

    def deducts_for_lateness(self) -> bool: ...
    def students(self) -> list[Participant]: ...
    def download(self, file: File) -> bytes: ...
    def shows(self, student: Participant, text: str) -> bool: ...
    def send(self, user: int, grade: float, feedback: Feedback | None) -> float | None:
        """Returns the grade that the LMS then shows."""


def person(key: str, name: str, ids: list[str | None], extension: datetime | None) -> Person:
    known = [each.strip() for each in ids if each and each.strip()]
    return Person(id=[*known, key][0], name=name, keys=[key, *known], extension=extension)


def same_grade(found: float | None, grade: float) -> bool:
    """An LMS may keep only two decimals."""
    return found is not None and abs(found - grade) < 0.006
