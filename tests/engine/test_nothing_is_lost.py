"""The gradebook through reruns, corrected checks, kills, a full disk and a busy machine."""

import contextlib
import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time

import psutil
import pytest

from tests.engine.handed_in import (
    DOUBLE,
    FULL,
    STANDARDISE,
    notebook,
    outcome,
    solved_with,
    standardise_after,
    write_class,
)
from tests.gradebooks import mark

GRADE = [sys.executable, "-m", "autograder", "grade", "scale", "class"]
HALF = "def double(x):\n    return x / 2"


def mixed_class(size):
    kinds = [(STANDARDISE, DOUBLE), (STANDARDISE, HALF), ("def standardise(X):\n    return X", DOUBLE)]
    return {f"s{number:03}": notebook(f"number = {number}", *kinds[number % 3]) for number in range(size)}


def scores(results):
    return {student: outcome(result) for student, result in results.items()}


def deserved(size):
    return {f"s{number:03}": [12, 8, 4][number % 3] for number in range(size)}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def is_whole(course):
    with contextlib.closing(sqlite3.connect(course.folder / "grading/gradebook.sqlite")) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def leftovers(course):
    processes = psutil.process_iter(["cmdline", "cwd"])
    return [found for found in processes if str(course.folder) in f"{found.info['cmdline']} {found.info['cwd']}"]


def test_a_rerun_grades_only_what_changed(two_tasks):
    folder = write_class(two_tasks.folder / "class", mixed_class(3))
    originals = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}
    assert "3 of 3 needed" in two_tasks.run("grade", "scale", "class").stderr
    assert "0 of 3 needed" in two_tasks.run("grade", "scale", "class").stderr
    assert originals == {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}
    write_class(folder, {"s001": solved_with()})
    remarks = two_tasks.run("grade", "scale", "class").stderr
    assert "1 of 3 needed" in remarks and "s001 8 12 +4 new work" in " ".join(remarks.split())
    edit(two_tasks.folder / "course.yml", "memory_mb: 512", "memory_mb: 600")
    assert "3 of 3 needed" in two_tasks.run("grade", "scale", "class").stderr


def test_a_corrected_check_regrades_the_whole_class_and_keeps_marks(two_tasks):
    answered = notebook(STANDARDISE, HALF, 'answer_test_data = "The training data\'s."')
    write_class(two_tasks.folder / "class", {"ana": answered, "ben": solved_with()})
    assert two_tasks.grade("scale", "class")["ana"]["pending"] == 2
    mark(two_tasks.folder, "ana", "test_data", points=1.5, answer="The training data's.")
    edit(two_tasks.folder / "solutions/scale/test_double.py", "== 2 * seed + 0.5", "> 0")
    remarks = " ".join(two_tasks.run("grade", "scale", "class/ben.ipynb").stderr.split())
    assert "ana 8 12 +4 the checks" in remarks and "ben 12" not in remarks
    assert scores(two_tasks.grade("scale", "class")) == {"ana": FULL + 1.5, "ben": FULL}


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("test_double.py", "2 * seed", "2 * sead"),
        ("test_double.py", "2 * seed", "3 * seed"),
        ("probes.py", "function(x)", "function(y)"),
    ],
)
def test_a_fault_in_a_check_is_never_a_zero(two_tasks, file, old, new):
    write_class(two_tasks.folder / "class", {"ana": solved_with()})
    edit(path := two_tasks.folder / "solutions/scale" / file, old, new)
    result = two_tasks.grade("scale", "class")["ana"]
    assert (result["status"], result["score"]) == ("grader_error", None)
    assert "A check is at fault" in (two_tasks.folder / "grading/scale/index.html").read_text()
    assert "double" not in (two_tasks.folder / "grading/scale/reports/ana.html").read_text()
    edit(path, new, old)
    assert outcome(two_tasks.grade("scale", "class")["ana"]) == FULL


def test_checks_that_do_not_load_grade_nobody(two_tasks):
    write_class(two_tasks.folder / "class", {"ana": solved_with()})
    edit(two_tasks.folder / "solutions/scale/test_double.py", "import pytest", "import pytest(")
    done = subprocess.run(GRADE, cwd=two_tasks.folder, capture_output=True, text=True)
    assert done.returncode == 1 and "nothing was graded" in done.stderr and "test_double.py" in done.stderr


@pytest.mark.parametrize("kills", [3, pytest.param(50, marks=pytest.mark.slow)])
def test_a_kill_at_any_point_loses_nothing(two_tasks, kills):
    write_class(two_tasks.folder / "class", mixed_class(45))
    started = time.monotonic()
    assert scores(two_tasks.grade("scale", "class", "--out", "undisturbed")) == deserved(45)
    duration, generator, landed = time.monotonic() - started, random.Random(4), 0
    while landed < kills:
        subprocess.run(["rm", "-rf", two_tasks.folder / "grading"], check=True)
        with subprocess.Popen(GRADE, cwd=two_tasks.folder, stdout=-3, stderr=-3, process_group=0) as run:
            time.sleep(generator.uniform(0.1, 1) * duration)
            kill, number = [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT), (os.killpg, signal.SIGKILL)][
                landed % 3
            ]
            kill(run.pid, number)
        landed += run.returncode != 0
        assert scores(two_tasks.grade("scale", "class")) == deserved(45)
        assert is_whole(two_tasks)
        assert len(list((two_tasks.folder / "grading/scale/reports").iterdir())) == 45
    assert not psutil.wait_procs(leftovers(two_tasks), timeout=30)[1]


# `grade` is the parent of the process that loads the checks.
KILL_GRADE_AS_A_WORKER_STARTS = """
import os, time

def kill(grade=os.getppid()):
    if os.getppid() == grade:
        os.kill(grade, 9)
    while os.getppid() == grade:
        time.sleep(0.01)

os.register_at_fork(before=kill)
"""


def test_a_kill_as_the_workers_start_leaves_no_process(two_tasks):
    write_class(two_tasks.folder / "class", {"ana": solved_with()})
    (two_tasks.folder / "solutions/scale/conftest.py").write_text(KILL_GRADE_AS_A_WORKER_STARTS)
    assert subprocess.call(GRADE, cwd=two_tasks.folder, stdout=-3, stderr=-3) == -signal.SIGKILL
    assert not psutil.wait_procs(leftovers(two_tasks), timeout=30)[1]


def test_a_killed_worker_stops_the_run_with_a_plain_message(two_tasks):
    write_class(two_tasks.folder / "class", mixed_class(6))
    with (two_tasks.folder / "solutions/scale/test_double.py").open("a") as file:
        file.write("\n\ndef test_is_killed():\n    import signal\n    signal.raise_signal(signal.SIGKILL)\n")
    assert "A grading process was killed" in two_tasks.run("grade", "scale", "class", status=1).stderr
    assert not psutil.wait_procs(leftovers(two_tasks), timeout=30)[1]


def test_the_next_run_carries_on_after_the_disk_fills(two_tasks):
    write_class(two_tasks.folder / "class", mixed_class(90))
    two_tasks.run("grade", "scale", "class/s000.ipynb")
    room = (two_tasks.folder / "grading/gradebook.sqlite").stat().st_size + 40_000

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    assert "gradebook.sqlite" in two_tasks.run("grade", "scale", "class", status=1, preexec_fn=fill_the_disk).stderr
    assert is_whole(two_tasks)
    needed = int(two_tasks.run("grade", "scale", "class").stderr.split(" of 90 needed")[0].split()[-1])
    assert 0 < needed < 89
    assert scores(two_tasks.grade("scale", "class")) == deserved(90)


def test_two_runs_at_once_do_no_damage(two_tasks):
    write_class(two_tasks.folder / "class", mixed_class(30))
    runs = [subprocess.Popen(GRADE, cwd=two_tasks.folder, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert is_whole(two_tasks)
    assert scores(two_tasks.grade("scale", "class")) == deserved(30)


def test_neither_jobs_nor_a_busy_machine_change_a_grade(two_tasks):
    slow = standardise_after("import time", "end = time.process_time() + 0.9", "while time.process_time() < end: pass")
    unseeded = "def double(x):\n    raise ValueError(np.random.default_rng().random(), np.random.rand(), hash('a'))"
    write_class(
        two_tasks.folder / "class", mixed_class(6) | {"slow": notebook(slow, DOUBLE), "dice": notebook(unseeded)}
    )
    alone = two_tasks.grade("scale", "class", "--jobs", 1)
    assert scores(alone) == deserved(6) | {"slow": FULL, "dice": 0}
    core = {min(os.sched_getaffinity(0))}
    with contextlib.ExitStack() as stack:
        for _ in range(3):
            hog = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(hog.kill)
            os.sched_setaffinity(hog.pid, core)
        options = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
        crowded = two_tasks.grade("scale", "class", "--jobs", 6, "--out", "crowded", **options)
    assert scores(crowded) == scores(alone)
    assert crowded["dice"]["tasks"]["double"] == alone["dice"]["tasks"]["double"]


def test_a_newer_gradebook_is_refused_and_left_alone(two_tasks):
    write_class(two_tasks.folder / "class", {"ana": solved_with()})
    (path := two_tasks.folder / "grading/gradebook.sqlite").parent.mkdir()
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "newer autograder" in two_tasks.run("grade", "scale", "class", status=1).stderr
    assert path.read_bytes() == before
