"""Which submission counts for which student, and what is left for the instructor to settle."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from enum import IntEnum
from typing import Literal

from pydantic import BaseModel

from autograder.collect.people import Directory, Person, Roster, alike, fold
from autograder.collect.submissions import HandIn
from autograder.course import Assignment
from autograder.gradebook.store import Gradebook
from autograder.i18n import _

Topic = Literal["conflicts", "unmatched", "attempts", "times"]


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


class _Proof(IntEnum):
    """Why a submission may be a student's own, strongest first."""

    BY_HAND = 0
    BY_SOURCE = 1
    TYPED = 2


class Matching:
    def __init__(self, assignment: Assignment, gradebook: Gradebook, more_rosters: Iterable[Roster] = ()) -> None:
        self._course, self._settings = assignment.course.settings, assignment.settings
        self.hand_ins, self._digests = gradebook.hand_ins(), gradebook.digests()
        self.directory = Directory(roster.people for roster in gradebook.rosters())
        self._times_when_graded = {key: person.handed_in for key, person in self.directory.people.items()}
        for roster in more_rosters:
            self.directory.merge(roster.people)
        # The submission that counts for each student, and the students for whom that is in dispute.
        self.counting: dict[str, str] = {}
        self.disputed: set[str] = set()
        self.remarks: dict[Topic, list[str]] = defaultdict(list)
        self._has_roster = bool(self.directory.people)
        self._groups: dict[str, list[Person]] = defaultdict(list)
        for person in self.directory.people.values():
            for group in {fold(person.group), fold(person.team)} - {""}:
                self._groups[group].append(person)
        if not self._has_roster:
            for owner in (owner for hand_in in self.hand_ins.values() for owner in hand_in.owners):
                self.directory.add(owner.model_copy(update={"keys": [owner.id, *owner.keys]}))
        self._owners: dict[str, list[Person]] = {}
        self._match_owners()
        self._match_partners()
        self.credits = self._credits()

    @property
    def absent(self) -> list[Person]:
        people = self.directory.people.values() if self._has_roster else ()
        return [person for person in people if person.id not in self.counting and person.id not in self.disputed]

    def _remark(self, topic: Topic, message: str, **values: object) -> None:
        self.remarks[topic].append(message.format(**values))

    def _person(self, key: str) -> Person | None:
        """With no roster, any id is a student's."""
        if (found := self.directory.find(key)) or self._has_roster or len(key.split()) != 1:
            return found
        return self.directory.add(Person(id=key, keys=[key]))

    def _match_owners(self) -> None:
        claims: dict[str, dict[str, _Proof]] = defaultdict(dict)
        for identifier, hand_in in self.hand_ins.items():
            proof, self._owners[identifier] = self._find_owners(identifier, hand_in)
            for person in self._owners[identifier]:
                claims[person.id][identifier] = proof
        for student, proofs in claims.items():
            best = [identifier for identifier, proof in proofs.items() if proof == min(proofs.values())]
            times = {identifier: time.timestamp() for identifier in best if (time := self.hand_ins[identifier].time)}
            if len(times) == len(best) and proofs[best[0]] == _Proof.BY_SOURCE:
                best = [identifier for identifier in best if times[identifier] == max(times.values())]
            if self._award(student, best) and len(proofs) > 1:
                message = _("{student} has several submissions ({all}); {submission} counts.")
                label = self.directory.people[student].label
                self._remark("attempts", message, student=label, all=", ".join(proofs), submission=best[0])

    def _find_owners(self, identifier: str, hand_in: HandIn) -> tuple[_Proof, list[Person]]:
        if (typed := self._settings.owners.get(identifier)) is not None:
            return _Proof.BY_HAND, self._known({key: self._person(key) for key in typed})
        given = hand_in.owners[0] if hand_in.owners else Person(id="")
        if members := self._groups.get(fold(given.name)):
            return _Proof.BY_SOURCE, members
        owners = {owner.label: self.directory.find(*owner.keys) for owner in hand_in.owners}
        if any(owners.values()):
            return _Proof.BY_SOURCE, self._known(owners)
        # The roster lacks the LMS's number, so an id from the notebook stands in, if the LMS's name agrees with it.
        for key in [given.id, hand_in.student_id, hand_in.partner_id] if given.name else [hand_in.student_id]:
            person = self._person(key)
            agrees = person and (
                alike(given.name, person.name) if given.name and person.name else key == hand_in.student_id
            )
            if person and agrees and not person.keys_in(hand_in.system):
                return _Proof.TYPED, [person]
        message = _("{submission} matches no student (name: '{name}', id typed in it: '{typed}').")
        self._remark("unmatched", message, submission=identifier, name=given.name, typed=hand_in.student_id)
        return _Proof.TYPED, []

    def _known(self, found: dict[str, Person | None]) -> list[Person]:
        for key in (key for key, person in found.items() if not person):
            self._unknown(key)
        return list(filter(None, found.values()))

    def _unknown(self, key: str) -> None:
        self._remark("unmatched", _("'{id}' is named, but is no known student or submission."), id=key)

    def _award(self, student: str, submissions: list[str]) -> bool:
        if len({self._digests[identifier] for identifier in submissions}) == 1:
            self.counting[student] = submissions[0]
            return True
        self.disputed.add(student)
        message = _("{student} has no grade until you say which of these is theirs: {all}.")
        self._remark("conflicts", message, student=self.directory.people[student].label, all=", ".join(submissions))
        return False

    def _match_partners(self) -> None:
        own, named = dict(self.counting), defaultdict(list)
        if not self._has_roster:
            # Partners know each other by the ids they type, not by a file's name or the LMS's number.
            for student, identifier in own.items():
                if (typed := self.hand_ins[identifier].student_id) and not self.directory.find(typed):
                    self.directory.add(self.directory.people[student].model_copy(update={"keys": [typed]}))
        for identifier in sorted(set(own.values()) - self._settings.owners.keys()):
            for partner in self._partners(identifier):
                if partner.id not in own and partner.id not in self.disputed:
                    named[partner.id].append(identifier)
                elif partner.id in own and self._digests[own[partner.id]] != self._digests[identifier]:
                    message = _("{submission} is said to be {student}'s too, who handed in other work and keeps it.")
                    self._remark("conflicts", message, submission=identifier, student=partner.label)
        unmatched = {
            identifier: hand_in.owners[0].name
            for identifier, hand_in in self.hand_ins.items()
            if hand_in.owners and not self._owners[identifier] and identifier not in self._settings.owners
        }
        for student, submissions in named.items():
            # Unmatched work under this student's name may be their own, which being named must not replace.
            name = self.directory.people[student].name
            self._award(student, submissions + [key for key, given in unmatched.items() if name and alike(name, given)])

    def _partners(self, identifier: str) -> list[Person]:
        hand_in, owners = self.hand_ins[identifier], self._owners[identifier]
        mine = {person.id for person in owners}
        partners = {mate.id: mate for owner in owners for mate in self._groups.get(fold(owner.team), ())}
        first, second = self.directory.find(hand_in.student_id), self._person(hand_in.partner_id)
        if hand_in.partner_id and not second:
            message = _("{submission} names the partner '{id}', whom no roster has.")
            self._remark("conflicts", message, submission=identifier, id=hand_in.partner_id)
        if first and first.id not in mine and not (second and second.id in mine):
            message = _("{submission} has the id of {student} in it, and counts only for whoever handed it in.")
            self._remark("conflicts", message, submission=identifier, student=first.label)
        else:
            partners |= {person.id: person for person in (first, second) if person}
        return [person for person in partners.values() if person.id not in mine]

    def _credits(self) -> dict[str, Credit]:
        settings, zoned = self._settings, self._course.zoned
        extensions = {person.id: person.extension for person in self.directory.people.values() if person.extension}
        stray = [key for key in settings.extensions if not self.directory.find(key)]
        extensions |= {
            found.id: time for key, time in settings.extensions.items() if (found := self.directory.find(key))
        }
        for key in [
            *stray,
            *sorted({*settings.owners, *settings.attempts, *settings.handed_in} - self.hand_ins.keys()),
        ]:
            self._unknown(key)
        credits = {identifier: Credit() for identifier in self.hand_ins}
        for student, identifier in self.counting.items():
            credits[identifier].students.append(student)
        for identifier, credit in credits.items():
            hand_in, owners = self.hand_ins[identifier], self._owners[identifier]
            names = [self.directory.people[student].name for student in credit.students]
            credit.names = names if any(names) else []
            listed = [person.handed_in for person in owners if person.handed_in and hand_in.system]
            time = settings.handed_in.get(identifier) or hand_in.time or max(map(zoned, listed), default=None)
            credit.handed_in, credit.flagged_late = time and zoned(time), bool(hand_in.late)
            credit.outdated = any(self._times_when_graded.get(p.id) not in (None, p.handed_in) for p in owners)
            if settings.due:
                granted = [zoned(extensions[person.id]) for person in owners if person.id in extensions]
                credit.due = due = max([zoned(settings.due), *granted])
                later = [each for each in credit.students if each in extensions and zoned(extensions[each]) > due]
                credit.doubtful_extension = next(iter(later + stray), None)
            self._remark_on_hand_in(identifier, hand_in, owners)
        untimed = [key for key, credit in credits.items() if not credit.handed_in and self.hand_ins[key].late is None]
        if settings.due and untimed:
            message = _("Counted as on time, since no time is known ({count}): {all}.")
            self._remark("times", message, count=len(untimed), all=", ".join(untimed[:10]) + "…" * (len(untimed) > 10))
        return credits

    def _remark_on_hand_in(self, identifier: str, hand_in: HandIn, owners: list[Person]) -> None:
        if hand_in.attempts:
            times = [f"{self._course.zoned(time):%Y-%m-%d %H:%M}" if time else "?" for time in hand_in.attempts]
            number = hand_in.attempts.index(hand_in.time) + 1
            message = _("{submission} has several attempts ({all}); number {number} counts.")
            self._remark("attempts", message, submission=identifier, all=", ".join(times), number=number)
        if any(person.draft for person in owners):
            self._remark("attempts", _("{submission} was left as a draft, and counts."), submission=identifier)
