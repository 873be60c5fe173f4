"""A pytest session whose tests are run on demand, any number of times, through pytest's public hooks."""

import io
import os
import re
import shlex
import sys
from collections.abc import Callable, Generator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import pytest

from autograder.course import Assignment
from autograder.errors import UserError
from autograder.grading import plugin

Value = TypeVar("Value")

# Plain asserts, so that no line of a check gets into a message.
_OPTIONS = ["--assert=plain", "--capture=no", "--import-mode=importlib", "--disable-plugin-autoload", "--maxfail=0"]
_UNUSED_PLUGINS = ["cacheprovider", "faulthandler", "logging", "threadexception", "unraisableexception", "warnings"]
_LIBRARY_FRAME = r"(?m)^(?:.*(?:-packages|python[\d.]+)[/\\].*|<frozen .*):\d+: in .*\n(?:    .*\n)*"


class _Placeholder(pytest.Item):
    """A test that does nothing and needs no fixture."""

    # Where pytest looks up the names in a condition that is given as text.
    obj: object

    @classmethod
    def beside(cls, item: pytest.Item) -> Self:
        return cls.from_parent(item.parent or item.session, name="placeholder")

    def runtest(self) -> None:
        pass

    def reportinfo(self) -> tuple[Path, int, str]:
        """The report of a skipped test needs a line number."""
        return self.path, 0, self.name


class PytestSession:
    """pytest tears down whatever the next test does not share, and our next test depends on this one's outcome.

    So a placeholder is named as the next: one beside a test keeps its module's fixtures, one at the top the session's.
    """

    def __init__(self, session: pytest.Session) -> None:
        self.items, self.stash = session.items, session.config.stash
        self._top = _Placeholder.from_parent(session, name="placeholder")
        self._beside = {item: _Placeholder.beside(item) for item in self.items}
        self._next = self._top
        self._errors: list[BaseException] = []
        self._reports: list[pytest.TestReport] = []
        session.config.pluginmanager.register(self)

    def run(self, item: pytest.Item) -> None:
        """Raises what the test or its fixtures raise."""
        if self._next.parent not in item.listchain():
            self._tear_down_for(item)
        self._next = self._beside[item]
        self._run_protocol(item, self._next)
        if self._errors:
            raise self._errors[-1]

    def end_module_fixtures(self) -> None:
        self._tear_down_for(self._top)

    def end_session_fixtures(self) -> None:
        self._tear_down_for(None)

    def is_skipped_or_expected_to_fail(self, item: pytest.Function) -> bool:
        """By pytest's own verdict on a passing test that has the same marks. Ask before any test has run."""
        marks = [mark for mark in item.iter_markers() if mark.name in ("skip", "skipif", "xfail")]
        if not marks:
            return False
        placeholder = _Placeholder.beside(item)
        placeholder.own_markers.extend(marks)
        placeholder.obj = item.obj
        self._run_protocol(placeholder, None)
        for error in self._errors:
            if not isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
                raise UserError(f"{item.nodeid} has a mark that pytest cannot read. {error}")
        return any(not report.passed or hasattr(report, "wasxfail") for report in self._reports)

    def _run_protocol(self, item: pytest.Item, next_item: pytest.Item | None) -> None:
        self._errors, self._reports = [], []
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=next_item)

    def _tear_down_for(self, next_item: pytest.Item | None) -> None:
        placeholder, self._next = self._next, self._top
        placeholder.config.hook.pytest_runtest_teardown(item=placeholder, nextitem=next_item)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        self._reports.append(report)
        if call.excinfo:
            self._errors.append(call.excinfo.value)
        return report


def with_pytest_session(assignment: Assignment, use: Callable[[PytestSession], Value]) -> Value:
    """Collect the assignment's checks, and give what `use` returns. A session lasts only as long as `pytest.main`.

    The checks' modules stay imported, under the name `solutions`, so one process serves one course.
    """
    course, loop = str(assignment.course.folder), _Loop(assignment.name, use)
    options = [
        *_OPTIONS,
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        f"--rootdir={course}",
        f"--confcutdir={course}",
        f"-c{os.devnull}",
        f"--override-ini=pythonpath={shlex.quote(course)}",
        "--tb=short",
    ]
    with redirect_stdout(io.StringIO()):
        pytest.main([*options, str(assignment.folder)], plugins=[plugin, loop])
    return loop.outcome()


class _Loop(Generic[Value]):
    """Calls `use` in place of pytest's loop over the tests, if they could be collected."""

    def __init__(self, assignment: str, use: Callable[[PytestSession], Value]) -> None:
        self._assignment, self._use, self._callers_stdout = assignment, use, sys.stdout
        self._returned: list[Value] = []
        self._raised: BaseException | None = None

    def outcome(self) -> Value:
        if self._raised:
            raise self._raised
        if not self._returned:
            raise self._refusal("pytest has given the cause above.")
        return self._returned[0]

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, Any]:
        try:
            return (yield)
        except Exception as error:
            raise self._refusal(str(error)) from error

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed and not self._raised:
            self._raised = self._refusal(re.sub(_LIBRARY_FRAME, "", str(report.longrepr)))

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._raised = self._raised or self._refusal(str(excinfo.value))

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._raised = excinfo.value

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if self._raised:
            return True
        # Nobody reads the reports, and laying out a failure's traceback takes longer than most checks.
        session.config.pluginmanager.unregister(name="terminalreporter")
        session.config.option.tbstyle = "no"
        try:
            with redirect_stdout(self._callers_stdout):
                self._returned.append(self._use(PytestSession(session)))
        except BaseException as error:
            # pytest would turn it into an exit status.
            self._raised = error
        return True

    def _refusal(self, cause: str) -> UserError:
        return UserError(f"The checks of '{self._assignment}' cannot be loaded, so nothing was graded.\n{cause}")
