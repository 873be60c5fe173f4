"""Writing pages to files: only those that changed, and never over one that somebody edited."""

import hashlib
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from autograder import i18n
from autograder.files import OwnFiles, write_whole

_ENDING = re.compile(rb"(<!-- page \w+ -->\n)?<!-- \w{64} -->\n\Z")


class PageFiles:
    def __init__(self, out: Path, course_title: str) -> None:
        self.own = OwnFiles(out)
        self._looks = hashlib.sha256(f"{course_title} {i18n.language()}".encode())
        for file in sorted([*Path(__file__).parent.rglob("*.*"), *i18n.ENGINE.glob("*.po")]):
            self._looks.update(b"" if file.suffix == ".pyc" else file.read_bytes())

    def write(self, path: Path, content: str, render: Callable[[], str]) -> str:
        """Rendering is skipped if the page ends with the stamp of the same looks and content. Returns the stamp."""
        stamp = f"<!-- {hashlib.sha256(self._looks.digest() + content.encode()).hexdigest()} -->\n"
        old = path.read_bytes() if path.exists() else b""
        if not old.endswith(stamp.encode()):
            if old and not _is_as_written(old):
                self.own.keep(path)
            page = render().encode()
            write_whole(path, page + _checksum(page) + stamp.encode())
        return stamp

    def remove(self, paths: Iterable[Path]) -> None:
        """For pages whose grades no longer stand. One that somebody edited stays."""
        for path in paths:
            if path.is_file() and _is_as_written(path.read_bytes()):
                path.unlink()


def _checksum(page: bytes) -> bytes:
    return f"<!-- page {hashlib.sha256(page).hexdigest()[:16]} -->\n".encode()


def _is_as_written(page: bytes) -> bool:
    """A page carries its own checksum, which spares a large class a record for each. One of 0.2.0 has only a stamp."""
    ending = _ENDING.search(page, max(len(page) - 200, 0))
    return ending is not None and ending[1] in (None, _checksum(page[: ending.start()]))
