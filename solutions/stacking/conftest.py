import numpy as np
import pytest

from autograder.checks import Student
from solutions.stacking.cases import Case
from solutions.stacking.comparison import student_output


@pytest.fixture(scope="module")
def yours(student: Student, library: tuple[Case, np.ndarray]) -> np.ndarray:
    """The student's result on the case of `library`, which each task's module supplies."""
    return student_output(student, library[0])
