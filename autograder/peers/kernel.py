"""Running the checks inside the student's own kernel, as nbgrader and Otter require. Nothing is confined here."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any
from unittest.mock import patch

from IPython.utils.capture import capture_output
from threadpoolctl import threadpool_limits

from autograder.checks import Student
from autograder.course import Assignment
from autograder.errors import MachineFault
from autograder.grading.failures import Failure
from autograder.grading.scoring import Scorer, with_scorer
from autograder.i18n import ENGINE
from autograder.peers import feedback
from autograder.peers.kit import Kit
from autograder.result import CheckResult, TaskResult
from autograder.sandbox import wire
from autograder.sandbox.inside.server import answer
from autograder.sandbox.inside.workspace import Workspace


class Examiner:
    """Scores what a namespace defines."""

    def __init__(self, assignment: Assignment, kit: Kit, namespace: dict[str, Any]) -> None:
        self._assignment, self._kit, self._workspace = assignment, kit, Workspace(namespace)
        self._seconds = assignment.limits.call_seconds
        # The checks need this name, which the notebook or another course may have used.
        for module in [name for name in sys.modules if name.partition(".")[0] == "solutions"]:
            del sys.modules[module]
        self.score = cache(self._score)

    def report(self, task: str) -> str:
        with self._assignment.language():
            return feedback.task_report(self.score(task))

    def explanation(self, check: CheckResult) -> str:
        with self._assignment.language():
            return feedback.explanation(check)

    def score_with(self, task: str, scorer: Scorer) -> TaskResult:
        # One thread, as under `grade`: the limit counts the time of all threads, and sums depend on their number.
        with threadpool_limits(1):
            return scorer.score(task, Student(self._kit.handout.names[task], self._call), self._kit.seed)

    def _score(self, task: str) -> TaskResult:
        """In a pytest session of its own, since the notebook's next cell cannot run inside one."""
        with self._assignment.language(), _silence():
            return with_scorer(self._assignment, self._kit.handout, self._kit.hints, partial(self.score_with, task))

    def _call(self, request: dict[str, Any]) -> Any:
        """What the confined process would do with this request, through the same format, so both sides get copies."""
        sent = wire.encode({"operation": "probe", "seconds": self._seconds, **request})
        reply = _received(answer(self._workspace, _received(sent)))
        if "value" in reply:
            return reply["value"]
        failure = Failure.model_validate(reply["failure"])
        if failure.kind == "KeyboardInterrupt":
            raise TimeoutError("the checks were interrupted; in nbgrader, raise Execute.timeout")
        if failure.kind == "ModuleNotFoundError":
            # These tools cannot hold a grade, so there is none.
            raise MachineFault(f"The code uses {failure.missing}, which is not installed here.")
        raise failure.as_error()


@cache
def examiner() -> Examiner:
    """For the running notebook, with the kit that holds this copy of the engine."""
    kit = Kit.read(ENGINE.parent)
    return Examiner(kit.assignment(ENGINE.parent), kit, vars(sys.modules["__main__"]))


def _received(message: bytes) -> Any:
    return wire.decode(io.BytesIO(message).read)


@contextmanager
def _silence() -> Iterator[None]:
    """nbgrader takes any error output for a failure, and what student code prints could show the hidden inputs."""
    with ExitStack() as undo:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        undo.callback(os.close, nowhere)
        for descriptor, stream in [(1, sys.stdout), (2, sys.stderr)]:
            stream.flush()
            undo.callback(os.close, kept := os.dup(descriptor))
            undo.callback(os.dup2, kept, descriptor)
            os.dup2(nowhere, descriptor)
            # A logging handler keeps the stream that it was made with, so replacing `sys.stderr` is not enough.
            undo.enter_context(patch.object(stream, "write", len))
        undo.enter_context(capture_output())
        yield
