"""Pairing works with times, where the LMS gives its files in one download and their times in another.

Each worksheet goes with the download that was given with it or last before it, and each download likewise with a
worksheet. Either may be out of date, so a pairing is only a claim. A work that alone claims an earlier time came in
then. What is left must claim the latest time, and be the only one that does.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from autograder.i18n import _
from autograder.ledger.attempts import Arrival, Attempts
from autograder.ledger.facts import Policy, Upload
from autograder.ledger.rosters import Row

# A worksheet drops the seconds, and a zip rounds them.
CLOCK_SLACK = timedelta(minutes=2)


class ListedTimes:
    """What the worksheets say of one submission, from the rows of each of those who handed it in."""

    def __init__(self, members: Sequence[list[Row]], policy: Policy) -> None:
        self.by_batch: dict[int, datetime | None] = {}
        for row in (row for rows in members for row in rows):
            times = filter(None, [self.by_batch.get(row.batch), row.person.handed_in])
            self.by_batch[row.batch] = max(map(policy.zoned, times), default=None)
        newest = [rows[-1].person for rows in members if rows]
        self.shows_nothing = bool(newest) and not any(person.handed_in or person.reopened for person in newest)

    def given_with(self, upload: Upload) -> datetime | None:
        return self.by_batch.get(max((batch for batch in self.by_batch if batch <= upload.batch), default=0))


def with_listed_times(
    attempts: Attempts,
    uploads: list[Upload],
    listed: ListedTimes,
    dates: dict[str, datetime],
    remembered: dict[str, datetime],
) -> Attempts:
    """By version, `dates` has the earliest that each can have come in, and `remembered` the pairings of format 2."""
    by_version = {attempt.original.version: attempt for attempt in attempts.numbered}
    claims = _claims([each for each in uploads if each.version in by_version], listed, dates | remembered)
    for version, time in remembered.items():
        claims[time].add(version)
    if not claims:
        return attempts.with_counted(replace(attempts.counted, arrival=Arrival(doubt=_out_of_date())))
    *earlier, latest = sorted(claims)
    came_in: dict[str, datetime] = {}
    for time in earlier:
        if len(unplaced := claims[time] - came_in.keys()) == 1:
            came_in[unplaced.pop()] = time
    if newer := [version for version in by_version if dates.get(version, latest) > latest]:
        counted, doubt = max(newer, key=dates.__getitem__), None
        why = _("Its file in the zip is newer than the worksheet says. Grade it again with a new worksheet.")
        arrival = Arrival(latest, why, dates[counted] + CLOCK_SLACK)
    else:
        counted, doubt = _latest_work(claims[latest] - came_in.keys(), attempts.counted.original.version, claims)
        arrival, doubt = Arrival(latest), _out_of_date() if listed.shows_nothing else doubt
    numbered = [
        replace(attempt, arrival=Arrival(came_in.get(version), None if version in came_in else _out_of_date()))
        for version, attempt in by_version.items()
        if version != counted
    ]
    numbered.sort(key=lambda attempt: attempt.arrival.time or latest)
    return Attempts([*numbered, replace(by_version[counted], arrival=arrival)], len(numbered), doubt)


def _claims(uploads: list[Upload], listed: ListedTimes, not_before: dict[str, datetime]) -> dict[datetime, set[str]]:
    """For each listed time, the versions that were given with it."""
    pairs = [(listed.given_with(upload), upload) for upload in uploads]
    claims: dict[datetime, set[str]] = defaultdict(set)
    for batch, time in listed.by_batch.items():
        if time:
            claims[time] = set()
        pairs += [(time, upload) for upload in uploads if upload.batch <= batch][-1:]
    for time, upload in pairs:
        if time and time >= not_before.get(upload.version, time):
            claims[time].add(upload.version)
    return claims


def _latest_work(candidates: set[str], last_given: str, claims: dict[datetime, set[str]]) -> tuple[str, str | None]:
    """The version that came in at the latest time; or the one given last, and why that is in doubt."""
    has_no_time = not any(last_given in versions for versions in claims.values())
    if has_no_time or len(candidates) > 1:
        return last_given, _out_of_date()
    if candidates:
        return next(iter(candidates)), None
    return last_given, _(
        "It has a newer time, but the same work. Grade a new download, or give the time under `handed_in`."
    )


def _out_of_date() -> str:
    return _(
        "The download or the worksheet is out of date, or the work was withdrawn. Grade new ones, "
        "or settle it under `handed_in` or `owners`."
    )
