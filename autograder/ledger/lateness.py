"""Each student's deadline, and how many days after it work came in."""

import math
from collections import Counter
from datetime import datetime
from typing import NamedTuple

from autograder.collect.people import Person, Roster
from autograder.i18n import _
from autograder.ledger.attempts import Arrival
from autograder.ledger.facts import Policy
from autograder.ledger.rosters import Rosters, Row

_MOST_DAYS_LATE = 300


class Lateness(NamedTuple):
    # None if the LMS says that it was late, but not by how much.
    days: int | None
    # Why the penalty cannot be known.
    held: str | None = None


class _Deadline(NamedTuple):
    time: datetime
    # Why it may be another, and which. None if it could be any.
    doubt: str | None = None
    other_time: datetime | None = None


class Deadlines:
    def __init__(self, policy: Policy, rosters: Rosters) -> None:
        self._policy, self._rosters = policy, rosters
        typed, find = policy.settings.extensions, rosters.directory.find
        self.stray_extensions = [key for key in typed if not find(key)]
        self._typed = {person.id: policy.zoned(typed[key]) for key in typed if (person := find(key))}
        self._class_dues: dict[int, tuple[datetime, datetime]] = {}

    def lateness(self, arrival: Arrival, owners: list[Person], partners: list[Person]) -> Lateness:
        """Held wherever a doubt about the time or the deadline could change the penalty."""
        if not self._policy.settings.due:
            return Lateness(None if arrival.late and not arrival.time else 0)
        usual = self._policy.zoned(self._policy.settings.due)
        own = [self._deadline(person, usual) for person in owners]
        due = max([usual, *(deadline.time for deadline in own)])
        days = self._days(arrival.time, due) if arrival.time else None if arrival.late else 0
        if not self._policy.lateness_costs:
            return Lateness(days)
        if arrival.doubt and (not arrival.other_time or self._days(arrival.other_time, due) != days):
            return Lateness(days, arrival.doubt)
        if not arrival.time:
            return Lateness(days)
        if days and days > _MOST_DAYS_LATE:
            return Lateness(days, _("It seems to be a year late. Check the year of `due` in course.yml."))
        for deadline in [*own, *self._misplaced_extensions(owners, partners, usual, due)]:
            other_days = self._days(arrival.time, deadline.other_time) if deadline.other_time else 0
            # One owner's doubt does not matter beside another's later deadline.
            if deadline.doubt and other_days != days and (deadline.time == due or other_days < (days or 0)):
                return Lateness(days, deadline.doubt)
        return Lateness(days)

    def _days(self, time: datetime, due: datetime) -> int:
        # 23:59:30 is in time for 23:59.
        minutes = self._policy.instant(time) // 60 - due.timestamp() // 60
        return math.ceil(minutes / (24 * 60)) if minutes > self._policy.late.grace_minutes else 0

    def _deadline(self, person: Person, usual: datetime) -> _Deadline:
        if person.id in self._typed:
            return _Deadline(self._typed[person.id])
        if not (rows := self._rosters.rows(person)):
            return _Deadline(usual)
        newest = self._listed(rows[-1], usual)
        granted = max(self._listed(row, usual).time for row in rows)
        if granted > newest.time and rows[-1].roster.kind == "worksheet":
            message = _(
                "One worksheet gives {student} an extension, and the last one does not. "
                "Grade with a new worksheet, or put their deadline under `extensions`."
            )
            return _Deadline(newest.time, message.format(student=person.label), granted)
        return newest

    def _listed(self, row: Row, usual: datetime) -> _Deadline:
        """An extension, or a due date in the LMS that is later than the class's there."""
        person, zoned = row.person, self._policy.zoned
        if person.extension:
            return _Deadline(max(usual, zoned(person.extension)))
        if not person.due:
            return _Deadline(usual)
        if row.rank not in self._class_dues:
            self._class_dues[row.rank] = self._class_due(row.roster, usual)
        due, (earliest, commonest) = zoned(person.due), self._class_dues[row.rank]
        if due > commonest:
            return _Deadline(max(usual, due))
        if due > earliest:
            message = _(
                "The LMS lists several due dates, and none is the `due` of course.yml, so that of {student} may or "
                "may not be an extension. Correct `due`, or put their deadline under `extensions`."
            )
            return _Deadline(usual, message.format(student=person.label), max(usual, due))
        return _Deadline(usual)

    def _class_due(self, roster: Roster, usual: datetime) -> tuple[datetime, datetime]:
        """The two that may be the class's in the LMS: the earliest and the commonest, or the course's twice."""
        dues = Counter(sorted(self._policy.zoned(person.due) for person in roster.people if person.due))
        if any(due.timestamp() // 60 == usual.timestamp() // 60 for due in dues):
            return usual.replace(second=59), usual.replace(second=59)
        return min(dues), dues.most_common(1)[0][0]

    def _misplaced_extensions(
        self, owners: list[Person], partners: list[Person], usual: datetime, due: datetime
    ) -> list[_Deadline]:
        """A named partner's later extension, or one that names nobody or extends nothing, may be for this work."""
        later = {each.id: time for each in partners if (time := self._deadline(each, usual).time) > due}
        early = [each.id for each in [*owners, *partners] if self._typed.get(each.id, usual) < usual]
        message = _(
            "It is late, unless the extension of '{id}' is for it. That needs the uploader's id and a later date."
        )
        doubtful = [*later, *early, *self.stray_extensions[:1]]
        return [_Deadline(due, message.format(id=key), later.get(key)) for key in doubtful]
