"""Brightspace: the submissions zip, the grades export and feedback files."""

import re
from datetime import datetime

from autograder.collect.people import Person
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.lms.sheets import Sheet, write_csv
from autograder.lms.upload import Upload, picked
from autograder.times import read_time

_NAME = re.compile(
    r"(?P<folder>(?P<user>\d+)-\d+ - (?:(?P<username>\S+) - )?(?P<name>.+?) - (?P<day>[^-]*?\b\d{4}),? "
    r"(?P<hour>\d\d?)[_:]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?\s?[Mm]\.?)?)(?: - (?P<file>.+))?"
)
_END = "End-of-Line Indicator"
_ITEM = r"((.+) Points Grade)(?: <(?:[^:>]*: ?([\d.,]+))?.*>)?"


def layout(tops: Tops) -> dict[str, Submission | None]:
    found: dict[str, Submission | None] = {}
    for top, entries in tops.items():
        if match := _NAME.fullmatch(top):
            # The number is in no export, so without a username the notebook has to say whose it is.
            keys = [f"brightspace-{match['user']}", *filter(None, [match["username"]])]
            owner = Person(id=match["user"], name=match["name"], keys=keys)
            feedback = f"{match['folder']}/report.html"
            hand_in = HandIn(system="brightspace", owners=[owner], time=_time(match), feedback_name=feedback)
            found[top] = Submission(keys[0], renamed(entries, match["file"]), hand_in)
    return found | {"index.html": None} if found else {}


def _time(name: re.Match[str]) -> datetime | None:
    try:
        return read_time(f"{name['day']} {name['hour']}:{name['minute']}{name['half'] or ''}")
    except ValueError:
        return None


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.columns(_END) and sheet.columns("OrgDefinedId", "Username"))


def fill(upload: Upload) -> bytes:
    sheet, items = upload.sheet, upload.sheet.matching(_ITEM)
    column = upload.choose({index: match[2] for index, match in items.items()})
    header = [items[column][1] if index == column else title for index, title in enumerate(sheet.header)]
    rows = [header, *upload.rows(column, items[column][3] or "")]
    return write_csv(picked(rows, [*sheet.columns("OrgDefinedId", "Username"), column, *sheet.columns(_END)]))
