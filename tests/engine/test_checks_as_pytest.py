"""Checks are collected once and run many times, and pytest's fixtures and marks mean what they do under pytest."""

import pytest

from autograder.collect.work import Work
from autograder.course import Course
from autograder.errors import UserError
from autograder.grading.job import Job
from autograder.grading.pool import open_pool
from tests.engine.handed_in import DOUBLE

HEADER = 'import pytest\n\npytestmark = pytest.mark.task("double")\n'
LOGGED_FIXTURES = """
def log(event):
    with open(__file__ + ".log", "a") as file:
        file.write(event + " ")

log("imported")

@pytest.fixture(scope="session")
def data(seed):
    log(f"+seed{seed}")
    yield
    log(f"-seed{seed}")

@pytest.fixture(scope="module")
def run(student, data):
    log("+run")
    yield
    log("-run")

@pytest.fixture
def fresh():
    log("+fresh")
    yield
    log("-fresh")

class TestInAClass:
    def test_first(self, run, fresh):
        log("first")

def test_second(run, fresh):
    log("second")
"""
LEFT_OUT = [
    "skip",
    "skipif(True, reason='Not this term')",
    "skipif('IS_OPTIONAL')",
    "xfail",
    "xfail(strict=True)",
    "xfail(run=False)",
    "xfail(raises=KeyError)",
]
KEPT = ["skipif(False, reason='Every term')", "skipif('not IS_OPTIONAL')", "xfail(False, reason='Mended')"]


def pool_with_checks(course, checks):
    (course.folder / "solutions/scale/test_double.py").write_text(HEADER + checks)
    return open_pool(Course.open(course.folder).assignment("scale"), 1)


def graded(pool, seed=1):
    result = pool.submit(Job(Work.of_code(DOUBLE), seed, ["double"])).result()
    assert result.status == "graded", result.problem
    return result.tasks["double"]


def test_fixtures_last_for_a_seed_a_submission_and_a_check(two_tasks):
    with pool_with_checks(two_tasks, LOGGED_FIXTURES) as pool:
        assert [graded(pool, seed).score for seed in (1, 1, 2)] == [4, 4, 4]
    submission = "+run +fresh first -fresh +fresh second -fresh -run"
    log = (two_tasks.folder / "solutions/scale/test_double.py.log").read_text()
    assert log == f"imported +seed1 {submission} {submission} -seed1 +seed2 {submission} "


def test_a_check_is_left_out_only_where_its_mark_applies(two_tasks):
    marks = enumerate([*KEPT, *LEFT_OUT])
    checks = [f"@pytest.mark.{mark}\ndef test_{number}(): pass\n" for number, mark in marks]
    skipped_class = "@pytest.mark.skip\nclass TestLater:\n    def test_inside(self): pass\n"
    with pool_with_checks(two_tasks, "".join(["IS_OPTIONAL = True\n", *checks, skipped_class])) as pool:
        task = graded(pool)
    assert [check.id for check in task.checks] == ["0", "1", "2"]
    assert task.score == 4


def test_a_mark_that_pytest_cannot_read_is_refused(two_tasks):
    checks = "def test_sound(): pass\n@pytest.mark.skipif(False)\ndef test_without_a_reason(): pass\n"
    with pytest.raises(UserError, match="test_without_a_reason has a mark"), pool_with_checks(two_tasks, checks):
        pass


def test_a_conftest_that_does_not_load_is_named(two_tasks):
    (two_tasks.folder / "solutions/scale/conftest.py").write_text("import no_such_library\n")
    with pytest.raises(UserError, match=r"(?s)nothing was graded.*no_such_library.*conftest\.py"):
        pool_with_checks(two_tasks, "def test_sound(): pass\n").__enter__()
