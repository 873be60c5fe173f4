"""Reading the cells of a notebook of any format version, or of a script downloaded from one.

nbformat would refuse damaged ids and metadata, none of which matters to a grade.
"""

import json
import re
from typing import Any

from autograder.collect.work import Cell, Unreadable, Work
from autograder.files import decode
from autograder.i18n import _

MAX_CODE_CHARACTERS = 1_000_000
MAX_CELLS = 3000
_MAX_JSON_VALUES = 5_000_000
_MAX_TEXT_CELL = 20_000

_CELL_BREAK = re.compile(r"^# (?:%%(?: .*)?|In\[.*\]:)$", re.MULTILINE)
# Colab's download turns a whole `%%time` cell into comments.
_COLAB_MAGIC_CELL = re.compile(r"^# Commented out IPython magic.*\n((?:# %%.*\n)(?:#.*\n?)*)", re.MULTILINE)


def read_notebook(data: bytes, name: str) -> Work:
    if data.count(b",") + data.count(b"[") > _MAX_JSON_VALUES:
        raise _too_long(name)
    try:
        document = json.loads(decode(data), strict=False)
        sheets = document.get("worksheets") or [document]
        cells = [_cell(cell) for sheet in sheets for cell in sheet["cells"][: MAX_CELLS + 1]]
    except (ValueError, RecursionError) as error:
        message = _("{file} is cut short or damaged ({error}). Ask for a new download of the .ipynb file.")
        raise Unreadable(message.format(file=name, error=error)) from error
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable(_("{file} is not a notebook. Ask for the .ipynb file.").format(file=name)) from error
    return _within_limits(cells, name)


def read_script(data: bytes, name: str) -> Work:
    if len(data) > 4 * MAX_CODE_CHARACTERS:
        raise _too_long(name)
    text = re.sub(r"\r\n?", "\n", decode(data))
    text = _COLAB_MAGIC_CELL.sub(lambda cell: "# %%\n" + re.sub(r"(?m)^# ?", "", cell[1]) + "# %%\n", text)
    parts = _CELL_BREAK.split(text, maxsplit=MAX_CELLS)
    return _within_limits([Cell(kind="code", source=part.strip("\n")) for part in parts if part.strip()], name)


def _cell(cell: dict[str, Any]) -> Cell:
    source = "".join(cell.get("source") or cell.get("input") or "").encode(errors="replace").decode()
    if cell.get("cell_type") == "code":
        return Cell(kind="code", source=source)
    return Cell(kind="text", source=source[:_MAX_TEXT_CELL])


def _within_limits(cells: list[Cell], name: str) -> Work:
    work = Work(cells=cells)
    if len(cells) > MAX_CELLS or len(work.code) > MAX_CODE_CHARACTERS:
        raise _too_long(name)
    return work


def _too_long(name: str) -> Unreadable:
    message = _("{file} is far longer than an assignment. Ask for it without outputs, pasted data or extra cells.")
    return Unreadable(message.format(file=name))
