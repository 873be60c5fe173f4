"""The one function that says which work counts for whom, and how late it is. Its answer is never stored."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from autograder.collect.people import Directory, Person
from autograder.collect.work import typed_digest
from autograder.i18n import _
from autograder.ledger.attempts import Attempt
from autograder.ledger.awards import Awards
from autograder.ledger.copies import Copies
from autograder.ledger.facts import Ledger, Policy, Upload
from autograder.ledger.histories import History, histories
from autograder.ledger.lateness import Deadlines
from autograder.ledger.ownership import Proof, Students
from autograder.ledger.remarks import Remarks, Topic
from autograder.ledger.rosters import Rosters

_MOST_NAMED = 10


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
    # Its owners have other work that counts instead.
    is_superseded: bool
    # Its owners' other submissions, as from another source.
    same_owner: frozenset[str]
    # The partners' submissions that hold or held this work, each with the typed digest of that copy.
    copies: dict[str, str]

    @property
    def is_replaced(self) -> bool:
        return self.original.reading != self.work.reading

    @property
    def digest(self) -> str:
        """Empty while its files have not been read."""
        return self.work.reading.digest if self.work.reading else ""


@dataclass(frozen=True)
class Resolution:
    directory: Directory
    submissions: dict[str, Counted]
    # Each student is in at most one of these three: with their submission, with why it is not known, or with none.
    counting: dict[str, str]
    held: dict[str, str]
    absent: list[Person]
    # Some work may be that of a student who seems to have none: it is unmatched, or known only by an LMS's number.
    has_unidentified: bool
    remarks: dict[Topic, list[str]]


def resolve(ledger: Ledger, policy: Policy) -> Resolution:
    rosters, remarks = Rosters(ledger, policy), Remarks()
    students = Students(rosters, ledger.uploads)
    found = histories(ledger, policy, rosters, students)
    awards = Awards(found, students, rosters, policy, remarks)
    copies, deadlines, people = Copies(found, awards), Deadlines(policy, rosters), rosters.directory.people
    served: dict[str, list[Person]] = defaultdict(list)
    for student, submission in awards.counting.items():
        served[submission].append(people[student])
    settings = policy.settings
    settled = {*settings.owners, *settings.attempts, *settings.handed_in}
    remarks.add_unknown([*deadlines.stray_extensions, *sorted(settled - found.keys())])
    submissions, untimed = {}, []
    for key, history in found.items():
        counted, owners = history.counted, history.owners.people
        arrival = counted.arrival if key in settings.handed_in else copies.first_arrival(history, policy)
        owner_ids = {person.id for person in owners}
        lateness = deadlines.lateness(arrival, owners, [each for each in served[key] if each.id not in owner_ids])
        submissions[key] = Counted(
            key,
            counted.original,
            counted.work,
            served[key],
            handed_in=arrival.time and policy.zoned(arrival.time),
            days_late=lateness.days,
            held=(counted.doubt or history.attempts.doubt or lateness.held)
            if served[key]
            else _("It counts for no student."),
            rival=awards.rivals.get(key),
            is_superseded=bool(owners) and not served[key] and owner_ids.isdisjoint(awards.held),
            same_owner=frozenset(other.id for owner in owner_ids for other in awards.own[owner]) - {key},
            copies={other.id: _typed_digest(attempt) for other, attempt in copies.shared(history)},
        )
        _remark_on_attempts(history, policy, remarks)
        if served[key] and not (arrival.time or arrival.doubt) and arrival.late is None:
            untimed.append(key)
    if settings.due and untimed:
        shown = ", ".join(untimed[:_MOST_NAMED]) + "…" * (len(untimed) > _MOST_NAMED)
        message = _("Counted as on time, since no time is known ({count}): {all}.")
        remarks.add("times", message, count=len(untimed), all=shown)
    with_work = awards.counting.keys() | awards.held.keys()
    return Resolution(
        rosters.directory,
        submissions,
        awards.counting,
        dict(sorted(awards.held.items())),
        absent=[person for key, person in people.items() if key in rosters.enrolled and key not in with_work],
        has_unidentified=any(_is_unidentified(history, rosters) for history in found.values()),
        remarks=remarks.by_topic(),
    )


def _is_unidentified(history: History, rosters: Rosters) -> bool:
    if history.owners.proof == Proof.BY_HAND:
        return False
    return not history.owners.people or (not rosters.exist and bool(history.counted.original.hand_in.system))


def _typed_digest(attempt: Attempt) -> str:
    return typed_digest(attempt.work.reading.digest) if attempt.work.reading else ""


def _remark_on_attempts(history: History, policy: Policy, remarks: Remarks) -> None:
    counted, submission = history.counted, history.id
    if history.is_new_since_set_aside:
        message = _("{submission} is set aside, and other work has come under that id since.")
        remarks.add("conflicts", message, submission=submission)
    if any(person.draft for person in history.owners.people):
        remarks.add("attempts", _("{submission} was left as a draft, and counts."), submission=submission)
    numbered = history.attempts.numbered
    if counted.original.hand_in.time:
        labels = [f"{policy.zoned(time):%Y-%m-%d %H:%M}" for each in numbered if (time := each.arrival.time)]
    else:
        labels = [each.original.source for each in numbered]
    # Work that only changed in its place is no news.
    if len(labels if counted.original.hand_in.time else set(labels)) > 1:
        message = _("{submission} has several attempts ({all}); number {number} counts.")
        remarks.add(
            "attempts", message, submission=submission, all=", ".join(labels), number=history.attempts.index + 1
        )
