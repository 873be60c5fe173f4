"""The confined process's loop: take a request, do it within its time, and reply with a value or a failure."""

import re
import signal
import socket
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from autograder.sandbox import wire
from autograder.sandbox.inside.workspace import Workspace

_CELL = re.compile(r"<ipython-input-(-?\d+)>")


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


def serve(workspace: Workspace, channel: socket.socket) -> None:
    reader = channel.makefile("rb")
    channel.send(b"+")
    while reader.peek(1):
        channel.sendall(answer(workspace, wire.decode(reader.read)))


def answer(workspace: Workspace, request: dict[str, Any]) -> bytes:
    interruptions: list[OutOfTime] = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        interruptions.append(OutOfTime())
        raise interruptions[-1]

    try:
        try:
            _set_timer(request.pop("seconds"), interrupt)
            value = getattr(workspace, request.pop("operation"))(**request)
        finally:
            _set_timer(0, interrupt)
        if interruptions:
            raise interruptions[0]
        return wire.encode({"value": value})
    except BaseException as error:
        return wire.encode({"failure": _describe(interruptions[0] if interruptions else error)})


def _set_timer(seconds: float, handler: Callable[[int, FrameType | None], None]) -> None:
    # Windows has none, and runs only the author's own reference, when building a package.
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGPROF, handler)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _describe(error: BaseException) -> dict[str, Any]:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _CELL.fullmatch(frame.filename)]
    return {
        "kind": "MemoryError" if isinstance(error, MemoryError) else type(error).__name__[:80],
        "message": str(error)[:300],
        "missing": str(error.name or "")[:80] if isinstance(error, NameError | ModuleNotFoundError) else "",
        "out_of_reach": _needs_the_outside(error),
        "places": [{"cell": int(_CELL.sub(r"\1", frame.filename)), "line": frame.lineno or 0} for frame in frames[-3:]],
        "function": frames[-1].name[:80] if frames else "",
    }


def _needs_the_outside(error: BaseException | None) -> bool:
    """Whether it came of a library, file, process, connection or keyboard, which the student may well have had."""
    for _depth in range(10):
        if isinstance(error, OSError | EOFError | ModuleNotFoundError) or "can't start new thread" in str(error):
            return True
        error = error and (error.__cause__ or error.__context__)
    return False
