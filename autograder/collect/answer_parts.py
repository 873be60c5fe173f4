"""Turning what a student added into the parts that a page shows: text, code, outputs and checked figures."""

import base64
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import unquote

from autograder.collect.fields import field_text
from autograder.collect.outputs import MAX_FIGURE_CHARACTERS
from autograder.collect.places import Block
from autograder.collect.work import Cell, Output, Work
from autograder.result import AnswerPart

MAX_ANSWER_CHARACTERS = 100_000
MAX_PARTS = 200

_OMITTED = AnswerPart(kind="omitted")
_SIGNATURES = {"png": rb"\x89PNG\r\n\x1a\n", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8[79]a", "webp": rb"RIFF.{4}WEBP"}
_ADDRESS = r"data:image/[\w+.-]{1,20};base64,(?P<data>[\w+/=]*+)|attachment:(?P<name>[^)\"'\n]{1,200})"
_PICTURE = re.compile(
    rf"""(?: !\[(?P<caption>[^\[\]\n]{{0,300}})\]\( | <img\s[^<>]{{0,300}}?src=["'] )? (?:{_ADDRESS})
         (?: \) | ["'][^<>\n]{{0,300}}> )?""",
    re.VERBOSE,
)


def parts_of(blocks: list[Block], work: Work) -> list[AnswerPart]:
    """Within the limits. Whatever is left out leaves a part that says so."""
    parts: list[AnswerPart] = []
    room = MAX_ANSWER_CHARACTERS
    for part in _all_parts(blocks, work):
        size = 0 if part.kind == "figure" else len(part.content)
        if size > room or len(parts) == MAX_PARTS:
            return [*parts, part.model_copy(update={"content": part.content[:room]}) if size else part, _OMITTED]
        if part.kind == "omitted" or (part.content and part not in parts[-1:]):
            parts.append(part)
            room -= size
    return parts


def cell_parts(cell: Cell) -> list[AnswerPart]:
    return parts_of([Block(0, cell.kind == "text", cell.source + cell.overflow, [])], Work(cells=[cell]))


def as_text(parts: Iterable[AnswerPart]) -> str:
    signs = {"figure": "[▣]", "omitted": "[…]"}
    return "\n\n".join(signs.get(part.kind, part.content) for part in parts)


def _all_parts(blocks: list[Block], work: Work) -> Iterator[AnswerPart]:
    last_of_cell = {block.cell: block for block in blocks}
    shown: set[tuple[int, str]] = set()
    for block in blocks:
        cell = work.cells[block.cell]
        if block.is_text:
            yield from _text(block, cell, shown)
        elif block.field_of:
            yield from _field(block, block.field_of)
        else:
            yield AnswerPart(kind="code", content=block.source.strip("\n").rstrip())
        if block is last_of_cell[block.cell]:
            yield from (_output(output) for output in cell.outputs if not output.name)


def _text(block: Block, cell: Cell, shown: set[tuple[int, str]]) -> Iterator[AnswerPart]:
    attachments, end = {output.name: output for output in cell.outputs if output.name}, 0
    has_pictures = "data:image/" in block.source or "attachment:" in block.source
    for found in _PICTURE.finditer(block.source) if has_pictures else ():
        name = found["name"] and unquote(found["name"].strip())
        if name and (name not in attachments or (block.cell, name) in shown):
            continue
        yield AnswerPart(kind="text", content=block.source[end : found.start()].strip())
        yield _output(attachments[name]) if name else _figure(found["data"])
        # An editor's own caption is the file's name.
        if (caption := found["caption"] or "") and not re.fullmatch(r"[\w-]+\.(png|jpe?g|gif|webp)", caption):
            yield AnswerPart(kind="text", content=caption)
        shown.add((block.cell, name))
        end = found.end()
    yield AnswerPart(kind="text", content=block.source[end:].strip())


def _field(block: Block, question: str) -> Iterator[AnswerPart]:
    """Each assignment's text, and as code whatever else the cell holds. `+=` goes on with the text before it."""
    assignment = re.compile(rf"^answer_{re.escape(question)}[ \t]*(?::[ \t]*str[ \t]*)?(\+?)=(?!=)[ \t]*", re.MULTILINE)
    starts = list(assignment.finditer(block.source))
    text = ""
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(block.source)], strict=True):
        value, code = field_text(block.source[start.end() : end]) or ("", block.source[start.start() : end])
        if not start[1]:
            yield AnswerPart(kind="text", content=text.strip())
            text = ""
        text += value
        if code.strip() and not block.defines_task:
            yield AnswerPart(kind="text", content=text.strip())
            yield AnswerPart(kind="code", content=code.strip())
            text = ""
    yield AnswerPart(kind="text", content=text.strip())


def _output(output: Output) -> AnswerPart:
    return _figure(output.content) if output.kind == "figure" else AnswerPart(kind=output.kind, content=output.content)


def _figure(encoded: str) -> AnswerPart:
    """The type is read from the bytes, and only raster types pass: SVG can hold scripts and links."""
    if len(encoded) <= MAX_FIGURE_CHARACTERS:
        with suppress(ValueError):
            compact = "".join(encoded.split())
            data = base64.b64decode(compact, validate=True)
            for kind, signature in _SIGNATURES.items():
                if re.match(signature, data, re.DOTALL):
                    return AnswerPart(kind="figure", content=f"data:image/{kind};base64,{compact}")
    return _OMITTED
