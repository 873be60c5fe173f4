"""Which of the uploads under one submission's id counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.i18n import _
from autograder.ledger.facts import Decision, Policy, Upload


@dataclass(frozen=True, slots=True)
class Arrival:
    """When work came in, as far as that is known."""

    time: datetime | None = None
    # Why it may have come at another time. That holds the grade only if the penalty would differ.
    doubt: str | None = None
    # That other time. None if it could be any.
    other_time: datetime | None = None
    # The LMS's own verdict, where it gives one instead of a time.
    late: bool | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    # As the student handed it in.
    original: Upload
    # The same, or what the instructor gave in its place.
    work: Upload
    arrival: Arrival
    # Why it can give no grade.
    doubt: str | None = None


@dataclass(frozen=True, slots=True)
class Attempts:
    """Those under one id, in the order in which `attempts` in course.yml numbers them."""

    numbered: list[Attempt]
    # The place of the one that counts, and why the student's latest work may be another.
    index: int
    doubt: str | None = None
    # The doubt is between works that are both here, so a time cannot settle it.
    has_rivals: bool = False

    @property
    def counted(self) -> Attempt:
        return self.numbered[self.index]

    def with_counted(self, attempt: Attempt) -> "Attempts":
        numbered = [attempt if index == self.index else each for index, each in enumerate(self.numbered)]
        return replace(self, numbered=numbered)


def originals(uploads: Sequence[Upload], decisions: Sequence[Decision]) -> list[Upload]:
    """Those that are not the instructor's replacements."""
    replacements = {decision.value for decision in decisions if decision.kind == "replace"}
    return [upload for upload in uploads if str(upload.number) not in replacements]


def in_order(uploads: list[Upload], policy: Policy) -> Attempts:
    """The latest by the source's times or numbers counts. Where it gives neither, the one that was given last."""
    last = uploads[-1]
    if last.hand_in.time:
        by_place = {policy.instant(each.hand_in.time): _attempt(each) for each in uploads if each.hand_in.time}
        # `pull` fetches the earlier attempts only when course.yml asks for one.
        for time in {time for each in uploads for time in each.hand_in.attempts if time}:
            doubt = _("The attempt that counts is in no download that was graded. Grade or pull it again.")
            by_place.setdefault(policy.instant(time), Attempt(last, last, Arrival(time), doubt))
    elif last.hand_in.sequence:
        by_place = {each.hand_in.sequence: _attempt(each) for each in uploads if each.hand_in.sequence}
    else:
        by_version = {each.version: _attempt(each) for each in uploads if each.reading or each is last}
        return Attempts(list(by_version.values()), list(by_version).index(last.version))
    return Attempts([by_place[place] for place in sorted(by_place)], len(by_place) - 1)


def _attempt(upload: Upload) -> Attempt:
    hand_in, doubt = upload.hand_in, None
    if hand_in.unread_time:
        message = _("Its time, '{time}', cannot be read. Add the time under `handed_in` in course.yml.")
        doubt = message.format(time=hand_in.unread_time)
    elif hand_in.late and not hand_in.time:
        doubt = _("The LMS marks it late but gives no time. Add the time under `handed_in` in course.yml.")
    return Attempt(upload, upload, Arrival(hand_in.time, doubt, late=hand_in.late))


def with_chosen(attempts: Attempts, number: int | None) -> Attempts:
    """As `attempts` in course.yml says."""
    if number is None:
        return attempts
    if number <= len(attempts.numbered):
        return Attempts(attempts.numbered, number - 1)
    message = _("course.yml asks for attempt {number}, and only {count} are known. Correct `attempts`.")
    doubt = message.format(number=number, count=len(attempts.numbered))
    return attempts.with_counted(replace(attempts.counted, doubt=doubt))
