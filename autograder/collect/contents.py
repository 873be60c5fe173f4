"""Opening every file of one submission, those inside its zips included."""

import io
import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from autograder.collect.entries import Entry, zip_entries
from autograder.collect.notebooks import read_notebook, read_script
from autograder.collect.work import Unreadable, Work
from autograder.i18n import _

MAX_FILES = 1000
MAX_TOTAL_BYTES = 300 << 20
MAX_TOTAL_CODE = 10_000_000
MAX_ZIP_DEPTH = 3

_MAY_HOLD_WORK = {".ipynb", ".py", ".zip", ".rar", ".7z"}


@dataclass(eq=False)
class File:
    entry: Entry
    kind: str | None = None
    work: Work | None = None
    problem: Unreadable | None = None

    @property
    def path(self) -> PurePosixPath:
        return self.entry.path

    @cached_property
    def code(self) -> str:
        return self.work.code if self.work else ""

    @cached_property
    def may_be_lost_work(self) -> bool:
        """It could not be read, and is no export, link or data."""
        if not self.problem:
            return False
        is_notebook = self.kind == "notebook" and re.search(rb'"(cells|nbformat)"', self.entry.read(2000))
        return bool(is_notebook) or self.path.suffix.lower() in _MAY_HOLD_WORK


def open_files(entries: Iterable[Entry]) -> list[File]:
    """A zip's members lie where unzipping it would put them."""
    waiting = deque((entry, 0) for entry in entries)
    files: list[File] = []
    size, code = 0, 0
    while waiting:
        count = len(files) + len(waiting)
        entry, depth = waiting.popleft()
        if count > MAX_FILES or size > MAX_TOTAL_BYTES or code > MAX_TOTAL_CODE or depth > MAX_ZIP_DEPTH:
            raise too_much()
        files.append(file := File(entry))
        try:
            file.kind = _kind(entry)
            if not file.kind:
                continue
            data = entry.read()
            size += len(data)
            if file.kind == "zip":
                members = islice(zip_entries(io.BytesIO(data), entry.path.name), MAX_FILES + 1)
                waiting.extend((replace(each, path=entry.path.parent / each.path), depth + 1) for each in members)
            else:
                file.work = (read_script if file.kind == "script" else read_notebook)(data, entry.path.name)
                code += len(file.code)
        except Unreadable as problem:
            file.problem = problem
    return files


def too_much() -> Unreadable:
    return Unreadable(_("There are too many files, bytes or zips inside zips. Ask for the .ipynb file alone."))


def _kind(entry: Entry) -> str | None:
    suffixes, start = [suffix.lower() for suffix in entry.path.suffixes], entry.read(2000)
    if entry.is_hidden or (entry.size == 0 and ".ipynb" not in suffixes):
        return None
    if suffixes[-1:] == [".zip"]:
        return "zip"
    if start.startswith(b"%PDF"):
        message = _("{file} is a PDF, which cannot be run. Ask for the .ipynb file.")
    elif re.match(rb"[\xef\xbb\xbf\xfe\xff\x00\s]*\{", start) and b'"doc_id"' not in start:
        return "notebook"
    elif ".py" in suffixes[-2:] and suffixes[-1] not in (".html", ".htm"):
        return "script"
    elif re.search(rb'(colab\.research|drive)\.google\.com|"doc_id"', start):
        message = _("{file} is only a link. Ask for the .ipynb file (in Colab: File › Download).")
    else:
        message = _("{file} is not a notebook. Ask for the .ipynb file.")
    raise Unreadable(message.format(file=entry.path.name))
