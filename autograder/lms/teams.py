"""A roster's column of teams or pairs, which holds a label that they share or the partner's id.

A team shares a grade, so a label that may only mean "none" is marked as in doubt.
"""

import re
from collections import Counter, defaultdict
from statistics import median

from autograder.collect.people import Directory, Person, fold, means_nobody
from autograder.lms.sheets import Sheet

_PAIRS = ("Pair", "Pareja")
# Not "Group" or "Grupo", which often means a section of the course.
TITLES = ("Team", "Equipo", *_PAIRS, "group_name")
_SECTIONS = ("Section", "Sección", "Group", "Grupo")
# Where no other team shows what is usual.
_LARGEST_USUAL_TEAM = 6
# Words that tell of a student's state. A team might still call itself so.
_STATE = re.compile(
    r"x|nd|sn|libres?|falta|busca(ndo)?|retirad[oa]s?|cancel(o|ad[oa]|led)|ausente|pendientes?|definir|asignar"
    r"|sol[oa]s?|individual(es)?|ningun[oa]?|tbd|unassigned|pending|looking|dropped|withdrawn|absent|alone|none"
)
_LACK = re.compile(r"\b(sin|no|not|without|needs?)\b.*\b(pareja|compa|equipo|grupo|partner|pair|team|group)", re.I)


def assign(sheet: Sheet, students: dict[int, Person], rows_of: dict[int, list[int]]) -> None:
    """Set each one's `team` and `team_in_doubt`. `rows_of` gives all the rows that are about a student."""
    if not (columns := sheet.columns(*TITLES)):
        return
    cells: dict[int, str] = {}
    # Their rows disagree.
    unsure = set()
    for number in students:
        given = [cell for row in rows_of[number] if (cell := _first_cell(sheet, row, columns))]
        cells[number] = given[0] if given else ""
        if len(set(map(fold, given))) > 1:
            unsure.add(number)
    partners = _partners(students, cells)
    teams: dict[str, list[int]] = defaultdict(list)
    for number, cell in cells.items():
        if number not in partners and not means_nobody(cell):
            teams[fold(cell)].append(number)
    doubted = _doubted(sheet, students, cells, teams)
    for label, members in teams.items():
        for number in members:
            students[number].team = cells[members[0]]
            students[number].team_in_doubt = label in doubted or not unsure.isdisjoint(members)
    _pair_up(students, cells, partners, unsure)
    in_doubt = {person.team for person in students.values() if person.team_in_doubt}
    for person in students.values():
        person.team_in_doubt = person.team in in_doubt


def _first_cell(sheet: Sheet, number: int, columns: list[int]) -> str:
    return next((sheet.rows[number][column] for column in columns if sheet.rows[number][column]), "")


def _partners(students: dict[int, Person], cells: dict[int, str]) -> dict[int, int]:
    """For each row whose cell is a student's id, that student's row."""
    directory, row_of = Directory(), {person.id: number for number, person in students.items()}
    for person in students.values():
        directory.add(person)
    named = {
        number: row_of[found.id]
        for number, cell in cells.items()
        if not means_nobody(cell) and (found := directory.find(re.sub(r"[.,]0$", "", cell)))
    }
    uses = Counter(cells.values())
    # Where students and teams are both numbered from 1, a number is an id only if two students name each other.
    return {
        number: partner
        for number, partner in named.items()
        if len(fold(cells[number])) > 3
        or (named.get(partner) == number and uses[cells[number]] == uses[cells[partner]] == 1)
    }


def _pair_up(students: dict[int, Person], cells: dict[int, str], partners: dict[int, int], unsure: set[int]) -> None:
    """Those who name each other are a team, which is in doubt unless it is two whose cells agree."""
    together: dict[int, set[int]] = {}
    for number, partner in partners.items():
        members = together.get(number, {number}) | together.get(partner, {partner})
        together |= dict.fromkeys(members, members)
    for first, members in together.items():
        if first != min(members) or len(members) == 1:
            continue
        in_doubt = len(members) > 2 or any(each in unsure or (cells[each] and each not in partners) for each in members)
        # A partner who is under a label stays with the others who have it.
        labels = [students[each].team for each in sorted(members) if students[each].team]
        team = labels[0] if labels else " + ".join(students[each].id for each in sorted(members))
        for number in members:
            students[number].team, students[number].team_in_doubt = students[number].team or team, in_doubt


def _doubted(sheet: Sheet, students: dict[int, Person], cells: dict[int, str], teams: dict[str, list[int]]) -> set[str]:
    """The shared labels that may be no team's."""
    shared = {label: members for label, members in teams.items() if len(members) > 1}
    # Where most cells name a partner, a shared one is the id of somebody who is not listed, or a remark.
    if 2 * sum(map(len, teams.values())) < sum(not means_nobody(cell) for cell in cells.values()):
        return set(shared)
    pair_columns, section_columns = sheet.columns(*_PAIRS), sheet.columns(*_SECTIONS)[:1]
    row_by_name = {fold(person.name): number for number, person in students.items()}
    serial = {label for label, members in teams.items() if _is_serial(cells[members[0]])}
    # An x is a way to tick a cell, unless other teams are letters too.
    if not any(len(label) == 1 and label.isalpha() for label in serial - {"x"}):
        serial.discard("x")
    others_are_serial = 2 * len(serial) > len(teams) - 1
    usual_size = _usual_sizes([len(members) for members in shared.values()])

    def is_in_doubt(label: str, members: list[int]) -> bool:
        cell, size = cells[members[0]], len(members)
        is_too_many_for_a_pair = size > 2 and _first_cell(sheet, members[0], pair_columns) == cell
        is_unlike_a_team = label not in serial and (others_are_serial or _tells_a_state(cell))
        names_an_outsider = row_by_name.get(label, members[0]) not in members
        return (
            is_too_many_for_a_pair
            or is_unlike_a_team
            or names_an_outsider
            or _is_too_large(size, usual_size.get(size), label in serial, len(students))
            or _recurs_in_sections(sheet, members, section_columns)
        )

    return {label for label, members in shared.items() if is_in_doubt(label, members)}


def _usual_sizes(sizes: list[int]) -> dict[int, float]:
    """For a team of each size, the median size of the others."""
    if len(sizes) < 2:
        return {}
    return {size: median((Counter(sizes) - Counter([size])).elements()) for size in set(sizes)}


def _is_serial(label: str) -> bool:
    """As 3, P3, Equipo 3, Team C and Team IV are."""
    return bool(re.search(r"\d|(^|[\s_-])([^\W\d_]|[IVX]+)$", label))


def _is_too_large(size: int, usual: float | None, is_serial: bool, class_size: int) -> bool:
    if usual is None:
        return size > _LARGEST_USUAL_TEAM or (size == class_size > 2 and not is_serial)
    return size > 2 * usual if is_serial else size >= 2 * usual


def _tells_a_state(label: str) -> bool:
    words = [fold(word) for word in label.split()]
    return "?" in label or bool(_LACK.search(label) or _STATE.fullmatch(words[0]))


def _recurs_in_sections(sheet: Sheet, members: list[int], section_columns: list[int]) -> bool:
    """Each section may have a Team 1 of its own."""
    sections = Counter(fold(_first_cell(sheet, number, section_columns)) for number in members)
    return len(set(map(sheet.tab, members))) > 1 or sum(count > 1 for count in sections.values()) > 1
