"""What both confinements share: the user, the resource limits, the environment and the system call filter."""

import os
import resource
import socket
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from autograder.sandbox.confinement import kernel
from autograder.sandbox.confinement.view import View

MAX_SCRATCH_FILES = 1000
_MAX_THREADS = 64
_MAX_OPEN_FILES = 64
# A range that Linux distributions give to nobody.
_UNUSED_USERS = range(60706, 61184)


@dataclass(frozen=True)
class JobSpace:
    """The folder or the namespaces of one job. The child calls `enter`; the supervisor polls `overflowed`."""

    enter: Callable[[], None]
    overflowed: Callable[[], bool] = bool


class Confinement(ABC):
    name: ClassVar[str]

    def __init__(self, view: View, memory_bytes: int, scratch_bytes: int, system_call_filter: bytes) -> None:
        self.view, self.scratch_bytes = view, scratch_bytes
        self.as_root = os.geteuid() == 0
        pages_in_use = int(Path("/proc/self/statm").read_text().split()[0])
        self._address_space = pages_in_use * resource.getpagesize() + memory_bytes
        self._system_call_filter = system_call_filter

    def prepared(self) -> AbstractContextManager[object]:
        """Whatever all jobs share."""
        return nullcontext()

    @abstractmethod
    def job_space(self) -> AbstractContextManager[JobSpace]: ...

    def job_user(self) -> int:
        """Root ignores the limit on threads, so each of its jobs gets a user that no other job has."""
        if not self.as_root:
            return os.geteuid()
        # The name is taken for as long as this supervisor lives.
        self._reservation = socket.socket(socket.AF_UNIX)
        for user in _UNUSED_USERS:
            with suppress(OSError):
                self._reservation.bind(f"\0autograder-user-{user}")
                return user
        raise OSError("too many jobs at once")

    def lock(self, user: int, scratch: Path) -> None:
        """The last step in the child, once it sees only its own root."""
        for limit, value in {
            resource.RLIMIT_AS: self._address_space,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_FSIZE: self.scratch_bytes,
            resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
            resource.RLIMIT_NPROC: _MAX_THREADS,
        }.items():
            resource.setrlimit(limit, (value, value))
        if self.as_root:
            os.setgroups([])
            os.setresgid(user, user, user)
            os.setresuid(user, user, user)
        capability_version_3 = (0x20080522).to_bytes(4, sys.byteorder)
        kernel.call("capset", capability_version_3 + bytes(4), bytes(24))
        # A change of user clears this, so it comes after.
        kernel.die_with_parent()
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
        sys.argv[:] = [""]
        sys.dont_write_bytecode = True
        kernel.filter_system_calls(self._system_call_filter)
