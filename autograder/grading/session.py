"""Keeping one notebook's state alive in a confined process, through whatever its code does."""

from typing import Any

from pydantic import ValidationError

from autograder.grading.failures import Failure
from autograder.sandbox.launcher import Launcher
from autograder.sandbox.process import Confined, Died, Overran


class Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Session:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._process: Confined | None = None
        # Requests and their seconds. They are made again, in order, when a new process replaces one that died.
        self._history: list[tuple[dict[str, Any], float]] = []
        self.seconds_used = 0.0

    def change(self, request: dict[str, Any], seconds: float) -> Any:
        """Ask for something that changes the notebook's state, and remember it."""
        try:
            return self.ask(request, seconds)
        finally:
            if self._process:
                self._history.append((request, seconds))

    def ask(self, request: dict[str, Any], seconds: float) -> Any:
        limits = self._launcher.limits
        if self.seconds_used > limits.submission_seconds:
            raise Failed(Failure(kind="OutOfTime"))
        before = self._process.seconds_used if self._process else 0.0
        replay = [] if self._process else self._history
        process = self._process = self._process or Confined(self._launcher)
        try:
            for earlier, allowed in replay:
                if self.seconds_used + process.seconds_used > limits.submission_seconds:
                    raise Overran
                process.ask(earlier, max(allowed, limits.call_seconds))
            match process.ask(request, seconds):
                case {"value": value}:
                    return value
                case {"failure": {**reported}}:
                    raise Failed(self._reported(reported))
            raise Died("not a reply")
        except (Overran, Died, ValidationError) as ending:
            self.close()
            kind = "OutOfTime" if isinstance(ending, Overran) else "Died"
            raise Failed(Failure(kind=kind, ending=str(ending) if isinstance(ending, Died) else "")) from None
        finally:
            self.seconds_used += process.seconds_used - before

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _reported(self, reported: dict[Any, Any]) -> Failure:
        failure = Failure.model_validate(reported | {"ending": "", "advice": "", "is_censored": False})
        if failure.kind in ("OutOfTime", "MemoryError"):
            # Whatever a runaway has piled up must not starve the other tasks.
            self.close()
        return failure
