"""Each student's grades across the assignments that are graded, and their total."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    excused: list[str]
    # Those that count as zero, since nothing was handed in; and those left out as the lowest.
    zeros: list[str]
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
        self._excused = {
            name: {person.id for key in finals.assignment.settings.excused if (person := directory.find(key))}
            for name, finals in self.assignments.items()
        }
        self.students = [self._record(directory.people[key], by_student[key]) for key in sorted(by_student)]

    def _record(self, person: Person, finals: dict[str, Final]) -> TermRecord:
        excused = [name for name in self.assignments if person.id in self._excused[name]]
        counted = [name for name, weight in self.weights.items() if weight and name not in excused]
        record = TermRecord(person, finals, excused, zeros=[], dropped=[], total=None, obstacle=None)
        if obstacles := list(filter(None, (self._obstacle(name, finals.get(name)) for name in counted))):
            return replace(record, obstacle=" ".join(obstacles))
        if not counted:
            return replace(record, obstacle=_("No graded assignment has any weight."))
        shares = {name: (finals[name].result.share if name in finals else None) for name in counted}
        # Of equal grades, the heavier goes. One grade always stays.
        lowest_first = sorted(counted, key=lambda name: (shares[name] or 0, -self.weights[name]))
        dropped = lowest_first[: min(self.settings.drop_lowest, len(counted) - 1)]
        kept = [name for name in counted if name not in dropped]
        mean = sum((shares[name] or 0) * self.weights[name] for name in kept) / sum(map(self.weights.__getitem__, kept))
        total = rounded(mean * self.scale.max, self.scale.decimals)
        return replace(record, zeros=[name for name in kept if shares[name] is None], dropped=dropped, total=total)

    def _obstacle(self, name: str, final: Final | None) -> str | None:
        """Handing in nothing is a zero only for a student of whom that is certain."""
        resolution = self.assignments[name].resolution
        if final and (final.share or final.result.held):
            message = None if final.result.grade is not None else _("It waits for {assignment}.")
        elif not final and resolution.has_roster:
            message = _("They are on no roster of {assignment}. Add them to one, or list them under its `excused`.")
        elif resolution.has_unidentified:
            message = _("Some work in {assignment} may be theirs. Settle it under `owners`, or give a fuller roster.")
        else:
            message = None
        return message and message.format(assignment=name)
