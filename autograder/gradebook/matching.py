"""Each submission's credit: its owners and partners, with the time it came in and the deadline that applies."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel

from autograder.collect.people import Directory, Roster
from autograder.course import Assignment
from autograder.gradebook.owners import Ownership
from autograder.gradebook.owners import Topic as Topic
from autograder.gradebook.partners import share_with_partners
from autograder.gradebook.store import Gradebook
from autograder.i18n import _


class Credit(BaseModel):
    """For whom a submission counts, and against which deadline."""

    students: list[str] = []
    names: list[str] = []
    handed_in: datetime | None = None
    due: datetime | None = None
    flagged_late: bool = False
    # A newer roster gives another time than the one that came with the work.
    outdated: bool = False
    # A named partner's later extension, or one that names nobody, may be meant for this work.
    doubtful_extension: str | None = None


class Matching(Ownership):
    def __init__(self, assignment: Assignment, gradebook: Gradebook, more_rosters: Iterable[Roster] = ()) -> None:
        self._zoned, self._settings = assignment.course.settings.zoned, assignment.settings
        directory = Directory(roster.people for roster in gradebook.rosters())
        self._times_when_graded = {key: person.handed_in for key, person in directory.people.items()}
        for roster in more_rosters:
            directory.merge(roster.people)
        super().__init__(gradebook, directory, self._settings.owners)
        share_with_partners(self)
        self._extensions = {key: person.extension for key, person in directory.people.items() if person.extension}
        self._stray_extensions: list[str] = []
        for key, time in self._settings.extensions.items():
            if person := directory.find(key):
                self._extensions[person.id] = time
            else:
                self._stray_extensions.append(key)
        students = defaultdict(list)
        for student, identifier in self.counting.items():
            students[identifier].append(student)
        self.credits = {identifier: self._credit(identifier, students[identifier]) for identifier in self.hand_ins}
        self._remark_on_doubts()

    def _credit(self, identifier: str, students: list[str]) -> Credit:
        hand_in, owners, zoned = self.hand_ins[identifier], self.owners[identifier], self._zoned
        names = [self.directory.people[student].name for student in students]
        listed = [zoned(person.handed_in) for person in owners if person.handed_in and hand_in.system]
        time = self._settings.handed_in.get(identifier) or hand_in.time or max(listed, default=None)
        credit = Credit(students=students, names=names if any(names) else [], flagged_late=bool(hand_in.late))
        credit.handed_in = time and zoned(time)
        credit.outdated = any(self._times_when_graded.get(each.id) not in (None, each.handed_in) for each in owners)
        if self._settings.due:
            granted = [self._extensions[person.id] for person in owners if person.id in self._extensions]
            credit.due = due = max(map(zoned, [self._settings.due, *granted]))
            later = [each for each in students if zoned(self._extensions.get(each, due)) > due]
            credit.doubtful_extension = next(iter(later + self._stray_extensions), None)
        return credit

    def _remark_on_doubts(self) -> None:
        settled = {*self._settings.owners, *self._settings.attempts, *self._settings.handed_in}
        self.remark_on_unknown([*self._stray_extensions, *sorted(settled - self.hand_ins.keys())])
        for identifier, hand_in in self.hand_ins.items():
            if hand_in.attempts:
                times = [f"{self._zoned(time):%Y-%m-%d %H:%M}" if time else "?" for time in hand_in.attempts]
                number = hand_in.attempts.index(hand_in.time) + 1
                message = _("{submission} has several attempts ({all}); number {number} counts.")
                self.remark("attempts", message, submission=identifier, all=", ".join(times), number=number)
            if any(person.draft for person in self.owners[identifier]):
                self.remark("attempts", _("{submission} was left as a draft, and counts."), submission=identifier)
        untimed = [key for key, each in self.hand_ins.items() if each.late is None and not self.credits[key].handed_in]
        if self._settings.due and untimed:
            message = _("Counted as on time, since no time is known ({count}): {all}.")
            self.remark("times", message, count=len(untimed), all=", ".join(untimed[:10]) + "…" * (len(untimed) > 10))
