"""Grading on Dask distributed. Each worker is sent the checks, and grades with a local pool of one."""

import asyncio
import platform
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

from distributed import Client, KilledWorker, Worker, WorkerPlugin, get_worker

from autograder.course import Assignment, Course
from autograder.environment.students import student_environment
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.grading.job import Job, engine_digest
from autograder.grading.pool import Pool, open_pool
from autograder.result import Result

_PATIENCE_SECONDS = 60
_LIBRARIES = ("numpy", "pandas", "scikit-learn", "scipy")


def versions(course: Course) -> dict[str, str]:
    """What has to be the same on every machine for grades to be: the checks' libraries, and the students'."""
    python = ".".join(platform.python_version_tuple()[:2])
    own = {name: version(name) for name in (*_LIBRARIES, "pytest")}
    students = student_environment(course).versions
    theirs = {f"the students' {name}": students.get(name, "missing") for name in ("Python", *_LIBRARIES)}
    return {"Python": python, "autograder": engine_digest()[:12], **own, **theirs}


class _GradingPlugin(WorkerPlugin):
    """Jobs ask for a resource of this run's name, which only a worker that is fit to grade offers."""

    # Made on the worker.
    _assignment: Assignment
    _pool: Pool
    _pool_cleanup: ExitStack

    def __init__(self, assignment: Assignment) -> None:
        self.name = f"autograder-{secrets.token_hex(8)}"
        self._versions, self._assignment_name = versions(assignment.course), assignment.name
        files = [assignment.course.folder / "course.yml", assignment.released, *assignment.private_files()]
        if requirements := assignment.course.settings.environment.requirements:
            files.append(assignment.course.folder / requirements)
        self._files = {
            path.relative_to(assignment.course.folder).as_posix(): path.read_bytes() for path in files if path.exists()
        }

    async def setup(self, worker: Worker) -> None:
        self._cleanup = ExitStack()
        try:
            await asyncio.to_thread(self._prepare)
        except UserError as refusal:
            self._cleanup.close()
            worker.log_event(self.name, f"The worker {worker.address} grades nothing. {refusal}")
        else:
            await worker.set_resources(**{self.name: 1})

    def teardown(self, worker: Worker) -> None:
        self._cleanup.close()

    def grade(self, job: Job) -> Result:
        try:
            return self._pool.submit(job).result()
        except UserError:
            # The pool's process was killed. Dask replaces only its own.
            self._open_pool()
            return self._pool.submit(job).result()

    def _open_pool(self) -> None:
        self._pool_cleanup.close()
        self._pool = self._pool_cleanup.enter_context(open_pool(self._assignment, workers=1))

    def _prepare(self) -> None:
        folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="autograder-course-")))
        for name, content in {**self._files, "solutions/__init__.py": b""}.items():
            write_whole(folder / name, content)
        self._assignment = Course.open(folder).assignment(self._assignment_name)
        with self._assignment.language():
            own_versions = versions(self._assignment.course)
        for name, own in own_versions.items():
            if own != self._versions[name]:
                raise UserError(f"It has {name} {own}, where the instructor's machine has {self._versions[name]}.")
        self._pool_cleanup = self._cleanup.enter_context(ExitStack())
        self._open_pool()


def _grade(run: str, job: Job) -> Result:
    plugin = get_worker().plugins[run]
    assert isinstance(plugin, _GradingPlugin)
    return plugin.grade(job)


class _WorkerCount:
    """Counts the workers that can grade, passes on why others cannot, and gives up when there are none for long."""

    def __init__(self, client: Client, run: str, tell: Callable[[str], None]) -> None:
        self._client, self._run, self._tell = client, run, tell
        self._refusals: set[str] = set()
        self._count, self._counted_at, self._last_seen = 0, 0.0, time.monotonic()

    def __call__(self) -> int:
        if (now := time.monotonic()) - self._counted_at > 1:
            workers = self._client.scheduler_info(n_workers=-1)["workers"]
            self._count = sum(self._run in worker["resources"] for worker in workers.values())
            self._counted_at = now
            for refusal in {message for _, message in self._client.get_events(self._run)} - self._refusals:
                self._refusals.add(refusal)
                self._tell(refusal)
            if self._count:
                self._last_seen = now
            elif 0 < len(workers) <= len(self._refusals) or now - self._last_seen > _PATIENCE_SECONDS:
                raise UserError("No worker can grade. What was graded is kept; start one and run again.")
        return max(self._count, 1)


@contextmanager
def open_cluster(assignment: Assignment, address: str, tell: Callable[[str], None]) -> Iterator[Pool]:
    try:
        client = Client(address)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"The scheduler at {address} cannot be reached: {error}") from error
    with client:
        plugin = _GradingPlugin(assignment)
        run = plugin.name
        try:
            client.register_plugin(plugin)
            executor = client.get_executor(resources={run: 1}, pure=False)
            yield Pool(partial(executor.submit, _grade, run), _WorkerCount(client, run, tell))
        except (KilledWorker, CancelledError, ImportError) as error:
            raise UserError(f"The cluster failed ({error!r}). What was graded is kept; run again.") from error
        finally:
            with suppress(Exception):
                client.unregister_worker_plugin(run)
