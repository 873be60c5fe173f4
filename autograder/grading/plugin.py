"""The pytest plugin: two markers and two fixtures. It loads in every pytest run, so it imports little."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from autograder.checks import Student


@dataclass
class Target:
    """What the checks are being run on."""

    seed: int
    student: "Student"


TARGET = pytest.StashKey[Target]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("autograder")
    group.addoption("--submission", type=Path, help="check this notebook in place of the reference solution")
    group.addoption("--grading-seed", type=int, default=0, help="the seed that the checks draw their data from")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "task(id): the task that this module's checks grade")
    config.addinivalue_line("markers", "check(weight=1, needs=[], hidden=False): a check's share and prerequisites")


@pytest.fixture(scope="session")
def seed(pytestconfig: pytest.Config) -> int:
    """The assignment's secret seed. Session fixtures built from it are computed once for a whole class."""
    target = pytestconfig.stash.get(TARGET, None)
    return target.seed if target else int(pytestconfig.getoption("--grading-seed"))


@pytest.fixture(scope="module")
def student(request: pytest.FixtureRequest) -> Iterator["Student"]:
    """The submission's answer to this module's task. Module fixtures built from it last for one submission."""
    if target := request.config.stash.get(TARGET, None):
        yield target.student
        return
    from autograder.grading.by_hand import lone_student

    task = request.node.get_closest_marker("task").args[0]
    with lone_student(request.path.parent, task, request.config.getoption("--submission")) as lone:
        yield lone
