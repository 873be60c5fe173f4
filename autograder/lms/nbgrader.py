"""nbgrader's `submitted/STUDENT/ASSIGNMENT/` tree."""

from datetime import UTC, tzinfo

from autograder.collect.entries import Entry
from autograder.collect.people import fold
from autograder.collect.sources import Tops
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable
from autograder.errors import UserError
from autograder.files import decode
from autograder.times import read_timestamp


def layout(assignment: str, course_zone: tzinfo | None, tops: Tops) -> dict[str, Submission | None]:
    inside = {top: [entry for entry in entries if len(entry.path.parts) > 2] for top, entries in tops.items()}
    stamped = {entry.path.parts[:2] for entries in inside.values() for entry in entries if _is_stamp(entry)}
    # One student's stray timestamp.txt does not make a tree.
    if 2 * len({student for student, _folder in stamped}) <= sum(map(bool, inside.values())):
        return {}
    folders = {folder for _student, folder in stamped}
    wanted = {folder for folder in folders if fold(folder) == fold(assignment)} or folders
    if len(wanted) > 1:
        raise UserError(f"This nbgrader tree has no folder '{assignment}', only: {', '.join(sorted(folders))}.")
    found: dict[str, Submission | None] = {}
    for student in (top for top, entries in tops.items() if len(entries[0].path.parts) > 1):
        files = [entry for entry in inside[student] if entry.path.parts[1] in wanted]
        hand_in = HandIn.named(student)
        for stamp in filter(_is_stamp, files):
            _set_time(hand_in, stamp, course_zone)
        found[student] = Submission(student, [e for e in files if not _is_stamp(e)], hand_in) if files else None
    return found


def _is_stamp(entry: Entry) -> bool:
    return entry.path.parts[2:] == ("timestamp.txt",)


def _set_time(hand_in: HandIn, stamp: Entry, course_zone: tzinfo | None) -> None:
    try:
        text = decode(stamp.read(100)).strip()
    except Unreadable:
        text = stamp.path.name
    try:
        time = read_timestamp(text, course_zone)
    except ValueError:
        # An empty file gives no time, as a missing one does.
        hand_in.unread_time = text
    else:
        # As nbgrader reads it: UTC unless it says otherwise.
        hand_in.time = time.replace(tzinfo=time.tzinfo or UTC)
