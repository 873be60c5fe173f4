"""The trusted side's handle on the warm parent."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from autograder.course import Assignment
from autograder.environment.students import student_environment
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


class Launcher:
    """Starts the warm parent at once, so that it imports while the caller does. Forked workers share one."""

    def __init__(self, assignment: Assignment, private: Iterable[Path] = ()) -> None:
        if sys.platform != "linux":
            raise UserError(_REFUSAL.format(cause="confinement needs Linux"))
        self.limits, self.environment = assignment.limits, student_environment(assignment.course)
        self.probes, self.confinement = read_probes(assignment), ""
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [self.environment.python.path, "-P", Path(__file__).with_name("start.py")],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env={name: os.environ[name] for name in _INHERITED if name in os.environ} | _FIXED,
                # Ctrl-C must not reach it: it cleans up when the socket closes.
                start_new_session=True,
            )
        # Imported here, since it exists only on Linux.
        from autograder.sandbox import syscalls

        hidden = [str(path.resolve()) for path in (assignment.course.folder, *private)]
        settings = {"private": hidden, "filter": syscalls.program().hex(), "probes": self.probes}
        # In a file, since a message has a greatest size.
        with os.fdopen(os.memfd_create("settings"), "w") as file:
            json.dump(settings | self.limits.model_dump(), file)
            file.seek(0)
            socket.send_fds(self._socket, [b"+"], [file.fileno()])

    def wait_until_ready(self) -> None:
        if self.confinement:
            return
        if not (said := self._socket.recv(1 << 16)):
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
        socket.send_fds(self._socket, [b"+"], [channel.fileno(), control.fileno()])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        self._process.wait()
