"""Reading the cells of a notebook of any format version, or of a script downloaded from one.

nbformat would refuse damaged ids and metadata, none of which matters to a grade.
"""

import json
import re
from itertools import islice
from typing import Any

from autograder.collect.outputs import passed_self_checks, saved_outputs, valid_text
from autograder.collect.work import Cell, Unreadable, Work
from autograder.files import decode
from autograder.i18n import _

MAX_CODE_CHARACTERS = 1_000_000
MAX_CELLS = 3000
_MAX_JSON_VALUES = 5_000_000
_CHUNK = 1 << 20
_MAX_TEXT_CELL = 20_000

# Files named .py whose code no run of ours would reach, and the signs that together tell each.
_OTHER_FORMATS = {
    "marimo": [r"(?m)^\w+ = (marimo|mo)\.App\(", r"(?m)^@\w+\.(cell|function|class_definition)\b"],
    "HTML": [r"(?i)\A\s*<(!doctype html|html)\b"],
    "RTF": [r"\A\{\\rtf"],
    "R Markdown / Quarto / MyST": [r"\A---\n", r"(?m)^```+ ?\{?(python|code-cell)"],
}

_CELL_BREAK = re.compile(r"^# (?:%%(?: .*)?|In\[.*\]:)$", re.MULTILINE)
# Colab's download turns a whole `%%time` cell into comments.
_COLAB_MAGIC_CELL = re.compile(r"^# Commented out IPython magic.*\n((?:# %%.*\n)(?:#.*\n?)*)", re.MULTILINE)


def read_notebook(data: bytes, name: str) -> Work:
    text = decode(data)
    if _has_too_many_values(text):
        raise _too_long(name)
    try:
        document = json.loads(text, strict=False)
        sheets = document.get("worksheets") or [document]
        saved = list(islice((cell for sheet in sheets for cell in sheet["cells"][: MAX_CELLS + 1]), MAX_CELLS + 1))
        cells = [_cell(cell) for cell in saved]
    except (ValueError, RecursionError) as error:
        message = _("{file} is cut short or damaged ({error}). Ask for a new download of the .ipynb file.")
        raise Unreadable(message.format(file=name, error=error)) from error
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable(_("{file} is not a notebook. Ask for the .ipynb file.").format(file=name)) from error
    return _within_limits(cells, name).model_copy(update={"passed_self_checks": passed_self_checks(saved)})


def read_script(data: bytes, name: str) -> Work:
    if len(data) > 4 * MAX_CODE_CHARACTERS:
        raise _too_long(name)
    text = re.sub(r"\r\n?", "\n", decode(data))
    for kind, signs in _OTHER_FORMATS.items():
        if all(re.search(sign, text) for sign in signs):
            message = _("{file} is in the {format} format, which cannot be graded. Ask for it as an .ipynb file.")
            raise Unreadable(message.format(file=name, format=kind))
    text = _COLAB_MAGIC_CELL.sub(lambda cell: "# %%\n" + re.sub(r"(?m)^# ?", "", cell[1]) + "# %%\n", text)
    parts = _CELL_BREAK.split(text, maxsplit=MAX_CELLS)
    return _within_limits([Cell(kind="code", source=part.strip("\n")) for part in parts if part.strip()], name)


def _has_too_many_values(text: str) -> bool:
    """Counted before parsing, which would need memory for each. Commas inside strings are no values."""
    if text.count(",") + text.count("[") <= _MAX_JSON_VALUES:
        return False
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    values = quotes = 0
    for start in range(0, len(unescaped), _CHUNK):
        pieces = unescaped[start : start + _CHUNK].split('"')
        outside = "".join(pieces[quotes % 2 :: 2])
        values, quotes = values + outside.count(",") + outside.count("["), quotes + len(pieces) - 1
        if values > _MAX_JSON_VALUES:
            return True
    return False


def _cell(cell: dict[str, Any]) -> Cell:
    source = valid_text("".join(cell.get("source") or cell.get("input") or ""))
    if cell.get("cell_type") == "code":
        return Cell(kind="code", source=source, outputs=saved_outputs(cell))
    # Colab pastes a picture into the text itself.
    overflow, outputs = source[_MAX_TEXT_CELL:], saved_outputs(cell)
    return Cell(kind="text", source=source[:_MAX_TEXT_CELL], overflow=overflow, outputs=outputs)


def _within_limits(cells: list[Cell], name: str) -> Work:
    work = Work(cells=cells)
    if len(cells) > MAX_CELLS or len(work.code) > MAX_CODE_CHARACTERS:
        raise _too_long(name)
    return work


def _too_long(name: str) -> Unreadable:
    message = _("{file} is far longer than an assignment. Ask for it without outputs, pasted data or extra cells.")
    return Unreadable(message.format(file=name))
