"""Each student's allowance of late days for the term, which assignments use up in the order of their due dates."""

from functools import cached_property

from autograder.collect.people import Directory, Person
from autograder.course import Assignment
from autograder.gradebook.store import Gradebook
from autograder.ledger.facts import Policy
from autograder.ledger.resolve import Counted, Resolution, resolve


class SlipDays:
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self._allowance = assignment.course.settings.slip_days if Policy.of(assignment).lateness_costs else 0
        earlier = _earlier(assignment) if self._allowance else []
        self._ledgers = [(gradebook.of(each.name).ledger(), Policy.of(each)) for each in earlier]

    def used(self, student: Person, counted: Counted) -> int | None:
        """None while it depends on an earlier assignment whose lateness is not settled."""
        if not counted.days_late or not self._allowance:
            return 0
        directory, days_late = self._spent
        known = directory.same(student)
        earlier = days_late.get(known.id, []) if known else []
        left = max(self._allowance - sum(days or 0 for days in earlier), 0)
        return None if left and None in earlier else min(left, counted.days_late)

    @cached_property
    def _spent(self) -> tuple[Directory, dict[str, list[int | None]]]:
        """The days by which each student was late in each earlier assignment."""
        directory, days_late = Directory(), dict[str, list[int | None]]()
        for resolution in (resolve(ledger, policy) for ledger, policy in self._ledgers):
            for student, known in directory.merge(list(resolution.directory.people.values())).items():
                days_late.setdefault(known.id, []).append(_days_late(resolution, student))
        return directory, days_late


def _days_late(resolution: Resolution, student: str) -> int | None:
    if student not in resolution.counting:
        return None if student in resolution.held else 0
    counted = resolution.submissions[resolution.counting[student]]
    return None if counted.held else counted.days_late


def _earlier(assignment: Assignment) -> list[Assignment]:
    """Those in which lateness costs points. Of two with one due date, the first in course.yml is the earlier."""
    settings = assignment.course.settings
    every = [Assignment(assignment.course, name) for name in settings.assignments]
    due = {each.name: settings.zoned(each.settings.due) for each in every if each.settings.due}
    costly = sorted((each for each in every if Policy.of(each).lateness_costs), key=lambda each: due[each.name])
    return costly[: [each.name for each in costly].index(assignment.name)]
