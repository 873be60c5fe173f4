"""One process serves several courses at once, as a web site does."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from autograder.authoring.release import release
from autograder.course import Course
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
