"""Writing invented submissions from an assignment's reference, variants and mistakes."""

from itertools import cycle
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from autograder.authoring.cases import Variant, read_mistakes, read_variants
from autograder.authoring.source import read_source
from autograder.course import Course

# For each task, the code that takes its cell's place.
Sheet = dict[str, str]


class Writer:
    def __init__(self, course: Path, name: str) -> None:
        self.name, self.assignment = name, Course.open(course).assignment(name)
        self.cells = {cell.heading.task: cell for cell in read_source(self.assignment.source) if cell.heading.task}
        self.solution: Sheet = {task: cell.solved for task, cell in self.cells.items()}

    def edited(self, kind: str, count: int) -> dict[str, Sheet]:
        """`count` sheets, with another of the assignment's mistakes or variants in each task of each."""
        cases: dict[str, Variant] = dict((read_mistakes if kind == "mistake" else read_variants)(self.assignment))
        sheets = {f"{kind}_{number}": dict(self.solution) for number in range(count)}
        for task, reference in self.solution.items():
            edits = [case.apply(reference, name) for name, case in cases.items() if case.task == task]
            for sheet, code in zip(sheets.values(), cycle(edits)):
                sheet[task] = code
        return sheets

    def write(self, released: Path, sheets: dict[str, Sheet], folder: Path) -> dict[str, Path]:
        folder.mkdir(parents=True)
        notebook = nbformat.read(released, as_version=4)
        for student, sheet in sheets.items():
            nbformat.write(filled(notebook, sheet), folder / f"{student}.ipynb")
        return {student: folder / f"{student}.ipynb" for student in sheets}


def filled(notebook: NotebookNode, sheet: Sheet) -> NotebookNode:
    copy: NotebookNode = nbformat.from_dict(notebook)
    for cell in copy.cells:
        for task in (task for task in sheet if f"task:{task}" in cell.metadata.get("tags", [])):
            cell.source = sheet[task]
    return copy
