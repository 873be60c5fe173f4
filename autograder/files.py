"""Reading text as people save it, and writing files with no harm from a crash and none to other people's."""

import hashlib
import os
import shutil
import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import chardet

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")


def decode(data: bytes, other_encodings: Sequence[str] = ("cp1252",)) -> str:
    """Unicode, or one of the other encodings. With a single other, as for students' work, nothing is guessed."""
    found = chardet.detect(
        data,
        include_encodings=[*_UNICODE, *other_encodings],
        no_match_encoding=other_encodings[0],
        max_bytes=len(data) + 1,
    )
    return data.decode(found["encoding"] or "utf-8", "replace")


def write_whole(path: Path, content: str | bytes) -> None:
    """A link stays a link, and a file keeps its mode."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder, so no file can be written there.")
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    if path.is_symlink():
        path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(f"{path} is read-only.")
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name, so that the next run reuses whatever a killed one left.
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        if path.exists():
            shutil.copymode(path, partial)
        file.write(data)
    partial.replace(path)


def is_stream(path: Path) -> bool:
    """A device or a pipe. /dev/stdout is one even when the shell has led it into a file."""
    if str(path) in ("/dev/stdout", "/dev/stderr") or path.match("/dev/fd/*") or path.match("/proc/*/fd/*"):
        return True
    return path.exists() and not (path.is_file() or path.is_dir())


class OwnFiles:
    """Knows what we wrote by a digest in `folder`/written, and copies anything else to `folder`/replaced first."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, path: Path, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        if is_stream(path) or path.is_dir():
            write_whole(path, data)
            return
        if not path.exists() or path.read_bytes() != data:
            self.keep_unless_ours(path)
            write_whole(path, data)
        self.remember(path)

    def is_foreign(self, path: Path) -> bool:
        """It holds something, and not what we last wrote there."""
        if not path.exists() or is_stream(path) or (path.is_file() and not path.stat().st_size):
            return False
        record = self._record(path)
        return not record.exists() or record.read_bytes() != _digest(path)

    def remember(self, path: Path) -> None:
        """That this file or folder is ours, as it is now."""
        if self.is_foreign(path):
            self._private("written")
            write_whole(self._record(path), _digest(path))

    def keep_unless_ours(self, path: Path) -> None:
        if self.is_foreign(path):
            self.keep(path)

    def keep(self, path: Path, former_content: bytes | None = None) -> None:
        copy = self._private("replaced") / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{path.name[-200:]}"
        if path.is_dir():
            shutil.copytree(path, copy, symlinks=True)
        else:
            write_whole(copy, path.read_bytes() if former_content is None else former_content)
        print(f"{path} may have held changes of yours, so it is kept as {copy}.", file=sys.stderr)

    def _record(self, path: Path) -> Path:
        # Relative, so that a course can be moved, or graded in a container.
        real, base = path.resolve(), self._folder.resolve()
        place = Path(os.path.relpath(real, base)) if real.anchor == base.anchor else real
        return self._folder / "written" / hashlib.sha256(os.fsencode(place.as_posix())).hexdigest()[:32]

    def _private(self, name: str) -> Path:
        folder = self._folder / name
        if not folder.exists():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            (folder / ".gitignore").write_bytes(b"*\n")
        return folder


def _digest(path: Path) -> bytes:
    digest = hashlib.sha256()
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and "__pycache__" not in file.relative_to(path).parts:
            digest.update(os.fsencode(file.relative_to(path)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest().encode()
