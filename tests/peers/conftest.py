import json

import pytest

from examples.writer import Writer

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


class NoisyWriter(Writer):
    @property
    def noisy(self):
        return {task: cell.solved + NOISE.format(name=cell.defined_name) for task, cell in self.cells.items()}


@pytest.fixture
def writer_for():
    return NoisyWriter


@pytest.fixture
def writer(course):
    return NoisyWriter(course.folder, "scale")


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
