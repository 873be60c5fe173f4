"""The class, from every roster that was ever given. A newer row for a student replaces an older one of its kind."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from autograder.collect.people import Directory, Person, Roster, fold
from autograder.ledger.facts import Ledger, Policy


class Row(NamedTuple):
    """What an LMS once said of a student in this assignment."""

    # Its place among all the rosters, the newest last.
    rank: int
    batch: int
    roster: Roster
    person: Person


class Rosters:
    def __init__(self, ledger: Ledger, policy: Policy) -> None:
        # A file that was given again may have been read better the second time.
        reread = {each.content: each for added in ledger.imports for each in added.rosters if each.kind != "api"}
        given = [(added.batch, reread.get(each.content, each)) for added in ledger.imports for each in added.rosters]
        by_age = _oldest_first(given, policy)
        in_force = [
            part
            for kind in dict.fromkeys(roster.kind for _batch, roster in given)
            for part in _in_force([(batch, roster) for batch, roster in by_age if roster.kind == kind])
        ]
        self.directory = Directory(people for _roster, people in in_force)
        self.exist = bool(given)
        self.list_times = any(person.handed_in or person.reopened for _batch, each in given for person in each.people)
        self._last = {key for roster in ledger.last_rosters for key in self._ids(roster.people)}
        self._lists = [self._ids(roster.people) for roster, people in in_force if people]
        self._teams: dict[str, list[str]] = {}
        for roster, people in in_force:
            if people:
                self._note_teams(roster, people)
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for rank, (batch, roster) in enumerate(by_age):
            for person in roster.people if roster.kind in ("worksheet", "api") else ():
                self._rows[person.keys[0]].append(Row(rank, batch, roster, person))

    def _ids(self, people: list[Person]) -> set[str]:
        return {known.id for person in people if (known := self.directory.same(person))}

    def _note_teams(self, roster: Roster, in_force: list[Person]) -> None:
        """Team 1 of one list is not team 1 of another."""
        members: dict[str, list[str]] = defaultdict(list)
        for person in (person for person in roster.people if person.team):
            if (known := self.directory.same(person)) and fold(known.team) == fold(person.team):
                members[fold(person.team)].append(known.id)
        for person in (person for person in in_force if person.team):
            if known := self.directory.same(person):
                self._teams[known.id] = members[fold(person.team)]

    def team_of(self, person: Person) -> list[Person]:
        return [self.directory.people[student] for student in self._teams.get(person.id, ())]

    def enrolled(self, with_work: Collection[str]) -> set[str]:
        """Those on the last rosters, and on any earlier one that is another section's.

        That is one with mostly other students, of whom some handed in work. The rest are older lists of the same
        class, or were given by mistake.
        """
        enrolled = set(self._last)
        for students in self._lists:
            has_others = 2 * len(students & enrolled) < min(len(students), len(enrolled))
            if has_others and not (students - enrolled).isdisjoint(with_work):
                enrolled |= students
        return enrolled

    def rows(self, person: Person) -> list[Row]:
        """Oldest first."""
        return sorted((row for key in person.keys for row in self._rows.get(key, ())), key=lambda row: row.rank)

    def worksheet_rows(self, person: Person) -> list[Row]:
        """Less those from when they were in another group, which tell of that group's work."""
        rows = [row for row in self.rows(person) if row.roster.kind == "worksheet"]
        return [row for row in rows if row.person.group == rows[-1].person.group]


def _oldest_first(given: list[tuple[int, Roster]], policy: Policy) -> list[tuple[int, Roster]]:
    """In the order given, except that a worksheet which lacks a student's latest hand-in is old whenever it came."""
    times = [
        {(each.keys[0], each.group): policy.instant(each.handed_in) for each in roster.people if each.handed_in}
        for _batch, roster in given
    ]
    latest: dict[tuple[str, str], float] = {}
    for listed in times:
        for key, time in listed.items():
            latest[key] = max(time, latest.get(key, time))
    is_current = [all(time == latest[key] for key, time in listed.items()) for listed in times]
    return [given[index] for index in sorted(range(len(given)), key=is_current.__getitem__)]


def _in_force(rosters: list[tuple[int, Roster]]) -> list[tuple[Roster, list[Person]]]:
    """Of rosters of one kind: the last ones whole, then of each earlier one the students whom no later one has."""
    last_batch = rosters[-1][0]
    kept = [(roster, roster.people) for batch, roster in rosters if batch == last_batch]
    known = Directory(people for _roster, people in kept)
    for batch, roster in reversed(rosters):
        if batch != last_batch:
            kept.append((roster, others := [person for person in roster.people if not known.same(person)]))
            known.merge(others)
    return kept
