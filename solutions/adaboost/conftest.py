import pytest

from autograder.checks import Student
from solutions.adaboost.cases import Cases
from solutions.adaboost.exam import Exam


@pytest.fixture(scope="module")
def exam(student: Student, cases: Cases) -> Exam:
    """Each task's module supplies its own `cases`."""
    return Exam(student, cases)
