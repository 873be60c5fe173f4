"""What the pages need to know of a whole class, kept in memory so that no page reads every result."""

import hashlib
from dataclasses import dataclass
from typing import Literal

from autograder.authoring.handout import load_handout
from autograder.authoring.source import read_source
from autograder.collect.work import Work, typed_digest
from autograder.course import Assignment
from autograder.gradebook.marks import WHOLE, Mark, Part, Rubric, parts_of
from autograder.gradebook.standing import Standing
from autograder.gradebook.store import Gradebook
from autograder.ledger.counted import Counted
from autograder.result import Result, Status
from autograder.review.names import without_names

State = Literal["waiting", "changed", "marked", "automatic"]
TO_DO = ("waiting", "changed")


@dataclass(frozen=True)
class SubmissionSummary:
    """One submission, without its checks and figures."""

    counted: Counted
    status: Status
    parts: dict[str, Part]
    # Stands for the id in addresses, and for the names while they are hidden.
    key: str
    # Whether the grader doubts the result as a whole, as when another file may be the one that counts.
    held: bool = False

    @property
    def id(self) -> str:
        return self.counted.id

    @property
    def digest(self) -> str:
        return typed_digest(self.counted.digest)

    @property
    def people(self) -> list[str]:
        students = self.counted.students
        names_and_ids = [*(person.name for person in students), *(person.id for person in students)]
        return list(dict.fromkeys(filter(None, names_and_ids))) or [self.id]

    def state(self, task: str, mark: Mark | None, rubric: Rubric) -> State:
        part = self.parts.get(task)
        if mark is None:
            return "waiting" if part and (part.pending or part.held) else "automatic"
        if part is None or not mark.is_for(part, self.digest):
            return "changed"
        return "waiting" if mark.score(rubric, part.max_score) is None else "marked"

    def without_names(self, text: str) -> str:
        return without_names(text, [self.id, *self.people])


class ClassIndex:
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self.assignment, self.name, self.handout = assignment, assignment.name, load_handout(assignment)
        self.questions = {
            cell.heading.question: cell for cell in read_source(assignment.source) if cell.heading.question
        }
        self.standing = Standing(assignment, gradebook)
        self.submissions = self._summaries()

    def bring_up_to_date(self, gradebook: Gradebook) -> None:
        """Work with this connection, and read again whatever has changed since the last page."""
        if (standing := self.standing.brought_up_to_date(gradebook)) is not self.standing:
            self.standing = standing
            self.submissions = self._summaries()

    def _summaries(self) -> dict[str, SubmissionSummary]:
        summaries = {}
        for counted in self.standing.needing_grades:
            if counted.digest in self.standing.graded:
                result = self.standing.checked(counted)
                key = hashlib.sha256(f"{self.name} {counted.id}".encode()).hexdigest()[:16]
                summaries[key] = SubmissionSummary(counted, result.status, parts_of(result), key, bool(result.held))
        return summaries

    @property
    def rubric(self) -> Rubric:
        return self.standing.marks.rubric

    def rubric_of(self, task: str) -> Rubric:
        return {number: item for number, item in self.rubric.items() if item.task == task}

    def marks(self, submission: SubmissionSummary) -> dict[str, Mark]:
        return self.standing.marks.of(submission.counted, submission.parts)

    def work(self, submission: SubmissionSummary) -> Work | None:
        return self.standing.gradebook.work(submission.counted.digest)

    def result(self, submission: SubmissionSummary) -> Result:
        return self.standing.result(self.standing.shares_of(submission.counted)[0])

    def states(self, task: str) -> dict[str, State]:
        """By key, for the submissions that have this task or a whole score that the checks have since replaced."""
        states = {}
        for key, submission in self.submissions.items():
            mark = self.standing.marks.find(submission.counted, task, submission.parts.get(task))
            if task in submission.parts or (task == WHOLE and mark):
                states[key] = submission.state(task, mark, self.rubric)
        return states
