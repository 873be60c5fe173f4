"""Putting together the files that belong to one attempt."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from autograder.collect.sources import Layout, submissions_in
from autograder.collect.submissions import Submission
from autograder.errors import UserError

T = TypeVar("T", datetime, datetime | None)


def collect(
    sources: Iterable[Path], layouts: Sequence[Layout] = (), chosen: Mapping[str, int] | None = None
) -> list[Submission]:
    """Where no layout fits, each file or subfolder is one submission, named by the student's id."""
    plain: dict[str, Submission] = {}
    found: dict[str, dict[datetime | None, Submission]] = {}
    for part in (part for source in sources for part in submissions_in(source, layouts)):
        if part.hand_in:
            # Parts with one id and time are one attempt.
            attempts = found.setdefault(part.id, {})
            attempts.setdefault(part.hand_in.time, replace(part, entries=[])).entries += part.entries
        else:
            plain.setdefault(part.id, replace(part, entries=[])).entries += part.entries
    submissions = dict(plain)
    for identifier, attempts in found.items():
        time, several = counting_attempt(identifier, attempts, chosen or {})
        if hand_in := attempts[time].hand_in:
            hand_in.attempts = several
        submissions[identifier] = (
            replace(plain[identifier], displaced=attempts[time]) if identifier in plain else attempts[time]
        )
    return [submissions[identifier] for identifier in sorted(submissions)]


def counting_attempt(identifier: str, times: Iterable[T], chosen: Mapping[str, int]) -> tuple[T, list[datetime | None]]:
    """The last time, unless another's number is `chosen`; and all the times in order, if there are several."""
    ordered = sorted(times, key=lambda time: time.timestamp() if time else float("inf"))
    if (number := chosen.get(identifier, len(ordered))) > len(ordered):
        raise UserError(f"course.yml asks for attempt {number} of {identifier}, which has only {len(ordered)} here.")
    return ordered[number - 1], list(ordered) if len(ordered) > 1 else []
