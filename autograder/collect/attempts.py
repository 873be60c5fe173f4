"""Putting together the files that belong to one attempt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from autograder.collect.sources import Layout, submissions_in
from autograder.collect.submissions import Submission


def collect(sources: Iterable[Path], layouts: Sequence[Layout] = ()) -> list[Submission]:
    """One for each attempt, by id. Under one id, the LMS's come first, oldest first, and plain files last."""
    attempts: dict[tuple[str, bool, float], Submission] = {}
    for source in sources:
        parts = submissions_in(source, layouts)
        is_alone = len({part.id for part in parts}) == 1
        for part in parts:
            time = part.hand_in and part.hand_in.time
            key = part.id, part.hand_in is None, time.timestamp() if time else float("inf")
            attempts[key] = _joined(attempts[key], part) if key in attempts else replace(part, is_alone=is_alone)
    return [attempts[key] for key in sorted(attempts)]


def _joined(attempt: Submission, part: Submission) -> Submission:
    hand_in = attempt.hand_in
    if hand_in and part.hand_in:
        newest = {
            name: max(filter(None, [getattr(hand_in, name), getattr(part.hand_in, name)]), default=None)
            for name in ("sequence", "file_date")
        }
        hand_in = hand_in.model_copy(update=newest)
    return replace(attempt, entries=[*attempt.entries, *part.entries], hand_in=hand_in)
