"""A submission's result as it stands. This is the one place where a final grade is computed."""

from autograder.course import Assignment
from autograder.gradebook.marks import marked_result
from autograder.gradebook.store import Gradebook
from autograder.result import Result


def standing(assignment: Assignment, gradebook: Gradebook, identifier: str) -> Result:
    return marked_result(gradebook, identifier).model_copy(update={"students": [identifier]})
