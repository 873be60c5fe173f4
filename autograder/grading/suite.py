"""An assignment's pytest checks, collected once and then run on any number of submissions."""

import contextlib
import inspect
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import pytest

from autograder.authoring.handout import Handout
from autograder.checks import Student
from autograder.errors import UserError
from autograder.grading import plugin
from autograder.grading.pytest_session import PytestSession
from autograder.i18n import _


@dataclass(frozen=True)
class Check:
    item: pytest.Function
    weight: float = 1
    needs: tuple[str, ...] = ()
    hidden: bool = False

    @property
    def id(self) -> str:
        return self.item.name.removeprefix("test_")

    @property
    def family(self) -> str:
        """The name that `needs` knows it by: the same for all its parameters."""
        return self.item.originalname.removeprefix("test_")

    @property
    def title(self) -> str:
        title = _(inspect.getdoc(self.item.function) or self.id)
        return title.format(**self.item.callspec.params) if hasattr(self.item, "callspec") else title


class Suite:
    def __init__(self, session: PytestSession, handout: Handout) -> None:
        self._session = session
        self._seed: int | None = None
        self.checks: dict[str, list[Check]] = {task: [] for task in handout.names}
        for item in self._session.items:
            task, options = item.get_closest_marker("task"), item.get_closest_marker("check")
            if not isinstance(item, pytest.Function) or not task or task.args[0] not in self.checks:
                raise UserError(f"{item.nodeid} needs pytest.mark.task with one of: {', '.join(self.checks)}.")
            try:
                self.checks[task.args[0]].append(Check(item, **(options.kwargs if options else {})))
            except TypeError as error:
                raise UserError(f"{item.nodeid}: pytest.mark.check takes weight, needs and hidden.") from error
        for identifier, checks in self.checks.items():
            # What pytest does not hold against the code has no share in the points.
            self.checks[identifier] = [
                check
                for check in _prerequisites_first(checks)
                if not session.is_skipped_or_expected_to_fail(check.item)
            ]
            if not sum(check.weight for check in self.checks[identifier]):
                raise UserError(f"The task '{identifier}' has no check that carries weight.")

    @contextlib.contextmanager
    def examining(self, student: Student, seed: int) -> Iterator[None]:
        """Within this, module fixtures belong to `student`. Session fixtures last for as long as the seed does."""
        if seed != self._seed:
            self._session.end_session_fixtures()
            self._seed = seed
        self._session.stash[plugin.TARGET] = plugin.Target(seed, student)
        try:
            with warnings.catch_warnings(), contextlib.redirect_stdout(sys.stderr):
                # Wrong code overflows in the replays too.
                warnings.simplefilter("ignore")
                yield
        finally:
            self._session.end_module_fixtures()

    def run(self, check: Check) -> None:
        """Raises what the check raises."""
        self._session.run(check.item)


def _prerequisites_first(checks: list[Check]) -> list[Check]:
    ordered: list[Check] = []
    while waiting := [check for check in checks if check not in ordered]:
        settled = {check.family for check in ordered} - {check.family for check in waiting}
        ready = next((check for check in waiting if settled.issuperset(check.needs)), None)
        if ready is None:
            raise UserError(
                f"{waiting[0].item.nodeid} needs {list(waiting[0].needs)}: no such check can run before it."
            )
        ordered.append(ready)
    return ordered
