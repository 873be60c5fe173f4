"""Who handed in which files, and when."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import TypeVar

from pydantic import BaseModel

from autograder.collect.entries import Entry, file_entry, folder_entries, is_clutter, zip_entries
from autograder.collect.fields import read_field
from autograder.collect.people import Person, means_nobody
from autograder.collect.work import Unreadable, Work
from autograder.errors import UserError
from autograder.files import decode

T = TypeVar("T", datetime, datetime | None)
_EXTENSION = re.compile(r"(\.ipynb|\.py)?\.[A-Za-z]\w{0,5}$", re.IGNORECASE)
# A zip that holds this file is one student's, exported by Otter, and not a class's.
_OTTER_MARK = "__zip_filename__"


class HandIn(BaseModel):
    """What is known of a submission besides its work."""

    system: str = ""
    # As the LMS or the file's name gives them. With none, only the notebook says whose it is.
    owners: list[Person] = []
    time: datetime | None = None
    # The LMS's own verdict, where it gives one instead of a time.
    late: bool | None = None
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


# A source's files, by the name of the file or folder at its top.
Tops = dict[str, list[Entry]]
# Gives the submission that each name it knows belongs to, or None for one that is nobody's work.
Layout = Callable[[Tops], Mapping[str, Submission | None]]


def collect(
    sources: Iterable[Path], layouts: Sequence[Layout] = (), chosen: Mapping[str, int] | None = None
) -> list[Submission]:
    """Where no layout fits, each file or subfolder is one submission, named by the student's id."""
    plain: dict[str, Submission] = {}
    found: dict[str, dict[datetime | None, Submission]] = {}
    for part in (part for source in sources for part in _parts(source, layouts)):
        if part.hand_in:
            # Parts with one id and time are one attempt.
            attempts = found.setdefault(part.id, {})
            attempts.setdefault(part.hand_in.time, replace(part, entries=[])).entries += part.entries
        else:
            plain.setdefault(part.id, replace(part, entries=[])).entries += part.entries
    submissions = dict(plain)
    for identifier, attempts in found.items():
        time, several = counting_attempt(identifier, attempts, chosen or {})
        if hand_in := attempts[time].hand_in:
            hand_in.attempts = several
        submissions[identifier] = (
            replace(plain[identifier], displaced=attempts[time]) if identifier in plain else attempts[time]
        )
    return [submissions[identifier] for identifier in sorted(submissions)]


def counting_attempt(identifier: str, times: Iterable[T], chosen: Mapping[str, int]) -> tuple[T, list[datetime | None]]:
    """The last time, unless another's number is `chosen`; and all the times in order, if there are several."""
    ordered = sorted(times, key=lambda time: time.timestamp() if time else float("inf"))
    if (number := chosen.get(identifier, len(ordered))) > len(ordered):
        raise UserError(f"course.yml asks for attempt {number} of {identifier}, which has only {len(ordered)} here.")
    return ordered[number - 1], list(ordered) if len(ordered) > 1 else []


def _parts(source: Path, layouts: Sequence[Layout]) -> list[Submission]:
    listed = _listed(source)
    # The wrapping folder may be the only student's, so it is looked at before it is taken off.
    for tops in (_tops(listed), _tops(_unwrapped([entry for entry in listed if entry.size or entry.is_hidden]))):
        known = max((layout(tops) for layout in layouts), key=len, default={})
        if known and 2 * len(known) >= len(tops):
            break
    else:
        known, tops = {}, _tops(listed if source.is_dir() else _unwrapped(listed))
    place = decode(os.fsencode(source.resolve()))
    plain = [
        Submission(top if len(entries[0].path.parts) > 1 else _EXTENSION.sub("", top), entries, source=place)
        for top, entries in tops.items()
        if top not in known
    ]
    return [*filter(None, known.values()), *plain]


def _tops(entries: list[Entry]) -> Tops:
    tops: Tops = {}
    for entry in entries:
        tops.setdefault(entry.path.parts[0], []).append(entry)
    return tops


def renamed(entries: list[Entry], name: str | None) -> list[Entry]:
    """Give a file back the student's own name for it, by which a notebook may import it."""
    return [replace(e, path=PurePosixPath(name)) if name and len(e.path.parts) == 1 else e for e in entries]


def source_entries(source: Path) -> list[Entry]:
    entries = _listed(source)
    return entries if source.is_dir() else _unwrapped(entries)


def _listed(source: Path) -> list[Entry]:
    if not source.exists():
        raise UserError(f"{source} does not exist.")
    if source.is_dir():
        entries = _without_top_clutter(folder_entries(source))
    elif source.suffix.lower() == ".zip":
        try:
            entries = _without_top_clutter(zip_entries(source, source.name))
        except Unreadable as problem:
            raise UserError(f"{source} is not a whole zip file. Download it again.") from problem
        if any(str(entry.path) == _OTTER_MARK for entry in entries):
            entries = [_whole_file(source)]
    else:
        entries = [_whole_file(source)]
    if not entries:
        raise UserError(f"{source} holds no files.")
    return entries


def _without_top_clutter(entries: Iterable[Entry]) -> list[Entry]:
    """That is in nobody's submission."""
    return [entry for entry in entries if not is_clutter(entry.path.parts[0])]


def _whole_file(source: Path) -> Entry:
    return file_entry(source.resolve(), PurePosixPath(decode(os.fsencode(source.name))))


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts that folder's name before every file."""
    if len({entry.path.parts[0] for entry in entries}) == 1 and all(len(entry.path.parts) > 1 for entry in entries):
        inside = (replace(entry, path=PurePosixPath(*entry.path.parts[1:])) for entry in entries)
        return _without_top_clutter(inside) or entries
    return entries
