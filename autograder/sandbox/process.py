"""One confined process, seen from the trusted side: send a request, and wait for its reply within a limit."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import psutil

from autograder.sandbox import wire
from autograder.sandbox.nursery import Nursery

T = TypeVar("T")

_POLL_SECONDS = 0.05
# The process interrupts itself at the limit, to say where it was. This is the wait for that before it is killed.
_GRACE_SECONDS = 0.5
_BACKSTOP_FACTOR = 60


class Overran(Exception):
    """The process used up its time."""


class Died(Exception):
    """The process ended, or sent something that is not a reply."""


class MachineFault(Exception):
    """The machine let the grader down. No student is to blame."""


class Confined:
    def __init__(self, nursery: Nursery) -> None:
        self._channel, their_channel = socket.socketpair()
        self._lifeline, their_lifeline = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with their_channel, their_lifeline:
            nursery.order(their_channel, their_lifeline)
        pid = self._lifeline.recv(32)
        # The process sends this byte once confined, before any student code has run.
        if not pid or self._channel.recv(1) != b"+":
            self.close()
            raise MachineFault("a confined process could not be started")
        self._process = psutil.Process(int(pid))
        self._channel.settimeout(_POLL_SECONDS)
        self._cpu = self._asleep = 0.0

    @property
    def seconds_used(self) -> float:
        """CPU time plus time asleep. Time spent waiting for a free core is not the student's."""
        return self._cpu + self._asleep

    def ask(self, request: dict[str, Any], seconds: float) -> Any:
        self._limit = self.seconds_used + seconds + _GRACE_SECONDS
        self._backstop = time.monotonic() + _BACKSTOP_FACTOR * (seconds + _GRACE_SECONDS)
        unsent = memoryview(wire.encode(request | {"seconds": seconds}))
        while unsent:
            unsent = unsent[self._patiently(self._channel.send, unsent) :]
        try:
            return wire.decode(self._read)
        except wire.WireError as error:
            raise Died(error) from error
        finally:
            self._measure(waited=0)

    def close(self) -> None:
        self._channel.close()
        self._lifeline.close()

    def _read(self, size: int) -> bytes:
        received = bytearray()
        while len(received) < size:
            chunk = self._patiently(self._channel.recv, min(size - len(received), 1 << 20))
            if not chunk:
                raise self._death()
            received += chunk
        return bytes(received)

    def _patiently(self, transfer: Callable[[Any], T], argument: Any) -> T:
        while True:
            if self.seconds_used > self._limit:
                raise Overran
            started = time.monotonic()
            if started > self._backstop:
                raise MachineFault("the machine was too busy to run the code")
            try:
                with suppress(TimeoutError):
                    return transfer(argument)
            except ConnectionError as error:
                raise self._death() from error
            finally:
                # Also after a transfer, or a reply sent a byte at a time would never be charged.
                if (waited := time.monotonic() - started) > _POLL_SECONDS / 100:
                    self._measure(min(waited, _POLL_SECONDS))

    def _measure(self, waited: float) -> None:
        with suppress(psutil.NoSuchProcess), self._process.oneshot():
            cpu = sum(self._process.cpu_times()[:2])
            if cpu == self._cpu and self._process.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                self._asleep += waited
            self._cpu = cpu

    def _death(self) -> Exception:
        self._lifeline.shutdown(socket.SHUT_WR)
        ending = self._lifeline.recv(64).decode()
        return Died(ending) if ending else MachineFault("something outside killed the student's process")
