"""The part of a submission that is graded: its cells, and any modules handed in beside them."""

import hashlib
from typing import Literal

from pydantic import BaseModel


class Unreadable(Exception):
    """There is nothing here to grade. The message gives the cause, and what to ask the student for."""


class Cell(BaseModel):
    kind: Literal["code", "text"]
    source: str


class Work(BaseModel):
    cells: list[Cell]
    modules: dict[str, str] = {}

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
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()
