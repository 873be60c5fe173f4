"""What counts under each submission's id: for whom, how late, and whether it is held."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from autograder.collect.people import Person
from autograder.collect.work import typed_digest
from autograder.i18n import _
from autograder.ledger.attempts import Arrival
from autograder.ledger.awards import Awards
from autograder.ledger.copies import Copies
from autograder.ledger.facts import Policy, Upload
from autograder.ledger.histories import History
from autograder.ledger.lateness import Deadlines
from autograder.ledger.rosters import Rosters


@dataclass(frozen=True)
class Counted:
    """The upload that counts under one submission's id."""

    id: str
    # As the student handed it in; and the same, or what the instructor gave in its place.
    original: Upload
    work: Upload
    students: list[Person]
    handed_in: datetime | None
    # None if the LMS says that it was late, but not by how much.
    days_late: int | None
    # Why it gives no grade until the instructor acts.
    held: str | None
    # Other work that names its owner as a partner.
    rival: str | None
    # Its owners have other work that counts instead, or it is nobody's and its file is gone.
    is_superseded: bool
    # Its owners' other submissions, as from another source or under an earlier name.
    same_owner: frozenset[str]
    # The partners' submissions that hold or held this work, each with the typed digest of that copy.
    copies: dict[str, str]

    @property
    def is_replaced(self) -> bool:
        return self.original.reading != self.work.reading

    @property
    def digest(self) -> str:
        return self.work.digest


class Counting:
    """Puts together what is known of each submission."""

    def __init__(
        self, found: dict[str, History], awards: Awards, deadlines: Deadlines, rosters: Rosters, policy: Policy
    ) -> None:
        self._awards, self._deadlines, self._rosters, self._policy = awards, deadlines, rosters, policy
        self._copies = Copies(found, awards)
        self._served: dict[str, list[Person]] = defaultdict(list)
        for student, submission in awards.counting.items():
            self._served[submission].append(rosters.directory.people[student])
        self._handed_in: dict[str, list[str]] = defaultdict(list)
        for history in found.values():
            for person in history.people:
                self._handed_in[person.id].append(history.id)
        # Those that count as on time only because nothing says when they came.
        self.untimed: list[str] = []

    def count(self, history: History) -> Counted:
        counted, served, owners = history.counted, self._served[history.id], history.owners.people
        arrival, copies = self._arrival(history), self._copies.shared(history)
        if served and not (arrival.time or arrival.doubt) and arrival.late is None:
            self.untimed.append(history.id)
        owner_ids = {person.id for person in owners}
        partners = [*served, *(person for other, _attempt in copies for person in other.people)]
        lateness = self._deadlines.lateness(arrival, owners, [each for each in partners if each.id not in owner_ids])
        held = counted.doubt or history.attempts.doubt or self._gone(history) or lateness.held
        same_owner = {other for owner in owner_ids for other in self._handed_in[owner]}
        same_owner |= {other.id for other in self._copies.earlier_names(history)}
        return Counted(
            history.id,
            counted.original,
            counted.work,
            served,
            handed_in=arrival.time and self._policy.zoned(arrival.time),
            days_late=lateness.days,
            held=held if served else _("It counts for no student."),
            rival=self._awards.rivals.get(history.id),
            is_superseded=(bool(owners) or history.is_gone) and not served and owner_ids.isdisjoint(self._awards.held),
            same_owner=frozenset(same_owner - {history.id}),
            copies={
                other.id: typed_digest(attempt.work.digest) for other, attempt in copies if other.id not in same_owner
            },
        )

    def _arrival(self, history: History) -> Arrival:
        if history.id in self._policy.settings.handed_in:
            return history.counted.arrival
        arrival = self._copies.first_arrival(history, self._policy)
        if arrival != Arrival():
            return arrival
        rows = [row for owner in history.owners.people for row in self._rosters.worksheet_rows(owner)[-1:]]
        if not (listed := [row.person.handed_in for row in rows if row.person.handed_in]):
            return arrival
        # The file is not from the LMS, so the worksheet's time may or may not be its own.
        time = max(listed, key=self._policy.instant)
        why = _("The worksheet shows a late hand-in, on {time}. Say under `handed_in` when this file came in.")
        return Arrival(doubt=why.format(time=f"{time:%Y-%m-%d %H:%M}"), other_time=time)

    def _gone(self, history: History) -> str | None:
        """Only the id typed in it, or its name, made it theirs, and that may have been corrected since."""
        was_named_inside = not history.counted.original.hand_in.owners
        if self._copies.has_new_name(history) or (history.is_gone and was_named_inside):
            return _(
                "Its file is no longer in the folder, and may have been another student's. "
                "Grade it again if it is theirs, or set it aside under `owners`."
            )
        return None
