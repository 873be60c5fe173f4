"""The submissions in one file, folder or zip that is given to `grade`."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from autograder.collect import class_or_student
from autograder.collect.entries import Entry, file_entry, folder_entries, is_clutter, name_on_disk, zip_entries
from autograder.collect.submissions import Submission
from autograder.collect.work import Unreadable
from autograder.errors import UserError

_EXTENSION = re.compile(r"(\.ipynb|\.py)?\.[A-Za-z]\w{0,5}$", re.IGNORECASE)
# A zip that holds this file is one student's, exported by Otter, and not a class's.
_OTTER_MARK = "__zip_filename__"
_MOST_WRAPPERS = 8

# A source's files, by the name of the file or folder at its top.
Tops = dict[str, list[Entry]]
# Gives the submission that each name it knows belongs to, or None for one that is nobody's work.
Layout = Callable[[Tops], Mapping[str, Submission | None]]
_Known = Mapping[str, Submission | None]


def submissions_in(source: Path, layouts: Sequence[Layout]) -> list[Submission]:
    """Where no layout fits, each file or subfolder is one submission, named by the student's id."""
    listed = _listed(source)
    # The wrapping folder may be the only student's, so it is looked at before it is taken off.
    for tops in (_tops(listed), _tops(_unwrapped([entry for entry in listed if entry.size or entry.is_hidden]))):
        if known := _recognised(tops, layouts):
            break
    else:
        known, tops = _without_layout_on_top(source, listed, layouts)
    place = name_on_disk(source.resolve())
    plain = [Submission(_id(top, entries), entries, source=place) for top, entries in tops.items() if top not in known]
    return [*filter(None, known.values()), *plain]


def _recognised(tops: Tops, layouts: Sequence[Layout]) -> _Known:
    known = max((layout(tops) for layout in layouts), key=len, default={})
    return known if 2 * len(known) >= len(tops) else {}


def _id(top: str, entries: list[Entry]) -> str:
    return top if len(entries[0].path.parts) > 1 else _EXTENSION.sub("", top)


def _by_id(tops: Tops) -> Tops:
    return {_id(top, entries): entries for top, entries in tops.items()}


def _without_layout_on_top(source: Path, listed: list[Entry], layouts: Sequence[Layout]) -> tuple[_Known, Tops]:
    """The source may be one student's work, or hold the class further down."""
    tops = _tops(listed if source.is_dir() else _unwrapped(listed))
    name = name_on_disk(source.resolve().name if source.is_dir() else source.stem)
    if source.is_dir() and class_or_student.is_one_students(name, _by_id(tops)):
        return {}, {name: [replace(entry, path=name / entry.path) for entry in listed]}
    if source.suffix.lower() == ".zip" and class_or_student.is_one_students(name, _by_id(tops)):
        return {}, _tops([_whole_file(source)])
    wrapper = listed[0].path.parts[0]
    if wrapper not in tops and class_or_student.is_one_students(wrapper, _by_id(tops)):
        return {}, _tops(listed)
    return _class_further_down(tops, layouts) or ({}, tops)


def _class_further_down(tops: Tops, layouts: Sequence[Layout]) -> tuple[_Known, Tops] | None:
    """Through folders and zips that each hold all the work. What lies beside them is still listed."""
    beside: Tops = {}
    for _level in range(_MOST_WRAPPERS):
        with_work = [top for top, entries in tops.items() if class_or_student.holds_work(entries)]
        if len(with_work) != 1:
            return None
        beside |= {top: entries for top, entries in tops.items() if top not in with_work}
        name, entries = _id(with_work[0], tops[with_work[0]]), tops[with_work[0]]
        if class_or_student.looks_like_id(name):
            return None
        tops = _tops(_inside(entries))
        if (known := _recognised(tops, layouts)) or class_or_student.is_a_class(name, _by_id(tops)):
            return known, beside | tops
    return None


def _inside(entries: list[Entry]) -> list[Entry]:
    """What one folder or zip holds."""
    first = entries[0]
    if len(first.path.parts) > 1:
        inside = [replace(entry, path=PurePosixPath(*entry.path.parts[1:])) for entry in entries]
        return _without_top_clutter(entry for entry in inside if entry.path.parts)
    if first.path.suffix.lower() == ".zip":
        # As a submission, it will be reported with its fault.
        with suppress(Unreadable):
            return _without_top_clutter(zip_entries(io.BytesIO(first.read()), first.path.name))
    return []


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
    return file_entry(source.resolve(), PurePosixPath(name_on_disk(source.name)))


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts that folder's name before every file."""
    if len({entry.path.parts[0] for entry in entries}) == 1 and all(len(entry.path.parts) > 1 for entry in entries):
        inside = (replace(entry, path=PurePosixPath(*entry.path.parts[1:])) for entry in entries)
        return _without_top_clutter(inside) or entries
    return entries
