"""The totals, signatures and remarks that people put below a list of students, or between its sections."""

import re
from collections import Counter
from itertools import groupby

from autograder.collect.people import Person
from autograder.lms.sheets import Sheet

_TOTAL = re.compile(r"(sub)?total(es)?($|[ :])", re.IGNORECASE)
# Some are also names or usernames, as Max and Min are, so they never decide alone.
_STATISTIC = re.compile(
    r"((sub|gran |grand )?total(es|s)?|promedios?|media|mediana|average|mean|median|suma?|count|cuenta|recuento"
    r"|m[aá]x(imo|imum)?|m[ií]n(imo|imum)?|desviaci[oó]n|aprobados|reprobados|points possible)\b[^@]*",
    re.IGNORECASE,
)
_COUNT = re.compile(r"\d+ \w+")
_PHRASE = re.compile(r"[^\W\d]{4}:? | [^\W\d]{4}")


def only_students(sheet: Sheet, found: dict[int, Person]) -> dict[int, Person]:
    """`found` has a person for each row with something in an id column."""
    students: dict[int, Person] = {}
    for _tab, numbers in groupby(found, sheet.tab):
        listed = {number: found[number] for number in numbers}
        usual = _UsualRow(list(listed.values()))
        students |= {number: each for number, each in listed.items() if usual.is_student(sheet.rows[number], each)}
    return students


class _UsualRow:
    """What most rows of one list are like."""

    def __init__(self, people: list[Person]) -> None:
        self._count = len(people)
        self._id_lengths = Counter(len(person.id) for person in people)
        self._ids_have_digits = 2 * sum(_has_digit(person.id) for person in people) >= len(people)
        self._ids_have_spaces = 2 * sum(" " in person.id for person in people) > len(people)
        self._has_names = any(person.name for person in people)

    def is_student(self, row: list[str], person: Person) -> bool:
        label = next(filter(None, row))
        if _TOTAL.match(label):
            return False
        if _STATISTIC.fullmatch(person.name):
            return not self._is_unusually_short(person.id)
        if any(map(str.isalpha, person.name)) and not _COUNT.fullmatch(person.name):
            return True
        # From here on the row has no name.
        is_count_of_the_others = person.id == str(self._count - 1) and self._is_unusually_short(person.id)
        if is_count_of_the_others or (_PHRASE.search(person.id) and not self._ids_have_spaces):
            return False
        is_a_word_among_numbers = self._ids_have_digits and person.id.rstrip(":").isalpha()
        if _STATISTIC.fullmatch(label):
            return not (self._has_names or is_a_word_among_numbers)
        return not (self._has_names and is_a_word_among_numbers)

    def _is_unusually_short(self, identifier: str) -> bool:
        usual_length = self._id_lengths.most_common(1)[0][0]
        return _has_digit(identifier) and len(identifier) < min(4, usual_length)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
