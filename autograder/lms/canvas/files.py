"""Canvas: the submissions zip, the gradebook and re-uploaded feedback."""

import re

from autograder.collect.people import Person, fold
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.lms import columns
from autograder.lms.sheets import Sheet, write_csv
from autograder.lms.upload import Upload, picked

_NAME = re.compile(
    r"(?P<prefix>(?P<name>[\w-]*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*)_(?P<attachment>[1-9]\d\d+)_)(?P<file>.+)"
)
_TEXT_ENTRY = re.compile(r"(?P<name>[\w-]*?)(?P<late>_LATE|_late)?_(?P<user>\d+)_(?P<file>(text|link)\.html)")


def layout(tops: Tops) -> dict[str, Submission]:
    found, attachments = {}, []
    for top, entries in tops.items():
        match = _NAME.fullmatch(top) or _TEXT_ENTRY.fullmatch(top)
        if match and len(entries[0].path.parts) == 1:
            parts = match.groupdict()
            owner = Person(id=parts["user"], name=parts["name"], keys=[f"canvas-{parts['user']}"])
            feedback = parts["prefix"] + "report.html" if "prefix" in parts else ""
            hand_in = HandIn(system="canvas", owners=[owner], late=bool(parts["late"]), feedback_name=feedback)
            found[top] = Submission(owner.keys[0], renamed(entries, parts["file"]), hand_in)
            attachments.append(parts.get("attachment", top))
    # Numbers that repeat are a year or a course's code, in names that people made up.
    return found if 2 * len(set(attachments)) > len(attachments) else {}


def recognises(sheet: Sheet) -> bool:
    return bool(sheet.columns("ID") and sheet.columns("Section") and sheet.matching(r"SIS Login ID|.+ \(\d+\)"))


def people(sheet: Sheet) -> dict[int, Person]:
    found = columns.people(sheet, own=("canvas", sheet.columns("ID")[0]))
    invented = ("studenttest", "teststudent", "pruebaestudiantede", "estudiantedeprueba")
    return {line: person for line, person in found.items() if fold(person.name) not in invented}


def fill(upload: Upload) -> bytes:
    sheet = upload.sheet
    column = upload.choose({index: match[1] for index, match in sheet.matching(r"(.+) \(\d+\)").items()})
    possible = [row for row in sheet.rows.values() if fold(row[0]) == "pointspossible"]
    rows = [sheet.header, *possible, *upload.rows(column, possible[0][column] if possible else "")]
    return write_csv(picked(rows, [*range(sheet.columns("Section")[0] + 1), column]))
