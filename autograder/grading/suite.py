"""An assignment's pytest checks, collected once and then run on any number of submissions."""

import contextlib
import inspect
import io
import os
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pytest
from _pytest.config import _prepareconfig
from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

from autograder.authoring.handout import Handout
from autograder.checks import Student
from autograder.course import Assignment
from autograder.errors import UserError
from autograder.grading import plugin
from autograder.i18n import _

# Plain asserts, so that no line of a check gets into a message.
_OPTIONS = ["--assert=plain", "--capture=no", "--import-mode=importlib", "--disable-plugin-autoload"]
_UNUSED_PLUGINS = ["cacheprovider", "faulthandler", "logging", "threadexception", "unraisableexception", "warnings"]
_LIBRARY_FRAME = r"(?m)^(?:.*(?:-packages|python[\d.]+)[/\\].*|<frozen .*):\d+: in .*\n(?:    .*\n)*"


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
    def __init__(self, assignment: Assignment, handout: Handout) -> None:
        self._session = _collect(assignment)
        self._seed: int | None = None
        self.checks: dict[str, list[Check]] = {task: [] for task in handout.names}
        skipped = [item for item in self._session.items if evaluate_skip_marks(item) or evaluate_xfail_marks(item)]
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
            self.checks[identifier] = [check for check in _prerequisites_first(checks) if check.item not in skipped]
            if not sum(check.weight for check in self.checks[identifier]):
                raise UserError(f"The task '{identifier}' has no check that carries weight.")

    @contextlib.contextmanager
    def examining(self, student: Student, seed: int) -> Iterator[None]:
        """Within this, module fixtures belong to `student`. Session fixtures last for as long as the seed does."""
        setup = self._session._setupstate
        if seed != self._seed:
            setup.teardown_exact(None)
            self._seed = seed
        self._session.config.stash[plugin.TARGET] = plugin.Target(seed, student)
        try:
            with warnings.catch_warnings(), contextlib.redirect_stdout(sys.stderr):
                # Wrong code overflows in the replays too.
                warnings.simplefilter("ignore")
                yield
        finally:
            setup.teardown_exact(self._session)  # type: ignore[arg-type]

    def run(self, check: Check) -> None:
        """Raises what the check raises."""
        item, setup = check.item, self._session._setupstate
        item._initrequest()
        setup.teardown_exact(item)
        try:
            setup.setup(item)
            item.runtest()
        finally:
            setup.teardown_exact(item.parent)  # type: ignore[arg-type]


def _collect(assignment: Assignment) -> pytest.Session:
    errors: list[str] = []

    class Listener:
        def pytest_collectreport(self, report: pytest.CollectReport) -> None:
            if not report.passed:
                errors.append(re.sub(_LIBRARY_FRAME, "", str(report.longrepr)))

    course = str(assignment.course.folder)
    for module in [name for name in sys.modules if name.partition(".")[0] == "solutions"]:
        del sys.modules[module]
    sys.path.insert(0, course)
    options = [
        *_OPTIONS,
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        f"--rootdir={course}",
        f"--confcutdir={course}",
    ]
    plugins: list[Any] = [plugin, Listener()]
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            config = _prepareconfig([*options, f"-c{os.devnull}", "--tb=short", str(assignment.folder)], plugins)
            config._do_configure()
            session = pytest.Session.from_config(config)
            config.hook.pytest_sessionstart(session=session)
            session.perform_collect()
    except Exception as error:
        errors.append(str(error))
    if errors:
        raise UserError(f"The checks of '{assignment.name}' cannot be loaded, so nothing was graded.\n{errors[0]}")
    return session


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
