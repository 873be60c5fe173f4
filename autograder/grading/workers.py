"""The process behind a pool. It loads an assignment's checks once, and forks the workers that run them."""

import gc
import multiprocessing
import os
import sys
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING

from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.grading.grader import Grader

# Checks make many objects and few cycles.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def main(control: Connection) -> None:
    """Answers the pool's one request with None once the workers are ready, or with why there are none."""
    gc.disable()
    # Imported only now, since looking for cycles would slow the imports.
    from autograder.grading.grader import with_grader

    assignment, launcher, descriptors = control.recv()
    connections = [Connection(descriptor) for descriptor in descriptors]
    try:
        with_grader(assignment, launcher, partial(_run_workers, control, connections))
    except (UserError, OSError) as refusal:
        control.send(refusal)


def _run_workers(control: Connection, connections: list[Connection], grader: "Grader") -> None:
    """Until the pool lets go or a worker dies."""
    # What is frozen stays shared between the forks.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    forking = multiprocessing.get_context("fork")
    workers = [forking.Process(target=_serve, args=(grader, connection)) for connection in connections]
    for worker in workers:
        worker.start()
    try:
        control.send(None)
        wait([control, *(worker.sentinel for worker in workers)])
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()


def _serve(grader: "Grader", pool: Connection) -> None:
    from autograder.sandbox.confinement.kernel import die_with_parent

    die_with_parent()
    with suppress(EOFError, ConnectionError):
        while True:
            pool.send(grader.grade(pool.recv()))


if __name__ == "__main__":
    # The pool's process may be killed at any time.
    with suppress(EOFError, ConnectionError):
        main(Connection(int(sys.argv[1])))
    # Tearing the libraries down would keep the pool waiting.
    os._exit(0)
