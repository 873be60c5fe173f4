"""The part of a submission that is graded: its cells, and what was handed in beside them."""

import hashlib
from typing import Literal

from pydantic import BaseModel, ConfigDict

_TYPED = {"cells": {"__all__": {"kind", "source"}}, "modules": True}
_TYPED_DIGEST_LENGTH = 64


class Unreadable(Exception):
    """There is nothing here to grade. The message gives the cause, and what to ask the student for."""


class Output(BaseModel):
    """Something saved beside a cell's source. A figure's content is base64, which nothing has checked yet."""

    kind: Literal["text", "output", "figure", "omitted"]
    content: str = ""
    # What a text cell calls its attachment.
    name: str = ""


class Cell(BaseModel):
    kind: Literal["code", "text"]
    source: str
    # These two are kept only where they may be part of an answer. `overflow` is the rest of a very long text cell.
    overflow: str = ""
    outputs: list[Output] = []


class Work(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    cells: list[Cell]
    # Source files that the notebook uses, and data files that it names, by their paths from the notebook's folder.
    modules: dict[str, str] = {}
    files: dict[str, bytes] = {}
    # The tasks whose self-check passed, by the saved outputs. These can be forged, so they never earn a point.
    passed_self_checks: list[str] = []
    # For the report: which files were not graded, and why.
    notes: list[str] = []
    # Why another file may be the one that the student meant. It holds the grade.
    doubt: str | None = None

    @classmethod
    def of_code(cls, *sources: str) -> "Work":
        return cls(cells=[Cell(kind="code", source=source) for source in sources])

    @property
    def code(self) -> str:
        return "\n\n".join(cell.source for cell in self.cells if cell.kind == "code")

    @property
    def texts(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.kind == "text"]

    @property
    def digest(self) -> str:
        """Of what the student typed, followed by that of the rest, if there is any more."""
        typed, whole = self.model_dump_json(include=_TYPED), self.model_dump_json(exclude_defaults=True)  # type: ignore[arg-type]
        has_more = whole != self.model_dump_json(include=_TYPED, exclude_defaults=True)  # type: ignore[arg-type]
        return _sha256(typed) + (_sha256(whole)[:16] if has_more else "")


def typed_digest(digest: str) -> str:
    """What marks and hand-in times are tied to: a notebook that was only run again is the same work."""
    return digest[:_TYPED_DIGEST_LENGTH]


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
