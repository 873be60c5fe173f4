"""What students were given: the tasks, and the released notebook's cells."""

import hashlib
import json
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from autograder import i18n
from autograder.course import Assignment, Course


class Task(BaseModel):
    title: str
    points: float
    # The class or function to write. A written question has none.
    name: str | None = None


class ReleasedCell(NamedTuple):
    is_text: bool
    source: str
    # A question is followed by the cell in which to write its answer.
    role: Literal["task", "question", "answer", "other"] = "other"
    identifier: str = ""


class Handout(BaseModel):
    assignment: str
    tasks: dict[str, Task]
    code_cells: list[str]
    setup_cells: list[str]
    text_cells: list[str]
    cells: tuple[ReleasedCell, ...] = ()
    _source: Assignment | None = None

    @property
    def names(self) -> dict[str, str]:
        return {identifier: task.name for identifier, task in self.tasks.items() if task.name}

    @property
    def max_score(self) -> float:
        return sum(task.points for task in self.tasks.values())

    @cached_property
    def translations(self) -> list[tuple[ReleasedCell, ...]]:
        """The cells in the other languages. They are slow to build, so ask only when a notebook needs them."""
        from autograder.authoring.release import release

        if not (own := self._source):
            return []
        languages = {i18n.SOURCE_LANGUAGE, *(path.stem for path in i18n.ENGINE.glob("*.po"))}
        others = sorted(languages - {own.course.settings.language})
        settings = [own.course.settings.model_copy(update={"language": language}) for language in others]
        return [_cells(release(Assignment(Course(own.course.folder, each), own.name))) for each in settings]


def source_digest(assignment: Assignment) -> str:
    """Changes whenever `build` could give another notebook."""
    language = assignment.course.settings.language
    here = Path(__file__).parent
    inputs = [assignment.source, *assignment.private_files(f"{language}.po"), here / "frame_notebook.py"]
    return hashlib.sha256(b"\0".join([language.encode(), *(path.read_bytes() for path in inputs)])).hexdigest()[:16]


def current_release(assignment: Assignment) -> dict[str, Any] | None:
    """The notebook in assignments/, unless it has to be built again."""
    with suppress(OSError, ValueError, KeyError):
        released: dict[str, Any] = json.loads(assignment.released.read_bytes())
        if released["metadata"]["autograder"]["source"] == source_digest(assignment):
            return released
    return None


def load_handout(assignment: Assignment) -> Handout:
    # Reading the released notebook saves importing the tools that make it.
    if not (notebook := current_release(assignment)):
        from autograder.authoring.release import release

        notebook = release(assignment)
    cells = _cells(notebook)
    handout = Handout(
        assignment=notebook["metadata"]["autograder"]["assignment"],
        tasks=dict(notebook["metadata"]["autograder"]["tasks"]),
        code_cells=[cell.source for cell in cells if not cell.is_text],
        setup_cells=["".join(cell["source"]) for cell in notebook["cells"] if "setup" in _tags(cell)],
        text_cells=[cell.source for cell in cells if cell.is_text],
        cells=cells,
    )
    handout._source = assignment
    return handout


def _cells(notebook: dict[str, Any]) -> tuple[ReleasedCell, ...]:
    cells: list[ReleasedCell] = []
    for saved in notebook["cells"]:
        cell = ReleasedCell(saved["cell_type"] == "markdown", "".join(saved["source"]))
        for kind, _, identifier in (tag.partition(":") for tag in _tags(saved)):
            if kind == "task":
                cell = cell._replace(role="task", identifier=identifier)
            elif kind == "question":
                cells[-1] = cells[-1]._replace(role="question", identifier=identifier)
                cell = cell._replace(role="answer", identifier=identifier)
        cells.append(cell)
    return tuple(cells)


def _tags(cell: dict[str, Any]) -> list[str]:
    return list(cell["metadata"].get("tags", []))
