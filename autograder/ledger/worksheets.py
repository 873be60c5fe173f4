"""Pairing works with times, where the LMS gives its files in one download and their times in another.

Each worksheet goes with the download that was given with it or last before it, and each download likewise with a
worksheet. Either may be out of date, so a pairing is only a claim. A work that alone claims an earlier time came in
then. What is left must claim the latest time, and be the only one that does.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from autograder.i18n import _
from autograder.ledger.attempts import Arrival, Attempts
from autograder.ledger.facts import Policy, Upload
from autograder.ledger.rosters import Row

# A worksheet drops the seconds, and a zip rounds them.
CLOCK_SLACK = timedelta(minutes=2)
_SAVING_TO_SUBMITTING = timedelta(minutes=30)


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
        claims[time] = list(dict.fromkeys([version, *claims[time]]))
    unknown = Arrival(doubt=_out_of_date())
    if not claims:
        return attempts.with_counted(replace(attempts.counted, arrival=unknown))
    *earlier, latest = sorted(claims)
    came_in: dict[str, datetime] = {}
    for time in earlier:
        if len(unplaced := set(claims[time]) - came_in.keys()) == 1:
            came_in[unplaced.pop()] = time
    # Those with no earlier time stay in the order in which they were first given.
    order = sorted(by_version, key=lambda version: came_in.get(version, latest))
    candidates = [version for version in claims[latest] if version not in came_in]
    choice = _latest_work(order, candidates, attempts.counted.original.version, claims, dates)
    arrivals = {version: Arrival(time) for version, time in came_in.items()}
    arrivals |= {version: Arrival(latest) for version in candidates[:1]} | {choice.version: choice.arrival}
    numbered = [replace(by_version[version], arrival=arrivals.get(version, unknown)) for version in order]
    doubt = choice.doubt or (_out_of_date() if listed.shows_nothing else None)
    return Attempts(numbered, order.index(choice.version), doubt, choice.has_rivals)


class _Choice(NamedTuple):
    version: str
    arrival: Arrival
    doubt: str | None = None
    has_rivals: bool = False


def _latest_work(
    order: list[str],
    candidates: list[str],
    last_given: str,
    claims: dict[datetime, list[str]],
    dates: dict[str, datetime],
) -> _Choice:
    """`candidates` are the versions that claim the latest time and no earlier one."""
    latest = max(claims)
    if newer := [version for version in order if dates.get(version, latest) > latest]:
        version = max(newer, key=dates.__getitem__)
        why = _("Its file in the zip is newer than the worksheet says. Grade it again with a new worksheet.")
        return _Choice(version, Arrival(latest, why, dates[version] + CLOCK_SLACK))
    is_older = last_given in dates and latest - dates[last_given] > _SAVING_TO_SUBMITTING
    if not is_older and not any(last_given in versions for versions in claims.values()):
        return _Choice(last_given, Arrival(doubt=_out_of_date()), _out_of_date())
    if not candidates:
        why = _("It has a newer time, but the same work. Grade a new download, or give the time under `handed_in`.")
        return _Choice(last_given, Arrival(latest), why)
    saved_then = [each for each in candidates if each in dates and latest - dates[each] < _SAVING_TO_SUBMITTING]
    if len(saved_then) == 1:
        return _Choice(saved_then[0], Arrival(latest))
    # Giving the first again, after its rival, says that the rival was the mistake.
    if len(candidates) == 1 or last_given == candidates[0]:
        return _Choice(candidates[0], Arrival(latest))
    version = last_given if last_given in candidates else candidates[-1]
    why = _(
        "The download or the worksheet is out of date: attempts {numbers} came with the same time, and number {last} "
        "was given last. Grade new ones, take the mistake back with `undo`, or choose one under `attempts`."
    )
    numbers = ", ".join(str(order.index(each) + 1) for each in order if each in candidates)
    why = why.format(numbers=numbers, last=order.index(version) + 1)
    return _Choice(version, Arrival(doubt=_out_of_date()), why, has_rivals=True)


def _claims(uploads: list[Upload], listed: ListedTimes, not_before: dict[str, datetime]) -> dict[datetime, list[str]]:
    """For each listed time, the versions that were given with it, in that order."""
    pairs = [(upload.batch, listed.given_with(upload), upload) for upload in uploads]
    claims: dict[datetime, list[str]] = defaultdict(list)
    for batch, time in listed.by_batch.items():
        if time:
            claims[time] = []
        pairs += [(batch, time, upload) for upload in uploads if upload.batch <= batch][-1:]
    for _batch, time, upload in sorted(pairs, key=lambda pair: pair[0]):
        if time and time >= not_before.get(upload.version, time) and upload.version not in claims[time]:
            claims[time].append(upload.version)
    return claims


def _out_of_date() -> str:
    return _(
        "The download or the worksheet is out of date, or the work was withdrawn. Grade new ones, "
        "or settle it under `handed_in` or `owners`."
    )
