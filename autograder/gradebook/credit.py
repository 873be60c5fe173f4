"""What is known of a submission's owners and time, and kept from one run to the next."""

from datetime import datetime

from pydantic import BaseModel

from autograder.gradebook.store import Gradebook


class Credit(BaseModel):
    """For whom a submission counts, and against which deadline."""

    students: list[str] = []
    names: list[str] = []
    handed_in: datetime | None = None
    due: datetime | None = None
    flagged_late: bool = False
    # A newer roster gives another time than the one that came with the work.
    outdated: bool = False
    # The latest work that the LMS has shown, by its digest, with the time that first came with it.
    latest: tuple[str, datetime] | None = None
    # The download or the worksheet is older than that, or than the other.
    mismatched: bool = False
    # The worksheet gives the same file a later time, as it would if the download were old.
    same_file_later: bool = False
    # A named partner's later extension, or one that names nobody or extends nothing, may be meant for this work.
    doubtful_extension: str | None = None
    # Other work that names this one's owner as a partner.
    partners_work: str | None = None
    # The partners' uploads of the same notebook.
    copies: list[str] = []
    # This upload's digest and the earliest time of a copy, which stands when that copy is replaced.
    first_copy: tuple[str, datetime] | None = None
    # The time under `handed_in`, with the digest of the upload that it was given for; and whether this is another.
    typed_time: tuple[str, datetime] | None = None
    timed_other_work: bool = False

    @classmethod
    def stored(cls, gradebook: Gradebook, identifier: str) -> "Credit | None":
        record = gradebook.credit(identifier)
        return cls.model_validate_json(record) if record else None
