"""One process serves several courses at once, as a web site does."""

import gc
import os
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from autograder.authoring.release import release
from autograder.collect.work import Work
from autograder.course import Course
from autograder.grading.job import Job
from autograder.grading.pool import open_pool
from autograder.i18n import _

# A text of the engine's, and one of the assignment's.
ENGLISH = ["Points", "Test data"]
SPANISH = ["Puntos", "Datos de prueba"]


def texts():
    return [_(text) for text in ENGLISH]


@pytest.fixture
def english(course):
    return Course.open(course.folder).assignment("scale")


@pytest.fixture
def spanish(sample_course, tmp_path):
    folder = shutil.copytree(sample_course.folder, tmp_path / "spanish")
    (folder / "course.yml").write_text("language: es\nassignments:\n  scale:\n")
    return Course.open(folder).assignment("scale")


def test_a_language_holds_only_within_its_block(english, spanish):
    assert "Datos de prueba" in release(spanish).cells[0].source
    assert texts() == ENGLISH
    with spanish.language():
        assert texts() == SPANISH
        with pytest.raises(ZeroDivisionError), english.language():
            assert texts() == ENGLISH
            raise ZeroDivisionError
        assert texts() == SPANISH
    assert texts() == ENGLISH


def test_two_threads_keep_their_own_languages(english, spanish):
    both_are_inside = threading.Barrier(2, timeout=30)

    def texts_of(assignment):
        with assignment.language():
            both_are_inside.wait()
            seen = texts()
            both_are_inside.wait()
        return seen

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(texts_of, [english, spanish])) == [ENGLISH, SPANISH]


# The same in both courses, each of which has its own `solutions.scale.factor`.
CHECK = """
import pytest

from .probes import call

pytestmark = pytest.mark.task("double")


def test_multiplies(student):
    from solutions.scale.factor import FACTOR

    assert student.run(call, x=5) == FACTOR * 5
"""


def course_that_multiplies(original, folder, factor, language):
    shutil.copytree(original.folder, folder)
    (folder / "course.yml").write_text(f"language: {language}\nassignments:\n  scale:\n")
    (folder / "solutions/scale/factor.py").write_text(f"FACTOR = {factor}\n")
    (folder / "solutions/scale/test_double.py").write_text(CHECK)
    source = folder / "solutions/scale/notebook.py"
    source.write_text(source.read_text().replace("return x + x", f"return {factor} * x"))
    return Course.open(folder).assignment("scale")


def verdicts(pool):
    """Of the answers that multiply by 2 and by 3."""
    jobs = {factor: Job(Work.of_code(f"def double(x): return {factor} * x"), 1, ["double"]) for factor in (2, 3)}
    results = dict(pool.grade(jobs.items()))
    return [(results[factor].score, results[factor].tasks["double"].checks[0].message) for factor in jobs]


def state_of_this_process():
    modules = {name: module for name, module in sys.modules.items() if name.startswith("solutions")}
    return dict(os.environ), list(sys.path), modules, gc.get_freeze_count(), texts()


def test_pools_of_two_courses_grade_at_once_and_leave_the_caller_alone(two_tasks_original, tmp_path):
    twice = course_that_multiplies(two_tasks_original, tmp_path / "times two", 2, "en")
    thrice = course_that_multiplies(two_tasks_original, tmp_path / "times three", 3, "es")
    in_english, in_spanish = "The result is not the expected one.", "El resultado no es el esperado."
    before = state_of_this_process()
    with ExitStack() as first, ExitStack() as second:
        # The threads that open the pools are gone before anything is graded.
        with ThreadPoolExecutor(2) as threads:
            opening = [
                threads.submit(stack.enter_context, open_pool(assignment, 2))
                for stack, assignment in [(first, twice), (second, thrice)]
            ]
        pools = [opened.result() for opened in opening]
        with ThreadPoolExecutor(2) as threads:
            of_twice, of_thrice = threads.map(verdicts, pools)
        assert of_twice == [(4, ""), (0, in_english)]
        assert of_thrice == [(0, in_spanish), (4, "")]
        assert state_of_this_process() == before
        first.close()
        assert verdicts(pools[1]) == of_thrice
