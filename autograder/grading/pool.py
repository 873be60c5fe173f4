"""Grading many pieces of work on this machine's cores.

The checks are imported and run in other processes, so the caller's stays as it was and may hold many pools.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from autograder.course import Assignment
from autograder.errors import UserError
from autograder.grading.job import Job
from autograder.result import Result
from autograder.sandbox.launcher import ONE_THREAD, Launcher, open_launcher

Key = TypeVar("Key")

_JOBS_PER_WORKER = 3
_STANDARD_ERROR = 2


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Job], Future[Result]]
    # Asked while waiting, since a cluster grows and shrinks.
    workers: Callable[[], int]

    def grade(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Result]]:
        """Results as they come. Jobs are drawn only as workers need them, so memory does not grow with the class."""
        running: dict[Future[Result], Key] = {}
        waiting = iter(jobs)
        while True:
            for key, job in islice(waiting, max(_JOBS_PER_WORKER * self.workers() - len(running), 0)):
                running[self.submit(job)] = key
            if not running:
                return
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


@contextmanager
def open_pool(assignment: Assignment, workers: int, private: Iterable[Path] = ()) -> Iterator[Pool]:
    """Student code cannot see the paths in `private`. Leaving the block ends whatever is still being graded."""
    with ExitStack() as cleanup:
        with assignment.language():
            launcher = cleanup.enter_context(open_launcher(assignment, private))
        idle: SimpleQueue[Connection] = SimpleQueue()
        their_ends = []
        for _worker in range(workers):
            ours, theirs = map(cleanup.enter_context, Pipe())
            idle.put(ours)
            their_ends.append(theirs)
        # Entered before the workers, so that they are ended first and no thread is left waiting for one.
        threads = cleanup.enter_context(ThreadPoolExecutor(workers))
        cleanup.enter_context(_running_workers(assignment, launcher, their_ends))
        yield Pool(lambda job: threads.submit(_grade_on_idle_worker, idle, job), lambda: workers)


@contextmanager
def _running_workers(assignment: Assignment, launcher: Launcher, their_ends: list[Connection]) -> Iterator[None]:
    """Start workers.py, and hand `their_ends` over to it. It ends when `control` closes, as when this process dies."""
    control, their_control = Pipe()
    descriptors = [end.fileno() for end in their_ends]
    # A new interpreter, since a fork would inherit the caller's modules, and any lock that another thread holds.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "autograder.grading.workers", str(their_control.fileno())],
        stdin=subprocess.DEVNULL,
        stdout=_STANDARD_ERROR,
        env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
        pass_fds=[their_control.fileno(), launcher.descriptor, *descriptors],
        # Ctrl-C is the caller's to handle.
        start_new_session=True,
    )
    with process, control:
        try:
            for end in (their_control, *their_ends):
                end.close()
            if refusal := _ask(control, (assignment, launcher, descriptors)):
                raise refusal
        except BaseException:
            # It does not watch `control` while it loads the checks.
            process.kill()
            raise
        yield


def _grade_on_idle_worker(idle: SimpleQueue[Connection], job: Job) -> Result:
    worker = idle.get()
    try:
        result: Result = _ask(worker, job)
    finally:
        idle.put(worker)
    return result


def _ask(connection: Connection, request: object) -> Any:
    try:
        connection.send(request)
        return connection.recv()
    except (EOFError, OSError) as error:
        raise UserError("A grading process was killed. What was graded is kept; run again.") from error
