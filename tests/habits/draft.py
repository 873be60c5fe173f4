"""A correct notebook, and the ways in which a habit can change it."""

import ast
import textwrap
from dataclasses import dataclass, field

from nbformat import NotebookNode, v4


@dataclass
class Draft:
    notebook: NotebookNode
    # Handed in beside the notebook; and those that stay on the student's machine.
    beside: dict[str, str] = field(default_factory=dict)
    at_home: dict[str, str] = field(default_factory=dict)


@dataclass
class Task:
    """One task of a draft. Each habit gets a task of its own."""

    draft: Draft
    id: str
    name: str
    cell: NotebookNode

    @property
    def code(self):
        return self.cell.source

    @code.setter
    def code(self, source):
        self.cell.source = source

    @property
    def module(self):
        """The task's code with the imports that it needs in a file of its own."""
        setup = [cell.source for cell in self.draft.notebook.cells if "setup" in cell.metadata.get("tags", [])]
        return "\n".join([*setup, self.code]) + "\n"

    @property
    def wrong(self):
        return f"def {self.name}(*arguments, **options):\n    return None"

    def above(self, *sources):
        self._insert(self._index, sources)

    def below(self, *sources):
        self._insert(self._index + 1, sources)

    def after_self_check(self, *sources):
        cells = self.draft.notebook.cells
        self._insert(next(n for n, cell in enumerate(cells) if f'self_check("{self.id}")' in cell.source) + 1, sources)

    def at_top(self, *sources):
        self._insert(1, sources)

    def at_end(self, *sources):
        self._insert(len(self.draft.notebook.cells), sources)

    def first_do(self, lines, header=""):
        """Put these lines at the start of the function, or of the class's `fit`; and `header` at the cell's top."""
        tree = ast.parse(self.code)
        definition = [node for node in tree.body if getattr(node, "name", "") == self.name][-1]
        if isinstance(definition, ast.ClassDef):
            definition = next(node for node in ast.walk(tree) if getattr(node, "name", "") == "fit")
        first, source = definition.body[0], self.code.split("\n")
        source.insert(first.lineno - 1, textwrap.indent(lines, " " * first.col_offset))
        self.code = "\n".join([header, *source]).lstrip("\n")

    @property
    def _index(self):
        return next(index for index, cell in enumerate(self.draft.notebook.cells) if cell is self.cell)

    def _insert(self, index, sources):
        self.draft.notebook.cells[index:index] = map(v4.new_code_cell, sources)
