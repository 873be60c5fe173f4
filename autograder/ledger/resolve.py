"""The one function that says which work counts for whom, and how late it is. Its answer is never stored."""

from dataclasses import dataclass

from autograder.collect.people import Directory, Person
from autograder.i18n import _
from autograder.ledger.attempts import Attempt
from autograder.ledger.awards import Awards
from autograder.ledger.counted import Counted, Counting
from autograder.ledger.facts import Ledger, Policy
from autograder.ledger.histories import History, histories
from autograder.ledger.lateness import Deadlines
from autograder.ledger.ownership import Proof, Students
from autograder.ledger.remarks import Remarks, Topic
from autograder.ledger.rosters import Rosters

_MOST_NAMED = 10


@dataclass(frozen=True)
class Resolution:
    directory: Directory
    submissions: dict[str, Counted]
    # Each student is in at most one of these three: with their submission, with why it is not known, or with none.
    counting: dict[str, str]
    held: dict[str, str]
    absent: list[Person]
    has_roster: bool
    # Some work may be that of a student who seems to have none: an id in it is unknown, or is only an LMS's number.
    has_unidentified: bool
    remarks: dict[Topic, list[str]]


def resolve(ledger: Ledger, policy: Policy) -> Resolution:
    rosters, remarks = Rosters(ledger, policy), Remarks()
    students = Students(rosters, ledger.uploads)
    found = histories(ledger, policy, rosters, students)
    awards = Awards(found, students, rosters, policy, remarks)
    deadlines, settings = Deadlines(policy, rosters), policy.settings
    named = {*settings.owners, *settings.attempts, *settings.handed_in} - found.keys()
    remarks.add_unknown([*deadlines.stray_extensions, *sorted(named)])
    counting = Counting(found, awards, deadlines, rosters, policy)
    submissions = {key: counting.count(history) for key, history in found.items()}
    for history in found.values():
        _remark_on_attempts(history, policy, remarks)
    if settings.due and (untimed := counting.untimed):
        shown = ", ".join(untimed[:_MOST_NAMED]) + "…" * (len(untimed) > _MOST_NAMED)
        message = _("Counted as on time, since no time is known ({count}): {all}.")
        remarks.add("times", message, count=len(untimed), all=shown)
    absent = awards.enrolled - awards.counting.keys() - awards.held.keys()
    return Resolution(
        rosters.directory,
        submissions,
        awards.counting,
        dict(sorted(awards.held.items())),
        absent=[person for key, person in rosters.directory.people.items() if key in absent],
        has_roster=rosters.exist,
        has_unidentified=any(_is_unidentified(history, awards, rosters) for history in found.values()),
        remarks=remarks.by_topic(),
    )


def _is_unidentified(history: History, awards: Awards, rosters: Rosters) -> bool:
    if history.owners.proof == Proof.BY_HAND or history.is_gone:
        return False
    is_only_a_number = not rosters.exist and bool(history.counted.original.hand_in.system)
    return not history.owners.people or is_only_a_number or awards.names_a_stranger(history)


def _remark_on_attempts(history: History, policy: Policy, remarks: Remarks) -> None:
    counted, submission = history.counted, history.id
    if history.is_new_since_set_aside:
        message = _("{submission} is set aside, and other work has come under that id since.")
        remarks.add("conflicts", message, submission=submission)
    if any(person.draft for person in history.owners.people):
        remarks.add("attempts", _("{submission} was left as a draft, and counts."), submission=submission)
    numbered = history.attempts.numbered
    # Work that only changed in its place is no news.
    is_news = counted.original.hand_in.time or len({each.original.source for each in numbered}) > 1
    if len(numbered) > 1 and (is_news or submission in policy.settings.attempts):
        labels = ", ".join(_label(attempt, policy) for attempt in numbered)
        message = _("{submission} has several attempts ({all}); number {number} counts.")
        remarks.add("attempts", message, submission=submission, all=labels, number=history.attempts.index + 1)


def _label(attempt: Attempt, policy: Policy) -> str:
    time = attempt.arrival.time
    return attempt.original.source or (f"{policy.zoned(time):%Y-%m-%d %H:%M}" if time else "?")
