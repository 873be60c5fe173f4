"""Applying what the instructor decided to the uploads that it was about."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from autograder.i18n import _
from autograder.ledger.attempts import Arrival, Attempt, Attempts
from autograder.ledger.facts import COURSE_FILE, Decision, DecisionKind, Policy, Upload


def course_file_entries(policy: Policy) -> dict[tuple[DecisionKind, str], str]:
    """Those that are about one upload: their values, by kind and submission."""
    entries: dict[tuple[DecisionKind, str], str] = {}
    for submission, time in policy.settings.handed_in.items():
        entries["time", submission] = time.isoformat()
    for submission, owners in policy.settings.owners.items():
        if not owners:
            entries["set aside", submission] = ""
    return entries


def is_same_entry(decision: Decision, value: str | None) -> bool:
    if decision.kind == "time" and decision.value and value:
        return datetime.fromisoformat(decision.value) == datetime.fromisoformat(value)
    return decision.value == value


class Decisions:
    """Those about one submission's uploads."""

    def __init__(self, decisions: Sequence[Decision], uploads: Sequence[Upload]) -> None:
        self._decisions, self._uploads = decisions, {upload.number: upload for upload in uploads}

    def times(self, kind: DecisionKind) -> dict[str, datetime]:
        """By the version that each is about."""
        return {
            self._uploads[each.upload].version: datetime.fromisoformat(each.value)
            for each in self._decisions
            if each.kind == kind and each.upload and each.value
        }

    @property
    def is_gone(self) -> bool:
        last = self._last("gone")
        return bool(last and last.value)

    def _last(self, kind: DecisionKind, author: str | None = None) -> Decision | None:
        """By that author, if one is named."""
        of_kind = (each for each in reversed(self._decisions) if each.kind == kind)
        return next((each for each in of_kind if author in (None, each.author)), None)

    def copy_time(self, attempt: Attempt) -> datetime | None:
        times = self.times("copy time")
        return next((time for version, time in times.items() if self._stands_for(attempt, version)), None)

    def _stands_for(self, attempt: Attempt, version: str) -> bool:
        """It is that version, or what the instructor gave in its place, which may turn up in a download later."""
        replacement = self._replacements().get(version)
        return attempt.original.version in (version, replacement and replacement.version)

    def with_replacements(self, attempts: Attempts) -> Attempts:
        """A replacement counts whenever the work that it replaced does, and is as late."""
        if not (given := self._replacements()):
            return attempts
        numbered = [replace(each, work=given.get(each.original.version, each.work)) for each in attempts.numbered]
        return replace(attempts, numbered=numbered)

    def _replacements(self) -> dict[str, Upload]:
        """By the version that each replaces."""
        return {
            self._uploads[each.upload].version: self._uploads[int(each.value)]
            for each in self._decisions
            if each.kind == "replace" and each.upload and each.value
        }

    def is_about(self, attempt: Attempt, kind: DecisionKind, value: str) -> bool:
        """An entry of course.yml is about the upload that counted when it was typed.

        `grade` records which that is before it adds any other. Until then, it is the one that counts now.
        """
        recorded = self._last(kind, COURSE_FILE)
        if not recorded or not is_same_entry(recorded, value):
            return True
        if not (upload := self._uploads.get(recorded.upload or 0)):
            return False
        # A source's own time names an upload, even one whose files failed to arrive at first.
        time, own_time = upload.hand_in.time, attempt.original.hand_in.time
        return time == own_time if time and own_time else self._stands_for(attempt, upload.version)

    def with_typed_time(self, attempts: Attempts, typed: datetime | None) -> Attempts:
        if typed is None:
            return attempts
        counted = attempts.counted
        if self.is_about(counted, "time", typed.isoformat()):
            timed = attempts.with_counted(replace(counted, arrival=Arrival(typed)))
            return timed if attempts.has_rivals else replace(timed, doubt=None)
        doubt = _("Other work came after you gave its time under `handed_in`. Delete that time, or change it.")
        is_known = counted.arrival.time and not counted.arrival.doubt
        arrival = replace(counted.arrival, doubt=doubt, other_time=typed if is_known else None)
        return attempts.with_counted(replace(counted, arrival=arrival))
