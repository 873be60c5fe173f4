"""What students were given: the tasks, and the released notebook's cells."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from autograder.course import Assignment


class Task(BaseModel):
    title: str
    points: float
    # The class or function to write. A written question has none.
    name: str | None = None


class Handout(BaseModel):
    assignment: str
    tasks: dict[str, Task]
    code_cells: list[str]
    setup_cells: list[str]
    text_cells: list[str]

    @property
    def names(self) -> dict[str, str]:
        return {identifier: task.name for identifier, task in self.tasks.items() if task.name}

    @property
    def max_score(self) -> float:
        return sum(task.points for task in self.tasks.values())

    def added_texts(self, texts: list[str]) -> list[str]:
        """Those that students were not given, now or before a task's points changed."""
        given = {"", *map(_without_points, self.text_cells)}
        return [text for text in texts if _without_points(text) not in given]


def _without_points(text: str) -> str:
    return re.sub(r"[\d.]+(?= \|| \w+\)\*\*)", "", text.strip())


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
    if released := current_release(assignment):
        return _handout(released)
    from autograder.authoring.release import release

    return _handout(release(assignment))


def _handout(notebook: dict[str, Any]) -> Handout:
    cells = [
        (cell["cell_type"], cell["metadata"].get("tags", []), "".join(cell["source"])) for cell in notebook["cells"]
    ]
    return Handout(
        assignment=notebook["metadata"]["autograder"]["assignment"],
        tasks=dict(notebook["metadata"]["autograder"]["tasks"]),
        code_cells=[source for kind, _, source in cells if kind == "code"],
        setup_cells=[source for _, tags, source in cells if "setup" in tags],
        text_cells=[source for kind, _, source in cells if kind == "markdown"],
    )
