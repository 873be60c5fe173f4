"""`grade --scheduler`, with real scheduler and worker processes that talk TLS on the loopback address."""

import contextlib
import os
import socket
import sqlite3
import subprocess
import sys
import time

import pytest
import trustme

from tests.engine.handed_in import DOUBLE, FULL, ONLY_DOUBLE, notebook, outcome, standardise_after, write_class
from tests.manual import commands


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "member.pem")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = f"tls://127.0.0.1:{free.getsockname()[1]}"
        placeholders = {"tls://HOST:8786": self.address, "CORES": 1}
        placeholders |= {name: folder / name for name in ("ca.pem", "member.pem")}
        *exports, scheduler, self._worker, _grade = commands("docs/cluster.md", **placeholders)
        self.environment = os.environ | dict(setting.split("=") for _export, setting in exports)
        self._start([], *scheduler, ready="Scheduler at")

    def add_worker(self, prefix=(), **environment):
        # With no nanny, a killed worker stays dead.
        options = ["--host", "127.0.0.1", "--no-nanny"]
        return self._start(prefix, *self._worker, *options, ready="Registered to", **environment)

    def _start(self, prefix, *arguments, ready, **environment):
        log = self._folder / f"{time.monotonic_ns()}.log"
        command = [*prefix, sys.executable, "-m", *arguments]
        environment = self.environment | {"TMPDIR": str(self._folder)} | environment
        process = subprocess.Popen(command, cwd=self._folder, env=environment, stderr=log.open("w"))
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        while ready not in log.read_text():
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        return process


@pytest.fixture
def cluster(tmp_path):
    (tmp_path / "cluster").mkdir()
    with contextlib.ExitStack() as stack:
        yield Cluster(tmp_path / "cluster", stack)


def slow_class(course, size):
    right = standardise_after("__import__('time').sleep(0.2)")
    peeking = standardise_after(f"open('{course.folder}/course.yml')")
    submissions = {f"s{n:02}": notebook(f"n = {n}", peeking if n % 4 == 0 else right, DOUBLE) for n in range(size)}
    write_class(course.folder / "class", submissions)
    return {f"s{n:02}": ONLY_DOUBLE if n % 4 == 0 else FULL for n in range(size)}


def recorded(course):
    with contextlib.suppress(sqlite3.Error):
        path = f"file:{course.folder}/grading/gradebook.sqlite?mode=ro"
        with contextlib.closing(sqlite3.connect(path, uri=True)) as db:
            return [
                row[0]
                for row in db.execute(
                    "SELECT submission FROM uploads JOIN readings ON upload = id JOIN graded USING (digest) ORDER BY 1"
                )
            ]
    return []


@pytest.mark.slow
def test_a_worker_killed_in_mid_run_loses_nothing(two_tasks, cluster):
    deserved = slow_class(two_tasks, 30)
    doomed, _survivor = cluster.add_worker(), cluster.add_worker()
    command = [sys.executable, "-m", "autograder", "grade", "scale", "class", "--scheduler", cluster.address]
    with subprocess.Popen(command, cwd=two_tasks.folder, env=cluster.environment, stdout=subprocess.DEVNULL) as run:
        while len(recorded(two_tasks)) < 5 and run.poll() is None:
            time.sleep(0.05)
        doomed.kill()
        assert len(recorded(two_tasks)) < 30
    assert run.returncode == 0
    assert recorded(two_tasks) == sorted(deserved)
    assert {student: outcome(result) for student, result in two_tasks.grade("scale", "class").items()} == deserved


KILLED_ONCE = """

def test_is_killed_once():
    import pathlib, signal

    if not (sign := pathlib.Path({sign!r})).exists():
        sign.touch()
        signal.raise_signal(signal.SIGKILL)
"""


def test_a_worker_replaces_its_killed_grading_process(two_tasks, cluster, tmp_path):
    deserved = slow_class(two_tasks, 2)
    with (two_tasks.folder / "solutions/scale/test_double.py").open("a") as file:
        file.write(KILLED_ONCE.format(sign=str(tmp_path / "killed")))
    cluster.add_worker()
    results = two_tasks.grade("scale", "class", "--scheduler", cluster.address, env=cluster.environment)
    assert {student: outcome(result) for student, result in results.items()} == deserved
    assert (tmp_path / "killed").exists()


def test_unfit_workers_grade_nothing_and_say_why(two_tasks, cluster, tmp_path):
    deserved = slow_class(two_tasks, 2)
    (other := tmp_path / "libraries/scikit_learn-0.1.dist-info").mkdir(parents=True)
    (other / "METADATA").write_text("Name: scikit-learn\nVersion: 0.1\n")
    cluster.add_worker(PYTHONPATH=os.pathsep.join([str(other.parent), os.environ.get("PYTHONPATH", "")]))
    if as_root := os.geteuid() == 0:
        cluster.add_worker(prefix=["setpriv", "--bounding-set=-sys_admin,-sys_chroot"])
    arguments = ["scale", "class", "--scheduler", cluster.address]
    refusal = two_tasks.run("grade", *arguments, status=1, env=cluster.environment).stderr
    assert "has scikit-learn 0.1" in refusal and "No worker can grade" in refusal
    assert ("cannot be confined" in refusal) == as_root
    assert recorded(two_tasks) == []
    cluster.add_worker()
    results = two_tasks.grade(*arguments, env=cluster.environment)
    assert {student: outcome(result) for student, result in results.items()} == deserved
    assert not list((tmp_path / "cluster").glob("autograder-course-*"))
