"""Each student's allowance of late days for the term, which assignments use up in the order of their due dates."""

from functools import cached_property

from autograder.collect.people import Directory, Person
from autograder.course import Assignment
from autograder.gradebook.store import Gradebook
from autograder.ledger.counted import Counted
from autograder.ledger.facts import Policy
from autograder.ledger.resolve import Resolution, resolve


class SlipDays:
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self._allowance = assignment.course.settings.slip_days if Policy.of(assignment).lateness_costs else 0
        earlier = _earlier_assignments(assignment) if self._allowance else []
        self._ledgers = [(gradebook.of(each.name).ledger(), Policy.of(each)) for each in earlier]

    def used(self, student: Person, counted: Counted) -> int | None:
        """None while it depends on an earlier assignment whose lateness is not settled."""
        if not counted.days_late or not self._allowance:
            return 0
        directory, assignments = self._earlier
        known = directory.same(student)
        earlier = [_days_late(resolution, ids.get(known.id) if known else None) for resolution, ids in assignments]
        left = max(self._allowance - sum(days or 0 for days in earlier), 0)
        return None if left and None in earlier else min(left, counted.days_late)

    @cached_property
    def _earlier(self) -> tuple[Directory, list[tuple[Resolution, dict[str, str]]]]:
        """Their students, and each earlier assignment with the ids that those have in it."""
        directory, assignments = Directory(), []
        for resolution in (resolve(ledger, policy) for ledger, policy in self._ledgers):
            merged = directory.merge(list(resolution.directory.people.values()))
            assignments.append((resolution, {known.id: student for student, known in merged.items()}))
        return directory, assignments


def _days_late(resolution: Resolution, student: str | None) -> int | None:
    if student is None or student not in resolution.counting:
        return None if student in resolution.held or resolution.has_unidentified else 0
    counted = resolution.submissions[resolution.counting[student]]
    return None if counted.held else counted.days_late


def _earlier_assignments(assignment: Assignment) -> list[Assignment]:
    """Those in which lateness costs points. Of two with one due date, the first in course.yml is the earlier."""
    settings = assignment.course.settings
    every = [Assignment(assignment.course, name) for name in settings.assignments]
    due = {each.name: settings.zoned(each.settings.due) for each in every if each.settings.due}
    costly = sorted((each for each in every if Policy.of(each).lateness_costs), key=lambda each: due[each.name])
    return costly[: [each.name for each in costly].index(assignment.name)]
