"""The class, from every roster that was ever given. A newer row for a student replaces an older one of its kind."""

from collections import defaultdict
from typing import NamedTuple

from autograder.collect.people import Directory, Person, Roster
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
        self.directory = Directory()
        for kind in dict.fromkeys(roster.kind for _batch, roster in given):
            for people in _in_force([(batch, roster) for batch, roster in by_age if roster.kind == kind]):
                self.directory.merge(people)
        self.exist = bool(given)
        self.list_times = any(person.handed_in or person.reopened for _batch, each in given for person in each.people)
        # Anyone else is known only in case work of theirs turns up.
        last = (self.directory.find(*person.keys) for roster in ledger.last_rosters for person in roster.people)
        self.enrolled = {person.id for person in last if person}
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for rank, (batch, roster) in enumerate(by_age):
            for person in roster.people if roster.kind in ("worksheet", "api") else ():
                self._rows[person.keys[0]].append(Row(rank, batch, roster, person))

    def rows(self, person: Person) -> list[Row]:
        """Oldest first."""
        return sorted((row for key in person.keys for row in self._rows.get(key, ())), key=lambda row: row.rank)

    def worksheet_rows(self, person: Person) -> list[Row]:
        return [row for row in self.rows(person) if row.roster.kind == "worksheet"]


def _oldest_first(given: list[tuple[int, Roster]], policy: Policy) -> list[tuple[int, Roster]]:
    """In the order given, except that a worksheet which lacks a student's latest hand-in is old whenever it came."""
    times = [
        {person.keys[0]: policy.instant(person.handed_in) for person in roster.people if person.handed_in}
        for _batch, roster in given
    ]
    latest: dict[str, float] = {}
    for listed in times:
        for key, time in listed.items():
            latest[key] = max(time, latest.get(key, time))
    is_current = [all(time == latest[key] for key, time in listed.items()) for listed in times]
    return [given[index] for index in sorted(range(len(given)), key=is_current.__getitem__)]


def _in_force(rosters: list[tuple[int, Roster]]) -> list[list[Person]]:
    """Of rosters of one kind: the last ones whole, then the students whom only earlier ones have."""
    last_batch = rosters[-1][0]
    kept = [roster.people for batch, roster in rosters if batch == last_batch]
    known = Directory(kept)
    for batch, roster in reversed(rosters):
        if batch != last_batch:
            kept.append([_in_own_team(person, batch) for person in roster.people if not known.same(person)])
            known.merge(kept[-1])
    return kept


def _in_own_team(person: Person, batch: int) -> Person:
    """Team 1 of an earlier list is not team 1 of this one."""
    return person.model_copy(update={"team": f"{person.team} of batch {batch}"}) if person.team else person
