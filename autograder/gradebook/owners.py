"""Whose own work each submission is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import Literal

from autograder.collect.people import Directory, Person, alike, fold
from autograder.collect.submissions import HandIn
from autograder.collect.work import typed_digest
from autograder.gradebook.store import Gradebook
from autograder.i18n import _

Topic = Literal["conflicts", "unmatched", "attempts", "times"]
_BETWEEN_IDS = re.compile(r" *[,;/&] *| +(?:y|and|-) +")


class _Proof(IntEnum):
    """Why a submission may be a student's own, strongest first."""

    BY_HAND = 0
    BY_SOURCE = 1
    TYPED = 2


class Ownership:
    def __init__(self, gradebook: Gradebook, directory: Directory, by_hand: dict[str, list[str]]) -> None:
        self.directory, self.by_hand, self.has_roster = directory, by_hand, bool(directory.people)
        self.hand_ins = gradebook.hand_ins()
        self.digests = {identifier: typed_digest(digest) for identifier, digest in gradebook.digests().items()}
        # The submission that counts for each student, and the students for whom that is in dispute.
        self.counting: dict[str, str] = {}
        self.disputed: set[str] = set()
        # For a submission, those that name its owner as their partner.
        self.naming: dict[str, list[str]] = defaultdict(list)
        # What is left for the instructor to settle.
        self.remarks: dict[Topic, list[str]] = defaultdict(list)
        self.groups: dict[str, list[Person]] = defaultdict(list)
        for person in directory.people.values():
            for group in {fold(person.group), fold(person.team)} - {""}:
                self.groups[group].append(person)
        if not self.has_roster:
            for owner in (owner for hand_in in self.hand_ins.values() for owner in hand_in.owners):
                directory.add(owner.model_copy(update={"keys": [owner.id, *owner.keys]}))
        self.owners: dict[str, list[Person]] = {}
        claims: dict[str, dict[str, _Proof]] = defaultdict(dict)
        for identifier, hand_in in self.hand_ins.items():
            self._part_typed_ids(hand_in)
            proof, self.owners[identifier] = self._find_owners(identifier, hand_in)
            for person in self.owners[identifier]:
                claims[person.id][identifier] = proof
        for student, proofs in claims.items():
            self._choose(student, proofs)

    @property
    def absent(self) -> list[Person]:
        people = self.directory.people.values() if self.has_roster else ()
        return [person for person in people if person.id not in self.counting and person.id not in self.disputed]

    def person(self, key: str) -> Person | None:
        """With no roster, any id is a student's."""
        if (found := self.directory.find(key)) or self.has_roster or len(key.split()) != 1:
            return found
        return self.directory.add(Person(id=key, keys=[key]))

    def award(self, student: str, submissions: list[str]) -> None:
        """The first counts if all hold the same work."""
        if len({self.digests[identifier] for identifier in submissions}) == 1:
            self.counting[student] = submissions[0]
        else:
            self.disputed.add(student)
            message = _("{student} has no grade until you say which of these is theirs: {all}.")
            self.remark("conflicts", message, student=self.directory.people[student].label, all=", ".join(submissions))

    def remark(self, topic: Topic, message: str, **values: object) -> None:
        self.remarks[topic].append(message.format(**values))

    def remark_on_unknown(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.remark("unmatched", _("'{id}' is named, but is no known student or submission."), id=key)

    def _part_typed_ids(self, hand_in: HandIn) -> None:
        """`1009, 1010` is a pair if both are students, and the whole is nobody's id."""
        parts, find = _BETWEEN_IDS.split(hand_in.student_id), self.directory.find
        if len(parts) == 2 and not hand_in.partner_id and all(map(find, parts)) and not find(hand_in.student_id):
            hand_in.student_id, hand_in.partner_id = parts

    def _find_owners(self, identifier: str, hand_in: HandIn) -> tuple[_Proof, list[Person]]:
        if identifier in self.by_hand:
            return _Proof.BY_HAND, self._known({key: self.person(key) for key in self.by_hand[identifier]})
        given = hand_in.owners[0] if hand_in.owners else Person(id="")
        if members := self.groups.get(fold(given.name)):
            return _Proof.BY_SOURCE, members
        owners = {owner.label: self.directory.find(*owner.keys) for owner in hand_in.owners}
        if any(owners.values()):
            return _Proof.BY_SOURCE, self._known(owners)
        # The roster lacks the LMS's number, so an id from the notebook stands in, if the LMS's name agrees with it.
        for key in [given.id, hand_in.student_id, hand_in.partner_id] if given.name else [hand_in.student_id]:
            if (person := self.person(key)) and not person.keys_in(hand_in.system):
                agrees = alike(given.name, person.name) if given.name and person.name else key == hand_in.student_id
                if agrees:
                    return _Proof.TYPED, [person]
        message = _("{submission} matches no student (name: '{name}', id typed in it: '{typed}').")
        self.remark("unmatched", message, submission=identifier, name=given.name, typed=hand_in.student_id)
        return _Proof.TYPED, []

    def _known(self, found: dict[str, Person | None]) -> list[Person]:
        self.remark_on_unknown(key for key, person in found.items() if not person)
        return list(filter(None, found.values()))

    def _choose(self, student: str, proofs: dict[str, _Proof]) -> None:
        """Of a student's submissions, the best proved counts, and the latest if the source gives times for all."""
        strongest = min(proofs.values())
        best = [identifier for identifier, proof in proofs.items() if proof == strongest]
        times = {identifier: time.timestamp() for identifier in best if (time := self.hand_ins[identifier].time)}
        if len(times) == len(best) and strongest == _Proof.BY_SOURCE:
            best = [identifier for identifier in best if times[identifier] == max(times.values())]
        self.award(student, best)
        if student in self.counting and len(proofs) > 1:
            message = _("{student} has several submissions ({all}); {submission} counts.")
            label = self.directory.people[student].label
            self.remark("attempts", message, student=label, all=", ".join(proofs), submission=best[0])
