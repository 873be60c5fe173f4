import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

SECOND_TASK = '''

# %% Double task="double" points=4
def double(x):
    """Return twice x."""
    # BEGIN SOLUTION
    return x + x
    # END SOLUTION


# %%
with experiment():
    demonstration = double(10)
    while "grading must skip this":
        pass
'''
PROBE = """

def call(function: Callable[..., Any], x: float) -> float:
    return function(x)
"""
CHECK = '''
import pytest

from .probes import call

pytestmark = pytest.mark.task("double")


def test_doubles(student, seed):
    """Doubles a number"""
    assert student.run(call, x=seed + 0.25) == 2 * seed + 0.5, "That is not twice x."
'''


@pytest.fixture(scope="session")
def two_tasks_original(sample_course, tmp_path_factory):
    place = replace(sample_course, folder=shutil.copytree(sample_course.folder, tmp_path_factory.mktemp("two") / "c"))
    for name, text in {"notebook.py": SECOND_TASK, "probes.py": PROBE, "test_double.py": CHECK}.items():
        with (place.folder / "solutions/scale" / name).open("a") as file:
            file.write(text)
    limits = "limits: {call_seconds: 1.5, memory_mb: 512, scratch_mb: 8}\n"
    (place.folder / "course.yml").write_text(limits + "assignments:\n  scale:\n")
    place.run("build")
    return place


@pytest.fixture
def two_tasks(two_tasks_original, tmp_path):
    """The sample course with a second task, `double` (4 points), and tight limits."""
    return replace(two_tasks_original, folder=shutil.copytree(two_tasks_original.folder, tmp_path / "course"))


@pytest.fixture(scope="module")
def open_folder():
    """A folder that every user may read and write, so that only confinement can keep a submission out of it."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)
