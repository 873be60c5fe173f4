"""Blackboard's Assignment File Download."""

import re
from contextlib import suppress
from datetime import datetime

from autograder.collect.people import Person
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable
from autograder.files import decode

_NAME = re.compile(r"((.+?)_[^\W\d_]+_(\d{4}(?:-\d\d){5}))(?:\.txt|_(.+))")


def layout(tops: Tops) -> dict[str, Submission]:
    found = {}
    for top, entries in tops.items():
        if match := _NAME.fullmatch(top):
            attempt, title_and_user, stamp, file = match.groups()
            owner = _owner(tops, attempt, title_and_user)
            hand_in = HandIn(system="blackboard", owners=[owner])
            try:
                hand_in.time = datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
            except ValueError:
                hand_in.unread_time = stamp
            found[top] = Submission(owner.id, renamed(entries, file) if file else [], hand_in)
    return found


def _owner(tops: Tops, attempt: str, title_and_user: str) -> Person:
    # Titles and usernames may both hold `_`, so the receipt's first line says where one ends.
    for receipt in tops.get(f"{attempt}.txt", ()):
        with suppress(Unreadable):
            line = re.match(r"[^:\n]*: *(.*?) *\(([^()\n]+)\)\s*\n", decode(receipt.read(2000)))
            if line and title_and_user.endswith(f"_{line[2]}"):
                return Person(id=line[2], name=line[1], keys=[line[2]])
    # For group work this is the group's name.
    user = title_and_user.rpartition("_")[2]
    return Person(id=user, name=user, keys=[user])
