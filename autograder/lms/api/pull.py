"""An LMS's students and files, as the roster and the submissions that `grade` works on."""

import hashlib
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NoReturn

from autograder.collect.entries import MAX_FILE_BYTES, Entry, file_entry
from autograder.collect.people import Roster
from autograder.collect.submissions import HandIn, Submission
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.gradebook.store import Gradebook
from autograder.i18n import _
from autograder.lms.api.model import File, Participant, Remote
from autograder.lms.api.site import Refused
from autograder.lms.canvas.api import Canvas
from autograder.lms.moodle.api import Moodle
from autograder.reports.table import Row, as_csv

_SITE = r"(https?://(?:[\w.-]+|\[::1\])(?::\d+)?)"
_CANVAS = re.compile(_SITE + r"/courses/(\d+)/assignments/(\d+)\b", re.IGNORECASE)
_MOODLE = re.compile(_SITE + r"((?:/[\w~.-]+)*)/mod/assign/view\.php\?(?:[^#]*&)?id=(\d+)\b", re.IGNORECASE)


def connect(page: str) -> Remote:
    if match := _CANVAS.match(page.strip()):
        return Canvas(match[1].lower(), match[2], match[3])
    if match := _MOODLE.match(page.strip()):
        return Moodle(match[1].lower() + match[2], match[3])
    raise UserError(
        "Give the address of the assignment's page: https://SITE/courses/1/assignments/2 for Canvas, "
        "or https://SITE/mod/assign/view.php?id=3 for Moodle."
    )


def pulled_from(gradebook: Gradebook) -> str | None:
    return next((roster.name for roster in gradebook.ledger().rosters if roster.kind == "api"), None)


class Pull:
    """The class as the LMS has it now."""

    def __init__(self, remote: Remote) -> None:
        self._remote, self.students = remote, remote.students()
        people = [student.person for student in self.students]
        rows: list[Row] = [[person.id, person.name] for person in people]
        # Named after the page, which is how `push` finds its way back.
        self.roster = Roster(remote.page, as_csv([["ID", "Full name"], *rows]), people, "api")
        self.teams = _teams(self.students)
        # The submissions whose files did not arrive.
        self.failed: list[str] = []

    def remarks(self, has_list: bool) -> list[str]:
        """What the LMS kept back. `has_list` says that another roster may give the ids."""
        found = [f"{student.person.label}: {student.unread}" for student in self.students if student.unread]
        if not has_list and all("@" in key for student in self.students for key in student.person.keys[1:]):
            message = _(
                "The LMS shows no ID numbers, so one that is typed in a notebook, such as a partner's, matches nobody. "
                "Add with --roster a list of ids and emails, or ask the site's administrator to show them."
            )
            found.append(message)
        return found

    def fetch(self, chosen: Collection[str], folder: Path, advance: Callable[[], object]) -> list[Submission]:
        """Each team's last attempt, and all the attempts of those `chosen`. `folder` keeps the files for next time."""
        submissions = []
        for identifier, members in self.teams.items():
            times = sorted(members[0].attempts)
            for time in times if identifier in chosen else times[-1:]:
                entries = self._entries(identifier, members, time, folder)
                owners = [member.person for member in members if not member.pooled_as]
                hand_in = HandIn(system=self._remote.system, owners=owners, time=time, attempts=list(times))
                submissions.append(Submission(identifier, entries, hand_in))
            advance()
        return submissions

    def _entries(self, identifier: str, members: list[Participant], time: datetime, folder: Path) -> list[Entry]:
        files = members[0].attempts[time]
        try:
            # Without their due date, the work could be taken for late.
            if unread := next((member.unread for member in members if member.unread), None):
                raise Refused(unread)
            return [self._entry(file, time, folder) for file in files]
        except Refused as refusal:
            self.failed.append(identifier)
            # Grading the other files alone could give a wrong grade.
            return [Entry(PurePosixPath(file.name), 1, partial(_fail, str(refusal))) for file in files]

    def _entry(self, file: File, time: datetime, folder: Path) -> Entry:
        name = PurePosixPath(file.name)
        if file.size > MAX_FILE_BYTES:
            return Entry(name, file.size, partial(_fail, "too large to download"))
        # No name that a student chose becomes a path.
        path = folder / hashlib.sha256(repr((replace(file, url=""), time)).encode()).hexdigest()
        if not path.exists():
            content = self._remote.download(file) if file.url else b""
            # Both systems can answer with an error or a login page, and status 200.
            if len(content) != file.size:
                raise Refused(f"the LMS sent {len(content)} of {file.size} bytes; may the token download files?")
            write_whole(path, content)
        return file_entry(path, name)


def _teams(students: list[Participant]) -> dict[str, list[Participant]]:
    """Those who handed in work, by submission id. A group shares its files, and goes by its lowest user number."""
    by_files: dict[object, list[Participant]] = {}
    for student in sorted(students, key=lambda student: student.user):
        if student.attempts:
            time = max(student.attempts)
            files = frozenset(file.id for file in student.attempts[time])
            by_files.setdefault((time, files or student.user), []).append(student)
    return {members[0].pooled_as or members[0].person.keys[0]: members for members in by_files.values()}


def _fail(reason: str) -> NoReturn:
    raise OSError(reason)
