"""The trusted side's handle on the warm parent."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.course import Assignment, Limits
from autograder.environment.students import Environment, student_environment
from autograder.errors import UserError
from autograder.sandbox.probes import read_probes

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_FIXED = {
    **ONE_THREAD,
    "JOBLIB_MULTIPROCESSING": "0",
    "LANG": "C.UTF-8",
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",
    "USER": "student",
}
# What the interpreter needs to start, and nothing that could hold a secret.
_INHERITED = ("HOME", "TMPDIR", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_REFUSAL = (
    "Student code cannot be confined on this machine, so none was run ({cause}).\n"
    "Grade in a container, as docs/instructor.md shows under 'Grading in a container'."
)


@dataclass
class Launcher:
    """Asks the warm parent for confined processes. It also works in a child process that inherits `descriptor`."""

    limits: Limits
    environment: Environment
    probes: dict[str, str]
    # Of the socket to the warm parent.
    descriptor: int
    confinement: str = ""

    def wait_until_ready(self) -> None:
        """The warm parent says so once. Wait before forking, so that every fork knows."""
        if self.confinement:
            return
        with self._connection() as warm_parent:
            said = warm_parent.recv(1 << 16)
        if not said:
            python = self.environment.python.path
            raise UserError(f"{python} could not load the students' libraries; the cause is above. Nothing was graded.")
        report = json.loads(said)
        if "probes" in report:
            message = "The probes cannot be loaded in the students' `environment` of course.yml, so nothing was graded."
            raise UserError(f"{message}\n{report['probes']}")
        if "refusal" in report:
            raise UserError(_REFUSAL.format(cause=report["refusal"]))
        self.confinement = report["confinement"]

    def launch(self, channel: socket.socket, control: socket.socket) -> None:
        """Ask for a confined process that serves `channel` until `control` closes."""
        self.wait_until_ready()
        with self._connection() as warm_parent:
            socket.send_fds(warm_parent, [b"+"], [channel.fileno(), control.fileno()])

    def _connection(self) -> socket.socket:
        return socket.socket(fileno=os.dup(self.descriptor))


@contextmanager
def open_launcher(assignment: Assignment, private: Iterable[Path] = ()) -> Iterator[Launcher]:
    """Starts the warm parent and does not wait for it, so that it imports while the checks are loaded."""
    if sys.platform != "linux":
        raise UserError(_REFUSAL.format(cause="confinement needs Linux"))
    environment, probes = student_environment(assignment.course), read_probes(assignment)
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        process = subprocess.Popen(
            [environment.python.path, "-P", Path(__file__).with_name("start.py")],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            cwd="/",
            env={name: os.environ[name] for name in _INHERITED if name in os.environ} | _FIXED,
            # Ctrl-C must not reach it: it cleans up when the socket closes.
            start_new_session=True,
        )
    try:
        hidden = [str(path.resolve()) for path in (assignment.course.folder, *private)]
        _send_settings(ours, {"private": hidden, "probes": probes, **assignment.limits.model_dump()})
        yield Launcher(assignment.limits, environment, probes, ours.fileno())
    finally:
        ours.shutdown(socket.SHUT_RDWR)
        ours.close()
        process.wait()


def _send_settings(warm_parent: socket.socket, settings: dict[str, Any]) -> None:
    # Imported here, since it exists only on Linux.
    from autograder.sandbox import syscalls

    # In a file, since a message has a greatest size.
    with os.fdopen(os.memfd_create("settings"), "w") as file:
        json.dump(settings | {"filter": syscalls.program().hex()}, file)
        file.seek(0)
        socket.send_fds(warm_parent, [b"+"], [file.fileno()])
