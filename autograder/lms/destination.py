"""The file that `export --to` names, and what may be written over."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from autograder.collect.people import Roster
from autograder.errors import UserError
from autograder.files import OwnFiles, is_stream

_TEXT = (".csv", ".txt")
_ENDINGS = {"xlsx": (".xlsx",), "nbgrader": (".db", ".sqlite", ".sqlite3")}
_OTHER_KINDS = ".xls .xlsm .ods .tsv .zip .gz .ipynb .py .yml .yaml .json .xml .html .md .pdf .doc .docx"
_KNOWN = {*_TEXT, *_ENDINGS["xlsx"], *_ENDINGS["nbgrader"], *_OTHER_KINDS.split()}


class Destination:
    def __init__(self, path: Path, file_format: str, out: Path) -> None:
        self.path, self.own = path, OwnFiles(out)
        endings = _ENDINGS.get(file_format, _TEXT)
        if path.is_dir():
            raise UserError(f"{path} is a folder. Name a file with --to, such as {path / ('grades' + endings[0])}.")
        if path.suffix.lower() in _KNOWN.difference(endings):
            raise UserError(f"The format {file_format} is no {path.suffix} file. End the name with {endings[0]}.")
        if file_format == "nbgrader" and is_stream(path):
            raise UserError(f"{path} cannot hold a database. Name nbgrader's gradebook.db with --to.")

    def refuse_rosters(self, rosters: Iterable[Roster]) -> None:
        """A roster has the same titles as the file that is filled in from it."""
        if self.own.is_foreign(self.path) and self.path.read_bytes() in (roster.content for roster in rosters):
            raise UserError(f"{self.path} is a roster that was given to `grade`. Name another file with --to.")

    def write(self, content: bytes) -> None:
        """What looks like an export, edited or made from another gradebook, is kept as a copy. The rest is refused."""
        if self.own.is_foreign(self.path) and _outline(self.path.read_bytes()) != _outline(content):
            raise UserError(f"{self.path} exists, and `export` did not write it. Name another file, or move it away.")
        self.own.write(self.path, content)


def _outline(content: bytes) -> object:
    """A table's titles, or the parts of an xlsx file."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return archive.namelist()
    except zipfile.BadZipFile:
        return content.partition(b"\n")[0].strip()
