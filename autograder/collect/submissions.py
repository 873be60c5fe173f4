"""Who handed in which files, and when."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel

from autograder.collect.entries import Entry
from autograder.collect.people import Person


class HandIn(BaseModel):
    """What is known of a submission besides its work."""

    system: str = ""
    # As the LMS or the file's name gives them. With none, only the notebook says whose it is.
    owners: list[Person] = []
    time: datetime | None = None
    # The LMS's own verdict, where it gives one instead of a time.
    late: bool | None = None
    # A time that the source gives and that cannot be read.
    unread_time: str = ""
    # The date of its newest file, where the LMS's zip may have kept the dates of the uploads.
    file_date: datetime | None = None
    # A number that grows with each upload, where the LMS gives one instead of a time.
    sequence: int | None = None
    # The name under which the LMS takes feedback.
    feedback_name: str = ""
    # The times of all attempts, where the LMS told of more than were fetched.
    attempts: list[datetime | None] = []

    @classmethod
    def named(cls, student: str) -> "HandIn":
        return cls(owners=[Person(id=student, keys=[student])])


@dataclass
class Submission:
    # From the source alone, never from a roster. A student's attempts in one LMS share it.
    id: str
    entries: list[Entry] = field(default_factory=list)
    # If None, the id is the student's.
    hand_in: HandIn | None = None
    # The file or folder given to `grade`, unless an LMS laid it out.
    source: str = ""
    # Its source holds no other submission, as when a student sends a file by email.
    is_alone: bool = False
