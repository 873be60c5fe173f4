"""Each student's grades across the assignments that are graded, and their total."""

from collections.abc import Sequence
from dataclasses import dataclass

from autograder.collect.people import Directory, Person
from autograder.course import Course, Scale
from autograder.gradebook.finals import Final, Finals
from autograder.gradebook.grades import rounded
from autograder.i18n import _


@dataclass(frozen=True)
class TermRecord:
    person: Person
    # By assignment. One that does not know the student is missing.
    finals: dict[str, Final]
    dropped: list[str]
    total: float | None
    # Why there is no total.
    obstacle: str | None

    @property
    def slip_days(self) -> int:
        return sum(final.result.slip_days for final in self.finals.values())


class Term:
    def __init__(self, course: Course, assignments: Sequence[Finals]) -> None:
        self.settings, self.scale = course.settings, course.settings.scale or Scale(max=100)
        self.assignments = {finals.assignment.name: finals for finals in assignments if finals.students}
        self.weights = {name: finals.assignment.settings.weight for name, finals in self.assignments.items()}
        directory, by_student = Directory(), dict[str, dict[str, Final]]()
        for name, finals in self.assignments.items():
            for student, known in directory.merge([final.person for final in finals.students.values()]).items():
                by_student.setdefault(known.id, {})[name] = finals.students[student]
        self.students = [self._record(directory.people[key], by_student[key]) for key in sorted(by_student)]

    def _record(self, person: Person, finals: dict[str, Final]) -> TermRecord:
        shares = {name: self._share(name, finals.get(name)) for name, weight in self.weights.items() if weight}
        known = {name: share for name, share in shares.items() if share is not None}
        if unknown := [name for name in shares if name not in known]:
            reason = _("It waits for {assignments}.").format(assignments=", ".join(unknown))
            return TermRecord(person, finals, [], None, reason)
        if not known:
            return TermRecord(person, finals, [], None, _("No graded assignment has any weight."))
        # Of equal grades, the heavier goes. One grade always stays.
        lowest_first = sorted(known, key=lambda name: (known[name], -self.weights[name]))
        dropped = lowest_first[: min(self.settings.drop_lowest, len(known) - 1)]
        kept = lowest_first[len(dropped) :]
        mean = sum(known[name] * self.weights[name] for name in kept) / sum(self.weights[name] for name in kept)
        return TermRecord(person, finals, dropped, rounded(mean * self.scale.max, self.scale.decimals), None)

    def _share(self, name: str, final: Final | None) -> float | None:
        """Handing in nothing is a zero, once it is certain that none of the assignment's work is theirs."""
        if final and (final.share or final.result.held):
            return final.result.share
        return None if self.assignments[name].resolution.has_unidentified else 0
