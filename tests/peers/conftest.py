import json
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import nbformat
import pytest

from autograder.authoring.cases import read_mistakes, read_variants
from autograder.authoring.localise import localise_code
from autograder.authoring.source import read_source
from autograder.course import Course

# Correct code that talks in every way: none of it may cost a mark.
NOISE = """
import logging, os, sys, warnings

warnings.simplefilter("always")
logging.basicConfig(stream=sys.stderr, force=True)


def noisy(function):
    def wrapper(*arguments, **options):
        print("seen", arguments[1:])
        print("debugging", file=sys.stderr)
        warnings.warn("careful")
        logging.error("logged")
        os.write(2, b"from a library in C")
        return function(*arguments, **options)

    return wrapper


if isinstance({name}, type):
    {name}.fit = noisy({name}.fit)
else:
    {name} = noisy({name})
"""


@dataclass
class Writer:
    """Writes submissions. An answer sheet maps each task to the code that replaces its cell."""

    course: Path
    name: str

    def __post_init__(self):
        self.assignment = Course.open(self.course).assignment(self.name)
        self.cells = {cell.heading.task: cell for cell in read_source(self.assignment.source) if cell.heading.task}
        self.solution = {task: cell.solved for task, cell in self.cells.items()}
        self.noisy = {task: cell.solved + NOISE.format(name=cell.defined_name) for task, cell in self.cells.items()}

    def edited(self, kind, count):
        """`count` sheets, with another of the assignment's mistakes or variants in each task of each."""
        cases = {"mistake": read_mistakes, "variant": read_variants}[kind](self.assignment)
        sheets = {f"{kind}_{number}": dict(self.solution) for number in range(count)}
        for task, reference in self.solution.items():
            edits = [case.apply(reference, name) for name, case in cases.items() if case.task == task]
            for sheet, code in zip(sheets.values(), cycle(edits)):
                sheet[task] = code
        return sheets

    def write(self, released, sheets, folder):
        folder.mkdir(parents=True)
        for student, sheet in sheets.items():
            notebook = nbformat.read(released, as_version=4)
            for cell in notebook.cells:
                for task, code in sheet.items():
                    if f"task:{task}" in cell.metadata.get("tags", []):
                        cell.source = localise_code(code, str) if '_("' in code else code
            nbformat.write(notebook, folder / f"{student}.ipynb")
        return {student: folder / f"{student}.ipynb" for student in sheets}


@pytest.fixture
def writer_for():
    return Writer


@pytest.fixture
def writer(course):
    return Writer(course.folder, "scale")


@pytest.fixture
def rewrite(course):
    """Change a file of the sample assignment."""

    def change(file, old, new):
        path = course.folder / "solutions" / "scale" / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    return change


@pytest.fixture
def secrets():
    """What may reach no student, given the kit's manifest: the reference, a check's code, a model answer, the seed."""
    return lambda manifest: ["X.std(axis=0)", "centred", "nothing may be learned", str(json.loads(manifest)["seed"])]
