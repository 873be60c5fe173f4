"""Whose own work each submission is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from autograder.collect.people import Person, alike, fold
from autograder.collect.submissions import HandIn
from autograder.ledger.facts import Reading, Upload
from autograder.ledger.rosters import Rosters

_BETWEEN_IDS = re.compile(r" *[,;/&] *| +(?:y|and|-) +")


class Proof(IntEnum):
    """Why a submission may be a student's own, strongest first."""

    BY_HAND = 0
    BY_SOURCE = 1
    TYPED = 2


class Owners(NamedTuple):
    proof: Proof
    people: list[Person]
    # Those who are named as owners, and are no known student.
    unknown: list[str]


class Students:
    """Finding the students whom a source, a notebook or course.yml names."""

    def __init__(self, rosters: Rosters, uploads: Iterable[Upload]) -> None:
        self.directory, self.has_roster = rosters.directory, rosters.exist
        self._groups: dict[str, list[Person]] = defaultdict(list)
        for person in self.directory.people.values():
            for group in {fold(person.group), fold(person.team)} - {""}:
                self._groups[group].append(person)
        self._is_group_work = any(person.group for person in self.directory.people.values())
        if not self.has_roster:
            for owner in (owner for upload in uploads for owner in upload.hand_in.owners):
                if owner.id not in self.directory.people:
                    self.directory.add(owner.model_copy(update={"keys": [owner.id, *owner.keys]}))

    def named(self, key: str) -> Person | None:
        """With no roster, any id is a student's."""
        if (found := self.directory.find(key)) or self.has_roster or len(key.split()) != 1:
            return found
        return self.directory.add(Person(id=key, keys=[key]))

    def in_group(self, name: str) -> list[Person]:
        return self._groups.get(fold(name), []) if name else []

    def typed_ids(self, reading: Reading | None) -> tuple[str, str]:
        """The student's and the partner's. `1009, 1010` is a pair if both are students, and the whole is no id."""
        if reading is None:
            return "", ""
        parts, find = _BETWEEN_IDS.split(reading.student_id), self.directory.find
        if len(parts) == 2 and not reading.partner_id and all(map(find, parts)) and not find(reading.student_id):
            return parts[0], parts[1]
        return reading.student_id, reading.partner_id

    def by_hand(self, keys: list[str]) -> Owners:
        return _found(Proof.BY_HAND, {key: self.named(key) for key in keys})

    def uploaders(self, hand_in: HandIn, reading: Reading | None) -> Owners:
        given = hand_in.owners[0] if hand_in.owners else Person(id="")
        if members := self.in_group(given.name):
            return Owners(Proof.BY_SOURCE, members, [])
        listed = {owner.label: self.directory.find(*owner.keys) for owner in hand_in.owners}
        # In group work a folder's number is a group's, so it finds a student only together with their name.
        is_a_groups = self._is_group_work and not any(each and alike(given.name, each.name) for each in listed.values())
        if any(listed.values()) and not (is_a_groups and given.keys_in(hand_in.system)):
            return _found(Proof.BY_SOURCE, listed)
        # The roster lacks the LMS's number, so an id from the notebook stands in, if the LMS's name agrees with it.
        student_id, partner_id = self.typed_ids(reading)
        for key in [given.id, student_id, partner_id] if given.name else [student_id]:
            person = self.named(key)
            if person and not (hand_in.owners and person.keys_in(hand_in.system)):
                agrees = alike(given.name, person.name) if given.name and person.name else key == student_id
                if agrees:
                    return Owners(Proof.TYPED, [person], [])
        return Owners(Proof.TYPED, [], [])


def _found(proof: Proof, named: dict[str, Person | None]) -> Owners:
    return Owners(proof, list(filter(None, named.values())), [key for key, person in named.items() if not person])
