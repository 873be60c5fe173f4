"""Blackboard Learn: the assignment file download and the Grade Center's offline file."""

import re
from contextlib import suppress
from datetime import datetime

from autograder.collect.people import Person
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable
from autograder.files import decode
from autograder.lms.sheets import Sheet, write_csv
from autograder.lms.upload import Upload, picked

_NAME = re.compile(r"((.+?)_[^\W\d_]+_(\d{4}(?:-\d\d){5}))(?:\.txt|_(.+))")
_ITEM = r"(.+?) ?\[[^\]\d]*([\d.,]*)[^\]]*\] ?\|\d+"


def layout(tops: Tops) -> dict[str, Submission]:
    found = {}
    for top, entries in tops.items():
        if match := _NAME.fullmatch(top):
            attempt, title_and_user, stamp, file = match.groups()
            with suppress(ValueError):
                owner, time = _owner(tops, attempt, title_and_user), datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
                hand_in = HandIn(system="blackboard", owners=[owner], time=time)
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


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.matching(_ITEM) and sheet.columns("Username", "Nombre de usuario"))


def fill(upload: Upload) -> bytes:
    sheet, items = upload.sheet, upload.sheet.matching(_ITEM)
    column = upload.choose({index: match[1] for index, match in items.items()})
    marks = {cell[-3] for row in sheet.rows.values() for i in items if re.fullmatch(r"\d+[.,]\d\d", cell := row[i])}
    comma = "," in marks if marks else "puntos totales" in sheet.header[column].lower()
    # It writes 1,000 for a thousand, and never ends decimals with a zero.
    maximum = re.sub(rf"[{'.' if comma else ','}](?=\d{{3}})|[.,](?=\d\d0$)", "", items[column][2])
    # Only the download of a single column has these, and it is uploaded with all of them.
    feedback = sheet.column("Feedback to Learner", "Comentarios para el alumno") if len(items) == 1 else None
    style = sheet.column("Feedback Format", "Formato de comentarios")
    rows = upload.rows(column, maximum, comma, comments=None if style is None else feedback)
    if feedback is not None and style is not None:
        for row in rows:
            row[style] = row[style] or "SMART_TEXT"
    kept = [*range(min(items)), *range(column, column + 1 if feedback is None else len(sheet.header))]
    return write_csv(picked([sheet.header, *rows], kept), quote_all=True)
