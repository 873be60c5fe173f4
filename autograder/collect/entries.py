"""The files of a folder or a zip, listed in one way and read only on demand."""

import io
import lzma
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from autograder.collect.work import Unreadable
from autograder.files import decode
from autograder.i18n import _

MAX_FILE_BYTES = 100 << 20

_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages", "venv"}
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, OverflowError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
_UTF8_NAME = 0x800


@dataclass(frozen=True)
class Entry:
    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    # For an empty folder, so that its student is still listed.
    is_stand_in: bool = False
    # A zip member's own date, which has no zone.
    date: datetime | None = None

    @property
    def is_hidden(self) -> bool:
        """It stands for a dot-file or a system's or tool's own folder, which is named and never read."""
        return not self.size and is_clutter(self.path.name)

    def read(self, size: int | None = None) -> bytes:
        """The whole file, or its first `size` bytes."""
        if size is None and self.size > MAX_FILE_BYTES:
            raise Unreadable(
                _("{file} is larger than {limit} MB. Ask for the notebook with its outputs cleared.").format(
                    file=self.path.name, limit=MAX_FILE_BYTES >> 20
                )
            )
        try:
            with self.open() as file:
                return file.read(self.size if size is None else size)
        except _DAMAGE as error:
            raise _damaged(self.path.name, error) from error


def folder_entries(folder: Path) -> Iterator[Entry]:
    hidden: set[PurePosixPath] = set()
    for top in sorted(folder.iterdir()):
        walked = [Path(parent, name) for parent, _folders, names in os.walk(top) for name in names]
        for path in sorted(walked) if top.is_dir() else [top]:
            relative = _clean(name_on_disk(path.relative_to(folder)))
            if any(map(is_clutter, relative.parts)):
                yield from _hidden_once(relative, hidden)
            else:
                yield file_entry(path, relative)
        if top.is_dir() and not walked and not is_clutter(top.name):
            name = _clean(name_on_disk(top.name))
            yield Entry(name / "nothing", 0, io.BytesIO, is_stand_in=True)


def file_entry(path: Path, relative: PurePosixPath) -> Entry:
    def open_plain_file() -> IO[bytes]:
        # A student's link could lead to the solutions or to a classmate's work.
        if path.is_symlink() or not path.is_file():
            raise OSError(_("it is a link or a special file"))
        return path.open("rb")

    return Entry(relative, path.lstat().st_size, open_plain_file)


def zip_entries(archive: Path | IO[bytes], name: str) -> Iterator[Entry]:
    try:
        opened = zipfile.ZipFile(archive)
    except _DAMAGE as error:
        raise _damaged(name, error) from error

    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        # zipfile expands the other methods without a bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError(_("it is compressed in an unusual way"))
        return opened.open(member)

    hidden: set[PurePosixPath] = set()
    for member in opened.infolist():
        path = _clean(_name_in_zip(member))
        if not path.parts or member.is_dir():
            continue
        if any(map(is_clutter, path.parts)):
            yield from _hidden_once(path, hidden)
        else:
            yield Entry(path, member.file_size, partial(open_member, member), date=_date(member))


def _date(member: zipfile.ZipInfo) -> datetime | None:
    try:
        date = datetime(*member.date_time)
    except ValueError:
        return None
    # A zip's calendar starts in 1980, which is what programs write when they have no date.
    return date if date.year > 1980 else None


def name_on_disk(path: Path | str) -> str:
    name = os.fsencode(path)
    return name.decode() if name.isascii() else decode(name)


def _name_in_zip(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _UTF8_NAME or member.filename.isascii():
        return member.filename
    # zipfile has read the name as code page 437. Without the flag, macOS writes UTF-8, and Windows its DOS code page,
    # which for Spanish and the other Western languages is 850.
    return decode(member.orig_filename.partition("\0")[0].encode("cp437"), ["cp850"])


def _clean(name: str) -> PurePosixPath:
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return PurePosixPath(*(part for part in parts if part != ".."))


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _hidden_once(path: PurePosixPath, seen: set[PurePosixPath]) -> Iterator[Entry]:
    """One entry for a whole `.git` or `venv`."""
    outermost = next(each for each in [*reversed(path.parents), path] if is_clutter(each.name))
    if outermost not in seen:
        seen.add(outermost)
        yield Entry(outermost, 0, io.BytesIO)


def _damaged(name: str, error: Exception) -> Unreadable:
    message = _("{file} cannot be opened ({error}). Ask for the .ipynb file again.")
    return Unreadable(message.format(file=name, error=str(error)[:200]))
