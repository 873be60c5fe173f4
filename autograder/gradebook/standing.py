"""An assignment as it stands: the ledger resolved, with the results and the marks. Making one changes nothing."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from autograder.authoring.handout import load_handout
from autograder.collect.people import Person, Roster
from autograder.collect.work import typed_digest
from autograder.course import Assignment
from autograder.gradebook.grades import with_grade, without_questions
from autograder.gradebook.marking import Marks
from autograder.gradebook.marks import marked, parts_of
from autograder.gradebook.slip_days import SlipDays
from autograder.gradebook.store import Gradebook
from autograder.i18n import _
from autograder.ledger.counted import Counted
from autograder.ledger.facts import Policy
from autograder.ledger.resolve import resolve
from autograder.result import Result


class Share(NamedTuple):
    """Those who get one grade and one report from a submission: all its students, unless their slip days differ."""

    # The submission's id, followed by a student's if it has several shares.
    id: str
    counted: Counted
    students: list[Person]
    slip_days: int | None


def possible_share_ids(counted: Counted) -> list[str]:
    return [counted.id, *(_share_id(counted, person) for person in counted.students if len(counted.students) > 1)]


def _share_id(counted: Counted, student: Person) -> str:
    return f"{counted.id} {student.id}"


class Standing:
    def __init__(self, assignment: Assignment, gradebook: Gradebook, more_rosters: Sequence[Roster] = ()) -> None:
        self.assignment, self.gradebook, self._more_rosters = assignment, gradebook, more_rosters
        with gradebook.snapshot():
            self._revision = gradebook.revision()
            self.ledger, self.graded = gradebook.ledger().with_rosters(more_rosters), gradebook.graded()
            self.marks, self._slip_days = Marks(gradebook), SlipDays(assignment, gradebook)
        self.resolution = resolve(self.ledger, Policy.of(assignment))

    def brought_up_to_date(self, gradebook: Gradebook) -> "Standing":
        """This one with the newest marks, on that connection; or a new one, if anything else has changed."""
        if gradebook.revision() != self._revision:
            return Standing(self.assignment, gradebook, self._more_rosters)
        self.gradebook = gradebook
        self.marks.read(gradebook)
        return self

    def shares_of(self, counted: Counted) -> list[Share]:
        by_days: dict[int | None, list[Person]] = {}
        for student in counted.students:
            by_days.setdefault(self._slip_days.used(student, counted), []).append(student)
        if len(by_days) < 2:
            return [Share(counted.id, counted, counted.students, next(iter(by_days), 0))]
        return [Share(_share_id(counted, people[0]), counted, people, days) for days, people in by_days.items()]

    def shares(self) -> Iterator[Share]:
        for counted in self.resolution.submissions.values():
            yield from self.shares_of(counted)

    def checked(self, counted: Counted) -> Result:
        """What the checks said, before any mark."""
        if result := self.gradebook.result(counted.digest):
            return result
        return self._without_score(_("It is not graded yet."))

    def result(self, share: Share, automatic_only: bool = False) -> Result:
        counted = share.counted
        result = self.checked(counted)
        if counted.digest in self.graded:
            marks = self.marks.of(counted, parts_of(result))
            result = marked(result, marks, typed_digest(counted.digest), self.marks.rubric)
        result = without_questions(result) if automatic_only else result
        return with_grade(result, counted, share.students, share.slip_days, self.assignment)

    def without_work(self) -> dict[str, Result]:
        """A `missing` result for each student for whom no submission counts."""
        reasons = {person.id: _("Nothing was handed in.") for person in self.resolution.absent} | self.resolution.held
        results = {student: self._without_score(reason) for student, reason in reasons.items()}
        for student, result in results.items():
            name = self.resolution.directory.people[student].name
            result.students, result.names = [student], [name] if name else []
            result.held = self.resolution.held.get(student)
        return results

    def _without_score(self, reason: str) -> Result:
        return Result(assignment=self.assignment.name, status="missing", max_score=self._max_score, problem=reason)

    @cached_property
    def _max_score(self) -> float:
        return load_handout(self.assignment).max_score

    @property
    def needing_grades(self) -> list[Counted]:
        return [counted for counted in self.resolution.submissions.values() if not self.is_left_out(counted)]

    def is_left_out(self, counted: Counted) -> bool:
        """It needs neither a result nor a mark."""
        return counted.is_superseded or self.assignment.sets_aside(counted.id)
