"""Each submission's credit: its owners and partners, with the time it came in and the deadline that applies."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from autograder.collect.people import Directory, Roster
from autograder.course import Assignment
from autograder.gradebook.credit import Credit
from autograder.gradebook.owners import Ownership
from autograder.gradebook.partners import share_with_partners
from autograder.gradebook.store import Gradebook
from autograder.i18n import _


class Matching(Ownership):
    def __init__(self, assignment: Assignment, gradebook: Gradebook, more_rosters: Iterable[Roster] = ()) -> None:
        self._gradebook = gradebook
        self._zoned, self._settings = assignment.course.settings.zoned, assignment.settings
        directory = Directory(roster.people for roster in gradebook.rosters())
        self._times_when_graded = {key: person.handed_in for key, person in directory.people.items()}
        for roster in more_rosters:
            directory.merge(roster.people)
        super().__init__(gradebook, directory, self._settings.owners)
        share_with_partners(self)
        self._has_times = any(person.handed_in for person in directory.people.values())
        typed = self._settings.extensions
        self._stray_extensions = [key for key in typed if not directory.find(key)]
        self._typed_extensions = {person.id: typed[key] for key in typed if (person := directory.find(key))}
        listed = {key: person.extension for key, person in directory.people.items() if person.extension}
        self._extensions = listed | self._typed_extensions
        students = defaultdict(list)
        for student, identifier in self.counting.items():
            students[identifier].append(student)
        self.credits = {identifier: self._credit(identifier, students[identifier]) for identifier in self.hand_ins}
        self._remark_on_doubts()

    def _credit(self, identifier: str, students: list[str]) -> Credit:
        names, owners = [self.directory.people[student].name for student in students], self.owners[identifier]
        copies = [key for key in self.naming[identifier] if self.digests[key] == self.digests[identifier]]
        others = [key for key in self.naming[identifier] if key not in copies and identifier not in self.by_hand]
        before = Credit.stored(self._gradebook, identifier) or Credit()
        # When both partners upload their notebook, it was handed in when the first did.
        first_copy = self._first_copy(identifier, copies, before)
        shares = identifier not in self._settings.handed_in
        credit = Credit(
            students=students,
            names=names if any(names) else [],
            handed_in=_earliest([self._time(identifier), first_copy[1] if first_copy and shares else None]),
            flagged_late=all(self.hand_ins[key].late for key in [identifier, *(copies if shares else ())]),
            outdated=any(self._times_when_graded.get(each.id) not in (None, each.handed_in) for each in owners),
            partners_work=next(iter(others), None),
            copies=copies,
            first_copy=first_copy,
            latest=before.latest,
        )
        self._compare_with_latest(identifier, credit)
        self._tie_typed_time(identifier, credit, before)
        if self._settings.due:
            usual = self._zoned(self._settings.due)
            granted = [self._extensions[person.id] for person in owners if person.id in self._extensions]
            credit.due = due = max([usual, *map(self._zoned, granted)])
            later = [each for each in students if self._zoned(self._extensions.get(each, due)) > due]
            early = [each for each in students if self._zoned(self._typed_extensions.get(each, usual)) < usual]
            credit.doubtful_extension = next(iter(later + early + self._stray_extensions), None)
        return credit

    def _first_copy(self, identifier: str, copies: list[str], before: Credit) -> tuple[str, datetime] | None:
        upload = self._upload(identifier)
        if earliest := _earliest(map(self._time, copies)):
            return upload, earliest
        return before.first_copy if before.first_copy and before.first_copy[0] == upload else None

    def _upload(self, identifier: str) -> str:
        """The digest of what the student handed in, whatever the instructor has put in its place."""
        return self.hand_ins[identifier].replaces or self.digests[identifier]

    def _time(self, identifier: str) -> datetime | None:
        time = self._settings.handed_in.get(identifier) or self._lms_time(identifier)
        return time and self._zoned(time)

    def _lms_time(self, identifier: str) -> datetime | None:
        """With no zone where the LMS gave none, so that correcting the course's changes no stored time."""
        hand_in, owners = self.hand_ins[identifier], self.owners[identifier]
        keys = {key for owner in hand_in.owners for key in owner.keys}
        # An owner named by hand may have an upload of their own, with another time.
        uploaders = [person for person in owners if keys.intersection(person.keys)] or owners
        listed = [person.handed_in for person in uploaders if person.handed_in and hand_in.system]
        return hand_in.time or max(listed, key=self._zoned, default=None)

    def _compare_with_latest(self, identifier: str, credit: Credit) -> None:
        """Files and times come in separate downloads, and in any order."""
        hand_in, time = self.hand_ins[identifier], self._lms_time(identifier)
        digest = self._upload(identifier)
        known, then = credit.latest or (None, None)
        is_newer = time and (not then or self._zoned(time) > self._zoned(then))
        # A time that came with the files is surely theirs, even if they failed to arrive before.
        if time and ((is_newer or time == then) if hand_in.time else (is_newer and digest != known)):
            credit.latest = digest, time
        elif identifier in self._settings.handed_in or identifier in self._settings.attempts:
            return
        elif not time:
            credit.mismatched = self._has_times and bool(hand_in.system) and hand_in.late is None
        elif digest != known:
            credit.mismatched = True
        elif is_newer:
            credit.same_file_later = True
        elif then and credit.handed_in == self._zoned(time):
            credit.handed_in = self._zoned(then)

    def _tie_typed_time(self, identifier: str, credit: Credit, before: Credit) -> None:
        """A time in course.yml is for the work that was there when it was typed, not for whatever comes later."""
        if not (typed := self._settings.handed_in.get(identifier)):
            return
        upload = self._upload(identifier)
        is_news = before.latest and credit.latest and before.latest[0] != credit.latest[0]
        meant, then = before.typed_time or ("" if is_news else upload, typed)
        if then != typed:
            meant = upload
        elif is_news and meant != upload:
            # For good, so that an old download does not bring superseded work back unnoticed.
            meant = ""
        credit.typed_time, credit.timed_other_work = (meant, typed), meant != upload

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
        untimed = [
            key
            for key, credit in self.credits.items()
            if credit.students and not (credit.handed_in or credit.mismatched) and self.hand_ins[key].late is None
        ]
        if self._settings.due and untimed:
            message = _("Counted as on time, since no time is known ({count}): {all}.")
            self.remark("times", message, count=len(untimed), all=", ".join(untimed[:10]) + "…" * (len(untimed) > 10))


def _earliest(times: Iterable[datetime | None]) -> datetime | None:
    return min(filter(None, times), key=datetime.timestamp, default=None)
