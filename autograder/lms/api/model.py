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
class Participant:
    user: int
    person: Person
    attempts: dict[datetime, list[File]]
    grade: float | None
    comments: list[str]
    excused: bool = False
    # Grading one member of this group grades them all.
    graded_with: int | None = None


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


def person(key: str, name: str, ids: list[str | None], extension: datetime | None, draft: bool = False) -> Person:
    known = [each.strip() for each in ids if each and each.strip()]
    return Person(id=[*known, key][0], name=name, keys=[key, *known], extension=extension, draft=draft)
