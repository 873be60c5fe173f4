"""Who handed in which files."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from autograder.collect.entries import Entry, file_entry, folder_entries, zip_entries
from autograder.collect.work import Unreadable
from autograder.errors import UserError
from autograder.files import decode

_EXTENSION = re.compile(r"(\.ipynb|\.py)?\.[A-Za-z]\w{0,5}$", re.IGNORECASE)


@dataclass
class Submission:
    id: str
    entries: list[Entry] = field(default_factory=list)


def collect(sources: Iterable[Path]) -> list[Submission]:
    """In a plain folder or zip, each file or subfolder is one submission, named by the student's id."""
    submissions: dict[str, Submission] = {}
    for source in sources:
        for entry in source_entries(source):
            top = entry.path.parts[0]
            identifier = top if len(entry.path.parts) > 1 else _EXTENSION.sub("", top)
            submissions.setdefault(identifier, Submission(identifier)).entries.append(entry)
    return [submissions[identifier] for identifier in sorted(submissions)]


def source_entries(source: Path) -> list[Entry]:
    if not source.exists():
        raise UserError(f"{source} does not exist.")
    if source.is_dir():
        entries = list(folder_entries(source))
    elif source.suffix.lower() == ".zip":
        try:
            entries = _unwrapped(list(zip_entries(source, source.name)))
        except Unreadable as problem:
            raise UserError(f"{source} is not a whole zip file. Download it again.") from problem
    else:
        entries = [file_entry(source.resolve(), PurePosixPath(decode(os.fsencode(source.name))))]
    if not entries:
        raise UserError(f"{source} holds no files.")
    return entries


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts that folder's name before every file."""
    if len({entry.path.parts[0] for entry in entries}) == 1 and all(len(entry.path.parts) > 1 for entry in entries):
        return [replace(entry, path=PurePosixPath(*entry.path.parts[1:])) for entry in entries]
    return entries
