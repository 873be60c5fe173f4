"""An LMS's students and files, as the roster and the submissions that `grade` works on."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NoReturn

from autograder.collect.entries import MAX_FILE_BYTES, Entry, file_entry
from autograder.collect.people import Roster
from autograder.collect.submissions import HandIn, Submission, counting_attempts
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.lms.sheets import write_csv
from autograder.remote.canvas import Canvas
from autograder.remote.model import File, Remote, Student
from autograder.remote.moodle import Moodle
from autograder.remote.site import Refused

_SITE = r"(https?://(?:[\w.-]+|\[::1\])(?::\d+)?)"
_CANVAS = re.compile(_SITE + r"/courses/(\d+)/assignments/(\d+)\b", re.IGNORECASE)
_MOODLE = re.compile(_SITE + r"((?:/[\w~.-]+)*)/mod/assign/view\.php\?(?:[^#]*&)?id=(\d+)\b", re.IGNORECASE)


def connect(page: str) -> tuple[str, Remote]:
    """The assignment's page, less whatever else its address held, and the LMS behind it."""
    if match := _CANVAS.match(page.strip()):
        site, course, assignment = match[1].lower(), match[2], match[3]
        return f"{site}/courses/{course}/assignments/{assignment}", Canvas(site, course, assignment)
    if match := _MOODLE.match(page.strip()):
        site = match[1].lower() + match[2]
        return f"{site}/mod/assign/view.php?id={match[3]}", Moodle(site, match[3])
    raise UserError(
        "Give the address of the assignment's page: https://SITE/courses/1/assignments/2 for Canvas, "
        "or https://SITE/mod/assign/view.php?id=3 for Moodle."
    )


def roster(page: str, students: list[Student]) -> Roster:
    """It is named after the page, which is how `push` finds its way back."""
    people = [student.person for student in students]
    return Roster(page, write_csv([["ID", "Full name"], *([each.id, each.name] for each in people)]), people)


def pulled_from(rosters: list[Roster]) -> str | None:
    return next((each.name for each in rosters if "://" in each.name), None)


def teams(students: list[Student]) -> dict[str, list[Student]]:
    """Those who handed in work, by submission id. A group shares its files, and goes by its lowest user number."""
    by_files: dict[object, list[Student]] = {}
    for student in sorted(students, key=lambda student: student.user):
        if student.attempts:
            time = max(student.attempts)
            files = frozenset(file.id for file in student.attempts[time])
            by_files.setdefault((time, files or student.user), []).append(student)
    return {members[0].person.keys[0]: members for members in by_files.values()}


def fetch(
    remote: Remote, students: list[Student], chosen: dict[str, int], folder: Path
) -> Iterator[tuple[Submission, bool]]:
    """The attempt that counts for each submission, and whether its files arrived. `folder` keeps them for next time."""
    for identifier, members in teams(students).items():
        attempts, hand_in = members[0].attempts, HandIn(system=remote.system, owners=[each.person for each in members])
        parts = [Submission(identifier, [], hand_in.model_copy(update={"time": time})) for time in attempts]
        (submission,) = counting_attempts(parts, chosen)
        assert submission.hand_in and submission.hand_in.time
        time = submission.hand_in.time
        try:
            submission.entries = [_entry(remote, file, time, folder) for file in attempts[time]]
        except Refused as refusal:
            # Grading the other files alone could give a wrong grade.
            submission.entries = [Entry(PurePosixPath(f.name), 1, partial(_fail, str(refusal))) for f in attempts[time]]
            yield submission, False
        else:
            yield submission, True


def _entry(remote: Remote, file: File, time: datetime, folder: Path) -> Entry:
    name = PurePosixPath(file.name)
    if file.size > MAX_FILE_BYTES:
        return Entry(name, file.size, partial(_fail, "too large to download"))
    # No name that a student chose becomes a path.
    path = folder / hashlib.sha256(repr((replace(file, url=""), time)).encode()).hexdigest()
    if not path.exists():
        content = remote.download(file) if file.url else b""
        # Both systems can answer with an error or a login page, and status 200.
        if len(content) != file.size:
            raise Refused(f"the LMS sent {len(content)} bytes for a file of {file.size}; may the token download files?")
        write_whole(path, content)
    return file_entry(path, name)


def _fail(reason: str) -> NoReturn:
    raise OSError(reason)
