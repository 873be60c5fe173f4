"""Each student's grade as it may leave the gradebook, or why it may not."""

from collections.abc import Iterable
from dataclasses import dataclass

from autograder.authoring.handout import load_handout
from autograder.collect.people import Person, Roster
from autograder.collect.submissions import HandIn
from autograder.course import Assignment
from autograder.errors import UserError
from autograder.gradebook.marks import WHOLE
from autograder.gradebook.matching import Matching
from autograder.gradebook.standing import standing
from autograder.gradebook.store import Gradebook
from autograder.grading.job import checks_digest
from autograder.i18n import _
from autograder.result import Result


@dataclass(frozen=True)
class Final:
    person: Person
    # None for a student who is absent, or whose submission is in dispute.
    hand_in: HandIn | None
    # Without checks and figures; `Finals.whole` has them.
    result: Result

    @property
    def obstacle(self) -> str | None:
        """Why there is no grade to send."""
        if self.result.grade is not None:
            return None
        return self.result.problem or self.result.held or _("Answers or overrides are still to be marked in `review`.")


class Finals:
    """`students` has everyone who is on a roster or handed in work. Send only those with no `obstacle`."""

    def __init__(
        self, assignment: Assignment, gradebook: Gradebook, rosters: Iterable[Roster] = (), automatic_only: bool = False
    ) -> None:
        self.assignment, self.gradebook, self._automatic_only = assignment, gradebook, automatic_only
        self.remarks = _compare_checks(assignment, gradebook)
        self.matching = matching = Matching(assignment, gradebook, rosters)
        results = {identifier: self.whole(identifier).brief() for identifier in matching.credits}
        _refuse_other_points(assignment, results.values(), automatic_only)
        unserved = without_work(assignment, matching)
        self.students: dict[str, Final] = {}
        for person in matching.directory.people.values():
            if identifier := matching.counting.get(person.id):
                self.students[person.id] = Final(person, matching.hand_ins[identifier], results[identifier])
            elif person.id in unserved:
                self.students[person.id] = Final(person, None, unserved[person.id])
        self.unowned = [each for key, each in results.items() if not each.students and not assignment.sets_aside(key)]

    def whole(self, submission: str) -> Result:
        credit = self.matching.credits[submission]
        return standing(self.assignment, self.gradebook, submission, credit, self._automatic_only)

    def detailed(self, final: Final) -> Result:
        """With its checks, figures and answers."""
        return self.whole(final.result.submission)

    def of(self, person: Person) -> Final | None:
        """The standing of someone from an LMS's list, by the first of their keys that is known."""
        found = self.matching.directory.find(*person.keys)
        return self.students.get(found.id) if found else None


def _compare_checks(assignment: Assignment, gradebook: Gradebook) -> list[str]:
    conditions, command = gradebook.conditions(), f"autograder grade {assignment.name}"
    if len(conditions) > 1:
        raise UserError(f"Regrading stopped part of the way through the class. Finish it with `{command}`.")
    if any(set(conditions).intersection(earlier) for earlier in gradebook.seed_changes()):
        message = _("These grades are from before `reseed`. They stand until you run `{command}`.")
        return [message.format(command=command)]
    # Not a refusal: editing a shared file must not force a regrade of every finished assignment.
    message = _("The checks' files or the grader changed after grading. These grades stand until you run `{command}`.")
    return [message.format(command=command) for each in conditions if not each.startswith(checks_digest(assignment))]


def _refuse_other_points(assignment: Assignment, results: Iterable[Result], automatic_only: bool) -> None:
    tasks = load_handout(assignment).tasks
    points = {name: task.points for name, task in tasks.items() if task.name or not automatic_only}
    for result in results:
        graded_out_of = {name: task.max_score for name, task in result.tasks.items() if name != WHOLE}
        if graded_out_of and graded_out_of != points:
            raise UserError(f"The tasks' points changed after grading. Run `autograder grade {assignment.name}`.")


def without_work(assignment: Assignment, matching: Matching) -> dict[str, Result]:
    """A `missing` result for each student for whom no submission counts."""
    reasons = {person.id: _("Nothing was handed in.") for person in matching.absent}
    reasons |= dict.fromkeys(sorted(matching.disputed), _("More than one submission may be theirs."))
    points = load_handout(assignment).max_score if reasons else 0
    blank = Result(assignment=assignment.name, status="missing", max_score=points)
    names = {student: list(filter(None, [matching.directory.people[student].name])) for student in reasons}
    return {
        student: blank.model_copy(update={"students": [student], "names": names[student], "problem": reason})
        for student, reason in reasons.items()
    }
