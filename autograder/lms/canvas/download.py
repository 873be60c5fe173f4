"""Canvas's Download Submissions."""

import re

from autograder.collect.people import Person
from autograder.collect.sources import Tops, renamed
from autograder.collect.submissions import HandIn, Submission
from autograder.lms.canvas import feedback_zip

_STUDENT = r"(?P<name>[\w-]*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*)_"
_UPLOAD = re.compile(rf"(?P<prefix>{_STUDENT}(?P<attachment>[1-9]\d\d+)_)(?P<file>.+)")
_TEXT_ENTRY = re.compile(rf"{_STUDENT}(?P<file>(text|link)\.html)")


def layout(tops: Tops) -> dict[str, Submission]:
    names = {
        top: match.groupdict()
        for top, entries in tops.items()
        if len(entries[0].path.parts) == 1 and (match := _UPLOAD.fullmatch(top) or _TEXT_ENTRY.fullmatch(top))
    }
    # Numbers that repeat are a year or a course's code, in names that people made up.
    if 2 * len({parts.get("attachment", top) for top, parts in names.items()}) <= len(names):
        return {}
    uploads: dict[str, dict[str, str]] = {}
    for parts in (parts for parts in names.values() if "prefix" in parts):
        uploads.setdefault(parts["user"], {})[parts["prefix"]] = parts["file"]
    found = {}
    for top, parts in names.items():
        owner = Person(id=parts["user"], name=parts["name"], keys=[f"canvas-{parts['user']}"])
        hand_in = HandIn(
            system="canvas",
            owners=[owner],
            late=bool(parts["late"]),
            # Each upload is a new row of Canvas's table of attachments, even a file that was handed in before.
            sequence=int(parts["attachment"]) if "attachment" in parts else None,
            feedback_name=feedback_zip.name_for(uploads.get(parts["user"], {})),
        )
        found[top] = Submission(owner.keys[0], renamed(tops[top], parts["file"]), hand_in)
    return found
