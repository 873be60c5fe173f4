"""One confined process, seen from the trusted side: send a request, and wait for its reply within a limit."""

import select
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil

from autograder.errors import MachineFault
from autograder.sandbox import wire
from autograder.sandbox.launcher import Launcher

_POLL_SECONDS = 0.05
# The process interrupts itself at the limit, to say where it was. This is the wait for that before it is killed.
_GRACE_SECONDS = 0.5
_BACKSTOP_FACTOR = 60


class Overran(Exception):
    """The process used up its time."""


class Died(Exception):
    """The process ended, or sent something that is not a reply."""


class Confined:
    def __init__(self, launcher: Launcher) -> None:
        self._channel, their_channel = socket.socketpair()
        self._control, their_control = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with their_channel, their_control:
            launcher.launch(their_channel, their_control)
        pid = self._control.recv(32)
        # The process sends this byte once confined, before any student code has run.
        if not pid or self._channel.recv(1) != b"+":
            self.close()
            raise MachineFault("a confined process could not be started")
        self._process = psutil.Process(int(pid))
        self._channel.settimeout(_POLL_SECONDS)
        self._arrivals = select.poll()
        self._arrivals.register(self._channel, select.POLLIN)
        self._cpu = self._asleep = 0.0

    @property
    def seconds_used(self) -> float:
        """CPU time plus time asleep. Time spent waiting for a free core is not the student's."""
        return self._cpu + self._asleep

    def ask(self, request: dict[str, Any], seconds: float) -> Any:
        self._limit = self.seconds_used + seconds + _GRACE_SECONDS
        self._backstop = time.monotonic() + _BACKSTOP_FACTOR * (seconds + _GRACE_SECONDS)
        message = wire.encode(request | {"seconds": seconds})
        try:
            self._write(message)
            return wire.decode(self._read)
        except wire.WireError as error:
            # The error's own words could quote what the process sent.
            raise Died("not a reply") from error
        except ConnectionError as error:
            raise self._death() from error
        finally:
            self._update_cpu()

    def close(self) -> None:
        self._channel.close()
        self._control.close()

    def _write(self, data: bytes) -> None:
        unsent = memoryview(data)
        for _attempt in self._attempts():
            with suppress(TimeoutError):
                unsent = unsent[self._channel.send(unsent) :]
            if not unsent:
                return

    def _read(self, size: int) -> bytes:
        received = bytearray()
        for _attempt in self._attempts() if size else ():
            with suppress(TimeoutError):
                if not (chunk := self._channel.recv(min(size - len(received), 1 << 20))):
                    raise ConnectionResetError
                received += chunk
            if len(received) == size:
                break
        return bytes(received)

    def _attempts(self) -> Iterator[None]:
        """Each attempt that leaves the transfer unfinished is charged, so a reply cannot be drawn out for ever."""
        while self.seconds_used <= self._limit:
            started = time.monotonic()
            if started > self._backstop:
                raise MachineFault("the machine was too busy to run the code")
            yield
            if not self._update_cpu() and self._is_idle():
                self._asleep += min(time.monotonic() - started, _POLL_SECONDS)
        raise Overran

    def _update_cpu(self) -> bool:
        """Whether it has used any more."""
        before = self._cpu
        with suppress(psutil.NoSuchProcess):
            self._cpu = sum(self._process.cpu_times()[:2])
        return self._cpu > before

    def _is_idle(self) -> bool:
        """Asleep with nothing sent. In this order, since a process that has just replied is asleep too."""
        with suppress(psutil.NoSuchProcess):
            if self._process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                return False
        return not self._arrivals.poll(0)

    def _death(self) -> Exception:
        self._control.shutdown(socket.SHUT_WR)
        ending = self._control.recv(64).decode()
        return Died(ending) if ending else MachineFault("something outside killed the student's process")
