"""Who handed in which files, and when."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel

from autograder.collect.entries import Entry
from autograder.collect.fields import read_field
from autograder.collect.people import Person, means_nobody
from autograder.collect.work import Work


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
    # The times of all attempts, where there were several.
    attempts: list[datetime | None] = []
    student_id: str = ""
    partner_id: str = ""
    # A fingerprint, by which files that were graded before are not read again.
    files: str = ""
    # The file or folder given to `grade`, unless an LMS laid it out.
    source: str = ""
    # The typed digest of the work in whose place the instructor gave this one; and for each such digest so far, the
    # whole digest of what was given.
    replaces: str = ""
    replacements: dict[str, str] = {}

    @classmethod
    def named(cls, student: str) -> "HandIn":
        return cls(owners=[Person(id=student, keys=[student])])

    def with_ids_typed_in(self, work: Work) -> "HandIn":
        typed = {name: read_field(work, name)[:100] for name in ("student_id", "partner_id")}
        return self.model_copy(update={name: "" if means_nobody(text) else text for name, text in typed.items()})


@dataclass
class Submission:
    # Marks are kept under it, so it comes from the source alone, never from a roster.
    id: str
    entries: list[Entry] = field(default_factory=list)
    # If None, the id is the student's.
    hand_in: HandIn | None = None
    source: str = ""
    # The LMS's submission, when a plain file with its id was given beside it.
    displaced: "Submission | None" = None
