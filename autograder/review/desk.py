"""What the pages need to know of a whole class, kept in memory so that no page reads every result."""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal

from autograder.authoring.handout import load_handout
from autograder.authoring.source import read_source
from autograder.collect.work import typed_digest
from autograder.course import Assignment
from autograder.gradebook.credit import Credit
from autograder.gradebook.marks import WHOLE, Mark, Rubric, class_marks, read_marks, read_rubric, set_mark, work_digest
from autograder.gradebook.standing import standing
from autograder.gradebook.store import Gradebook
from autograder.result import Status

State = Literal["waiting", "changed", "marked", "automatic"]
TO_DO = ("waiting", "changed")


@dataclass(frozen=True, slots=True)
class Part:
    """A task as the checks left it."""

    answer: str | None
    max_score: float
    pending: float
    outputs_digest: str = ""
    held: bool = False


@dataclass(frozen=True)
class Paper:
    """One submission, without its checks and figures."""

    id: str
    digest: str
    status: Status
    people: tuple[str, ...]
    parts: dict[str, Part]
    # Stands for the id in addresses, and for the names while they are hidden.
    key: str
    # Whether the grader doubts the result as a whole, as when another file may be the one that counts.
    held: bool = False

    @classmethod
    def read(cls, assignment: Assignment, gradebook: Gradebook, identifier: str, digest: str) -> "Paper":
        result, final = gradebook.result(identifier), standing(assignment, gradebook, identifier)
        parts = {
            name: Part(task.typed_answer, task.max_score, task.pending, task.outputs_digest, bool(task.held))
            for name, task in result.tasks.items()
        }
        if result.status != "graded":
            parts = {WHOLE: Part(None, result.max_score, 0 if result.status == "missing" else result.max_score)}
        people = tuple(dict.fromkeys(filter(None, [*final.names, *final.students]))) or (identifier,)
        key = hashlib.sha256(f"{assignment.name} {identifier}".encode()).hexdigest()[:16]
        return cls(identifier, typed_digest(digest), result.status, people, parts, key, bool(result.held))

    def state(self, task: str, mark: Mark | None, rubric: Rubric) -> State:
        part = self.parts.get(task)
        if mark is None:
            return "waiting" if part and (part.pending or part.held) else "automatic"
        if part is None or not mark.holds(part.answer, self.digest, part.max_score, part.outputs_digest):
            return "changed"
        return "waiting" if mark.score(rubric, part.max_score) is None else "marked"

    def veiled(self, text: str) -> str:
        """The text less this paper's names and ids. A word under three letters could as well be code."""
        text = re.sub(r"(?m)^((?:student|partner)_id *=).*", r"\1 •••", text)
        words = {
            word
            for person in (self.id, *self.people)
            for word in re.findall(r"[^\W_]{3,}", person)
            # The "del" of "María del Mar" is in every answer.
            if person.islower() or not word.islower()
        }
        forms = "|".join({form for word in words for form in (word, word.title())})
        return re.sub(rf"(?<![^\W_])(?:{forms})(?![^\W_])", "•••", text) if words else text


class Desk:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.name, self.handout = assignment, assignment.name, load_handout(assignment)
        self.questions = {
            cell.heading.question: cell for cell in read_source(assignment.source) if cell.heading.question
        }
        self._by_row: dict[tuple[object, ...], Paper] = {}

    def open(self, gradebook: Gradebook) -> None:
        """Work with this gradebook, and read again whatever `grade` has changed since the last page."""
        self.gradebook, self.rubric = gradebook, read_rubric(gradebook)
        query = """SELECT id, digest, status, submissions.* FROM submissions JOIN results USING (digest, conditions)
                   WHERE assignment = ? ORDER BY id"""
        rows = [row for row in gradebook.db.execute(query, (self.name,)) if not self.assignment.sets_aside(row[0])]
        self._by_row = {row: self._by_row.get(row) or Paper.read(self.assignment, gradebook, *row[:2]) for row in rows}
        self.papers = {paper.key: paper for paper in self._by_row.values()}

    def mark(self, paper: Paper, task: str, mark: Mark | None) -> None:
        """An answer's mark also goes to a partner's copy of the notebook, unless that was marked otherwise."""
        book = self.gradebook
        with book.transaction():
            before = read_marks(book, paper.id).get(task)
            copies = (Credit.stored(book, paper.id) or Credit()).copies if task in self.questions else []
            for copy in copies:
                if work_digest(book, copy) == paper.digest and read_marks(book, copy).get(task) in (None, before):
                    set_mark(book, copy, task, mark)
            set_mark(book, paper.id, task, mark)

    def rubric_of(self, task: str) -> Rubric:
        return {number: item for number, item in self.rubric.items() if item.task == task}

    def states(self, task: str) -> dict[str, State]:
        """By key, for the papers that have this task or a whole score that the checks have since replaced."""
        marks = class_marks(self.gradebook, task)
        return {
            key: paper.state(task, marks.get(paper.id), self.rubric)
            for key, paper in self.papers.items()
            if task in paper.parts or (task == WHOLE and paper.id in marks)
        }
