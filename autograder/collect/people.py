"""Students, and finding one by any of their ids."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal

from pydantic import BaseModel

# As `fold` leaves them: with no spaces, accents or capitals.
_PARTNER = "(pareja|companer[oax]a?s?|equipo|grupo|partners?|pair|team|teammates?|group)"
_WAYS_TO_SAY_NOBODY = (
    "0*|xx+|na|nan|null|no|none|nobody|noone|nadie|nada|ningun[oa]?|noaplica|notapplicable|vacio|empty",
    "(trabaj[ao]|voy|va|yo|works?|working)?(sol[oa]a?|alone|individual(mente|ly)?)|myself|justme",
    f"(sin|no|ningun[oa]?|without|withouta){_PARTNER}(asignad[oa]|assigned)?|no(tiene|tengo|hay){_PARTNER}?",
    f"{_PARTNER}?(tb[adc]|pendiente|pending|(por|sin|a)(definir|asignar|confirmar|determinar))",
    "no(asignad|definid)[oa]|(un|not)(assigned|paired|decided|known)|tobe(determined|decided|assigned|confirmed)",
)
_NOBODY = re.compile(f"(aun|todavia)?({'|'.join(_WAYS_TO_SAY_NOBODY)})(aun|todavia|yet)?")


class Person(BaseModel):
    id: str
    name: str = ""
    # Every id they go by. An LMS's internal number has the system's name before it, as in `canvas-5512`.
    keys: list[str] = []
    # A group that hands in as one in the LMS; a team shares the work of whichever member hands it in.
    group: str = ""
    team: str = ""
    # The team's name may be a way of saying that they have none.
    team_in_doubt: bool = False
    # What the roster says of this assignment.
    handed_in: datetime | None = None
    extension: datetime | None = None
    # The deadline that the LMS lists for them, which may be just everyone's.
    due: datetime | None = None
    draft: bool = False
    # A new attempt is open and holds nothing yet, so their work is in an earlier one.
    reopened: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    def keys_in(self, system: str) -> list[str]:
        return [key for key in self.keys if re.fullmatch(rf"{system}-\d+", key)]


@dataclass(frozen=True)
class Roster:
    name: str
    # The file itself, which `export` fills in.
    content: bytes
    people: list[Person]
    # A worksheet and an API also tell of this assignment: its hand-ins and its deadlines.
    kind: Literal["list", "gradebook", "worksheet", "api"] = "list"
    # The release that read the file. Another reads it anew when it is given again.
    read_by: str = ""


class Directory:
    def __init__(self, rosters: Iterable[list[Person]] = ()) -> None:
        self.people: dict[str, Person] = {}
        self._by_key: dict[str, set[str]] = {}
        for roster in rosters:
            self.merge(roster)

    def merge(self, roster: list[Person]) -> dict[str, Person]:
        """People of different rosters who share an id are one person, and the later roster is the newer.

        Returns whom each of the roster's ids stands for here.
        """
        merged = {}
        for known, listed in [(self.same(person), person) for person in roster]:
            person = listed
            if known:
                both = {"id": known.id, "keys": list(dict.fromkeys(known.keys + listed.keys))}
                person = known.model_copy(update={name: value for name, value in listed if value} | both)
            elif listed.id in self.people:
                person = listed.model_copy(update={"id": listed.keys[0]})
            merged[listed.id] = self.add(person)
        return merged

    def same(self, person: Person) -> Person | None:
        """The one here who is this person of another roster."""
        for key in person.keys:
            # A bare number that is neither one's main id may be just the row's.
            if (known := self.find(key)) and (not key.isdigit() or key == person.id or _loose(key) == _loose(known.id)):
                return known
        return None

    def add(self, person: Person) -> Person:
        self.people[person.id] = person
        for key in person.keys:
            self._by_key.setdefault(_loose(key), set()).add(person.id)
        return person

    def find(self, *keys: str) -> Person | None:
        """The person with the first of these ids that only one has."""
        for key in keys:
            found = self._by_key.get(_loose(key), set())
            if key in found or len(found) == 1:
                return self.people[key if key in found else next(iter(found))]
        return None


def fold(text: str) -> str:
    """Only its letters and digits, with no case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def alike(one: str, other: str) -> bool:
    """As 'Peña, Ana' is to 'peñaana' or 'Ana Peña Ríos'. Enough to confirm an id, never to find a student."""
    (letters, words), (other_letters, other_words) = _spelling(one), _spelling(other)
    return letters == other_letters or len(words & other_words) >= max(2, min(len(words), len(other_words)))


@cache
def _spelling(name: str) -> tuple[list[str], set[str]]:
    return sorted(fold(name)), set(map(fold, re.findall(r"[^\s,-]+", name)))


def means_nobody(text: str) -> bool:
    """It is empty, only punctuation, or a known way of saying that there is no partner or team, or none yet."""
    return bool(_NOBODY.fullmatch(fold(text)))


@cache
def _loose(key: str) -> str:
    # People type 1.023.456, and spreadsheets and YAML drop leading zeros.
    key = unicodedata.normalize("NFKC", key).strip().casefold()
    return re.sub(r"\D", "", key).lstrip("0") if re.fullmatch(r"\d[\d.,' -]*", key) else key
