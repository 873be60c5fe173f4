"""Grading many pieces of work on this machine's cores."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from autograder.course import Assignment
from autograder.errors import UserError
from autograder.grading.job import Job
from autograder.result import Result
from autograder.sandbox.launcher import ONE_THREAD, Launcher

if TYPE_CHECKING:
    from autograder.grading.grader import Grader

Key = TypeVar("Key")

_JOBS_PER_WORKER = 3

# Forked workers inherit it, with the libraries imported and the checks collected.
_grader: "Grader"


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
    global _grader
    os.environ.update(ONE_THREAD)
    with Launcher(assignment, private) as launcher:
        # Imported only now, while the warm parent does its own importing.
        from autograder.grading.grader import Grader

        gc.disable()
        _grader = Grader(assignment, launcher)
        gc.freeze()
        gc.enable()
        launcher.wait_until_ready()
        others = set(multiprocessing.active_children())
        with ProcessPoolExecutor(
            workers, multiprocessing.get_context("fork"), _start_worker, (os.getpid(),)
        ) as executor:
            # Forks every worker now, before the caller starts a thread.
            executor.submit(int).result()
            try:
                yield Pool(lambda job: executor.submit(_grade, job), lambda: workers)
            except BrokenProcessPool as error:
                raise UserError("A grading process was killed. What was graded is kept; run again.") from error
            except BaseException:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
                raise


def _start_worker(parent: int) -> None:
    from autograder.sandbox.confinement.kernel import die_with_parent

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    die_with_parent()
    # The kernel says nothing of a parent that died before that call.
    if os.getppid() != parent:
        os._exit(1)


def _grade(job: Job) -> Result:
    return _grader.grade(job)
