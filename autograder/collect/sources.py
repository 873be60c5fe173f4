"""The submissions in one file, folder or zip that is given to `grade`."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from autograder.collect.entries import Entry, file_entry, folder_entries, is_clutter, zip_entries
from autograder.collect.submissions import Submission
from autograder.collect.work import Unreadable
from autograder.errors import UserError
from autograder.files import decode

_EXTENSION = re.compile(r"(\.ipynb|\.py)?\.[A-Za-z]\w{0,5}$", re.IGNORECASE)
# A zip that holds this file is one student's, exported by Otter, and not a class's.
_OTTER_MARK = "__zip_filename__"

# A source's files, by the name of the file or folder at its top.
Tops = dict[str, list[Entry]]
# Gives the submission that each name it knows belongs to, or None for one that is nobody's work.
Layout = Callable[[Tops], Mapping[str, Submission | None]]


def submissions_in(source: Path, layouts: Sequence[Layout]) -> list[Submission]:
    """Where no layout fits, each file or subfolder is one submission, named by the student's id."""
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
