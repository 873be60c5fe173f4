"""Brightspace's download of submissions, whose names differ from site to site."""

import re

from autograder.collect.people import Person
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.times import read_timestamp

_NUMBERS = r"(?P<user>\d+)-\d+ - "
# In any language, a day with a four-digit year, and then an hour whose colon is dropped or replaced.
_DAY = r"(?:(?:[^\W\d_]+\.?,? )?\d\d?\b[^_-]{1,25}?\b\d{4}|\d{4}-\d\d?-\d\d?|\d\d?-\w+-\d{4})"
_TIME = rf"(?P<time>(?P<day>{_DAY}),? (?P<hour>\d\d?)(?:[_:.h]| h )?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?\s?[Mm]\.?)?)"
_BEFORE_TIME = rf"{_NUMBERS}(?:(?P<username>\S+) - )?(?P<name>.+?) ?- "
_NAMES = [
    # 20417-88123 - Ana Peña - Mar 9, 2027 852 AM - taller.ipynb
    re.compile(rf"(?P<folder>{_BEFORE_TIME}{_TIME})(?: ?- (?P<file>.+))?"),
    # A01234567_Ana_Peña_Mar 9, 2027 852 AM_taller.ipynb
    re.compile(rf"(?P<folder>(?:{_NUMBERS})?(?P<username>[A-Za-z]*\d+)_(?P<name>.+?)_{_TIME})(?:_(?P<file>.+))?"),
    # The first again, with a time in some other form. Short numbers there would be a term, as in 2027-1.
    re.compile(rf"(?P<folder>(?=\d{{3,}}-\d{{3}}){_BEFORE_TIME}(?P<time>(?:(?! - ).)*?\d.*?))(?: - (?P<file>.+))?"),
]


def layout(tops: Tops) -> dict[str, Submission | None]:
    found: dict[str, Submission | None] = {}
    for top, entries in tops.items():
        if match := next(filter(None, (name.fullmatch(top) for name in _NAMES)), None):
            parts = {name: text or "" for name, text in match.groupdict().items()}
            owner = _owner(parts)
            hand_in = HandIn(system="brightspace", owners=[owner], feedback_name=f"{parts['folder']}/report.html")
            try:
                hand_in.time = read_timestamp(_with_colon(parts))
            except ValueError:
                hand_in.unread_time = parts["time"]
            found[top] = Submission(owner.keys[0], renamed(entries, parts["file"]), hand_in)
    return found | {"index.html": None} if found else {}


def _owner(parts: dict[str, str]) -> Person:
    username, name = parts["username"], parts["name"].replace("_", " ")
    if not username and (first_word := re.fullmatch(r"([a-z][a-z._]*\d+) (.+)", name, re.IGNORECASE)):
        username, name = first_word.groups()
    if not parts["user"]:
        return Person(id=username, name=name, keys=[username])
    # The number is in no export, so without a username the notebook has to say whose it is.
    return Person(id=parts["user"], name=name, keys=[f"brightspace-{parts['user']}", *filter(None, [username])])


def _with_colon(parts: dict[str, str]) -> str:
    return "{day} {hour}:{minute}{half}".format(**parts) if "day" in parts else parts["time"]
