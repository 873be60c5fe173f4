"""The worked source: a percent-format script whose answers lie between BEGIN SOLUTION and END SOLUTION."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import jupytext
from pydantic import Field, PositiveFloat, ValidationError

from autograder.course import NAME_PATTERN
from autograder.errors import UserError
from autograder.settings import Settings

_SOLUTION = re.compile(r"^( *)(?:# )?BEGIN SOLUTION\n(.*?)^ *(?:# )?END SOLUTION$\n?", re.MULTILINE | re.DOTALL)
_Identifier = Annotated[str, Field(pattern=NAME_PATTERN)]


class Heading(Settings):
    """What follows `# %%`."""

    title: str = ""
    task: _Identifier | None = None
    question: _Identifier | None = None
    points: PositiveFloat | None = None
    tags: list[str] = Field(default_factory=list)


@dataclass(frozen=True)
class SourceCell:
    is_code: bool
    heading: Heading
    text: str

    @property
    def solved(self) -> str:
        return _SOLUTION.sub(r"\2", self.text).rstrip()

    @property
    def model_answer(self) -> str:
        return "".join(block[2] for block in _SOLUTION.finditer(self.text)).strip()

    @property
    def defined_name(self) -> str:
        return [node.name for node in ast.parse(self.text).body if isinstance(node, ast.ClassDef | ast.FunctionDef)][-1]

    def without_answers(self, placeholder: str = "") -> str:
        """An answer inside a function becomes `placeholder`; any other, such as a whole helper, just goes."""
        nodes = ast.walk(ast.parse(self.text)) if self.is_code else ()
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]

        def replace(block: re.Match[str]) -> str:
            line = self.text.count("\n", 0, block.start()) + 1
            in_function = any(node.lineno < line <= (node.end_lineno or 0) for node in functions)
            return f"{block[1]}{placeholder}\n" if in_function else ""

        return re.sub(r"\n{4,}", "\n\n\n", _SOLUTION.sub(replace, self.text)).strip("\n")


def read_source(path: Path) -> list[SourceCell]:
    cells: list[SourceCell] = []
    for number, raw in enumerate(jupytext.reads(path.read_text(encoding="utf-8"), fmt="py:percent").cells, start=1):
        metadata = {key: value for key, value in raw.metadata.items() if not key.startswith("lines_to_")}
        try:
            cells.append(SourceCell(raw.cell_type == "code", Heading.model_validate(metadata), raw.source))
            _validate(cells[-1], cells[:-1])
        except ValidationError as error:
            faults = "; ".join(" ".join([*map(str, fault["loc"]), fault["msg"]]) for fault in error.errors())
            raise UserError(f"{path}, cell {number}: in the `# %%` line, {faults}") from error
        except (SyntaxError, ValueError) as error:
            raise UserError(f"{path}, cell {number}: {error}") from error
    return cells


def _validate(cell: SourceCell, earlier: list[SourceCell]) -> None:
    heading = cell.heading
    identifier = heading.task or heading.question
    if re.search(r"(?i)(begin|end)\W*solution", cell.without_answers()):
        raise ValueError("BEGIN SOLUTION and END SOLUTION must pair up, in capitals, each on a line of its own")
    if bool(identifier) != bool(cell.model_answer):
        raise ValueError("a task or question needs a solution block, and no other cell may have one")
    if not identifier:
        return
    if not (heading.title and heading.points):
        raise ValueError(f"'{identifier}' needs a title and points")
    if cell.is_code != bool(heading.task):
        raise ValueError("a task is a code cell, and a question is a markdown cell")
    if identifier in [other.heading.task or other.heading.question for other in earlier]:
        raise ValueError(f"the id '{identifier}' is used twice")
    if cell.is_code and not re.search(r"^(class|def) ", cell.without_answers(), re.MULTILINE):
        raise ValueError("a task's cell must define a class or a function")
