"""Each submission's history: its attempts with their times, the one that counts, and whose it is."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from autograder.collect.people import Person
from autograder.ledger.attempts import Attempt, Attempts, in_order, originals, with_chosen
from autograder.ledger.decisions import Decisions
from autograder.ledger.facts import Decision, Ledger, Policy, Upload
from autograder.ledger.file_dates import earliest_times
from autograder.ledger.ownership import Owners, Students
from autograder.ledger.rosters import Rosters
from autograder.ledger.worksheets import ListedTimes, with_listed_times


@dataclass(frozen=True)
class History:
    id: str
    attempts: Attempts
    owners: Owners
    # Those who handed it in, whatever course.yml says.
    uploaders: list[Person]
    # Set aside in course.yml before the upload that now counts had come.
    is_new_since_set_aside: bool
    # Its folder was given again without it.
    is_gone: bool
    # When a partner's copy came in that is no longer in the ledger.
    copy_time: datetime | None

    @property
    def counted(self) -> Attempt:
        return self.attempts.counted

    @property
    def people(self) -> list[Person]:
        """Its owners; or for one that is set aside, those who handed it in."""
        return self.owners.people or self.uploaders

    @property
    def unsigned(self) -> str:
        return unsigned(self.counted)


def unsigned(attempt: Attempt) -> str:
    return attempt.work.reading.unsigned if attempt.work.reading else attempt.work.version


def histories(ledger: Ledger, policy: Policy, rosters: Rosters, students: Students) -> dict[str, History]:
    """By submission, in the order of their ids."""
    uploads: dict[str, list[Upload]] = defaultdict(list)
    decisions: dict[str, list[Decision]] = defaultdict(list)
    for upload in ledger.uploads:
        uploads[upload.submission].append(upload)
    for decision in ledger.decisions:
        decisions[decision.submission].append(decision)
    handed_in = {key: originals(uploads[key], decisions[key]) for key in sorted(uploads)}
    listed = {
        key: _listed_times(given[-1], policy, rosters, students)
        for key, given in handed_in.items()
        if _lacks_times(given[-1])
    }
    earliest = earliest_times([(each, times) for key, times in listed.items() for each in handed_in[key]], policy)
    found = {}
    for key, given in handed_in.items():
        decided, attempts = Decisions(decisions[key], uploads[key]), in_order(given, policy)
        remembered = {version: policy.zoned(time) for version, time in decided.times("listed time").items()}
        if key in listed and (rosters.list_times or remembered):
            attempts = with_listed_times(attempts, given, listed[key], earliest.get(key, {}), remembered)
        attempts = decided.with_replacements(with_chosen(attempts, policy.settings.attempts.get(key)))
        attempts = decided.with_typed_time(attempts, policy.settings.handed_in.get(key))
        counted, by_hand = attempts.counted, policy.settings.owners.get(key)
        uploaders = students.uploaders(counted.original.hand_in, counted.work.reading)
        found[key] = History(
            key,
            attempts,
            owners=uploaders if by_hand is None else students.by_hand(by_hand),
            uploaders=uploaders.people,
            is_new_since_set_aside=by_hand == [] and not decided.is_about(counted, "set aside", ""),
            is_gone=decided.is_gone,
            copy_time=decided.copy_time(counted),
        )
    return found


def _lacks_times(upload: Upload) -> bool:
    """It is from an LMS whose download says nothing of when work came in."""
    hand_in = upload.hand_in
    return bool(hand_in.system) and not hand_in.time and not hand_in.unread_time and hand_in.late is None


def _listed_times(upload: Upload, policy: Policy, rosters: Rosters, students: Students) -> ListedTimes:
    # An owner named by hand may have an upload of their own, with another time, so they come second.
    people = students.uploaders(upload.hand_in, upload.reading).people
    people = people or students.by_hand(policy.settings.owners.get(upload.submission, [])).people
    return ListedTimes([rosters.worksheet_rows(person) for person in people], policy)
