"""Grading many pieces of work on this machine's cores."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from autograder.course import Assignment
from autograder.errors import UserError
from autograder.grading.job import Job
from autograder.result import Result
from autograder.sandbox.nursery import ONE_THREAD, Nursery

if TYPE_CHECKING:
    from autograder.grading.grader import Grader

Key = TypeVar("Key")

# Forked workers inherit it, with the libraries imported and the checks collected.
_grader: "Grader"


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    def __init__(self, executor: ProcessPoolExecutor, workers: int) -> None:
        self._executor, self._workers = executor, workers

    def grade(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Result]]:
        """Results as they come. Jobs are drawn only as workers need them, so memory does not grow with the class."""
        running: dict[Future[Result], Key] = {}

        def finished() -> Iterator[tuple[Key, Result]]:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

        try:
            for key, job in jobs:
                running[self._executor.submit(_grade, job)] = key
                if len(running) >= 2 * self._workers:
                    yield from finished()
            while running:
                yield from finished()
        except BrokenProcessPool as error:
            raise UserError("A grading process was killed. What was graded is kept; run the command again.") from error


@contextmanager
def open_pool(assignment: Assignment, workers: int, private: Iterable[Path] = ()) -> Iterator[Pool]:
    global _grader
    os.environ.update(ONE_THREAD)
    with Nursery(assignment.course.settings.limits, [assignment.course.folder, *private]) as nursery:
        # Imported only now, while the warm parent does its own importing.
        from autograder.grading.grader import Grader

        gc.disable()
        _grader = Grader(assignment, nursery)
        gc.freeze()
        gc.enable()
        nursery.wait_until_ready()
        others = set(multiprocessing.active_children())
        with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker) as executor:
            # Forks every worker now, before the caller starts a thread.
            executor.submit(int).result()
            try:
                yield Pool(executor, workers)
            except BaseException:
                for worker in set(multiprocessing.active_children()) - others:
                    worker.kill()
                raise


def _start_worker() -> None:
    from autograder.sandbox.confinement.kernel import die_with_parent

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    die_with_parent()


def _grade(job: Job) -> Result:
    return _grader.grade(job)
