"""The small process between the warm parent and one confined process: it starts it, and always ends it."""

import os
import select
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from autograder.sandbox.confinement import Confinement

_POLL_SECONDS = 0.02


def fork(body: Callable[[], None], channel: socket.socket) -> int:
    """Run `body` in a child that never returns into the parent's code. A failure's cause goes to `channel`."""
    if pid := os.fork():
        return pid
    try:
        body()
    except Exception as error:
        channel.send(f"{type(error).__name__}: {error}".encode())
    finally:
        os._exit(0)


def watch(
    confinement: Confinement, channel: socket.socket, control: socket.socket, job: Callable[[socket.socket], None]
) -> None:
    """Send the child's pid through `control` and, when the other end closes, kill it and say how it ended."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    _keep_only(channel, control)
    with suppress(OSError):
        # Should the machine run out of memory, the kernel ends a student's process before any other.
        Path("/proc/self/oom_score_adj").write_text("1000")
    with confinement.job_space() as space:

        def confined_job() -> None:
            _keep_only(channel)
            space.enter()
            job(channel)

        child = fork(confined_job, channel)
        try:
            channel.close()
            control.send(str(child).encode())
            while not (overflowed := space.overflowed()) and not select.select([control], [], [], _POLL_SECONDS)[0]:
                pass
            # Without this, its own kill below would look like one from outside.
            ended = os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT | os.WNOHANG)
        finally:
            os.kill(child, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if overflowed:
        control.send(b"scratch folder full")
    elif status != -signal.SIGKILL or not ended:
        control.send((str(signal.strsignal(-status)) if status < 0 else f"exit status {status}").encode())


def _keep_only(*kept: socket.socket) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    for descriptor in {int(path.name) for path in Path("/proc/self/fd").iterdir()} - {0, 1, 2}:
        if descriptor not in [connection.fileno() for connection in kept]:
            os.closerange(descriptor, descriptor + 1)
