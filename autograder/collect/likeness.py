"""Telling which released cell a student's cell is a version of. Only the words count: ids and tags get lost."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from autograder.authoring.handout import ReleasedCell

# A question's first line, in any language.
_TITLE = re.compile(r"(\*\*.{1,300} \()[\d.,]+( \w+\)\*\*)")
_POINTS_IN_TABLE = re.compile(r"(?<=\| )[\d.]{1,8} \|$")
_SHORTEST_OPENING = 8


def line_key(line: str) -> str:
    """What is left of a line in every kind of download, and when a question's points change."""
    key = line.strip().strip('#" \t')
    if key.startswith("| "):
        return _POINTS_IN_TABLE.sub("", key)
    return _TITLE.sub(r"\1\2", key, count=1) if key.startswith("**") else key


def is_title(key: str) -> bool:
    return key.startswith("**") and re.search(r"\( \w+\)\*\*", key) is not None


def weight(keys: set[str]) -> int:
    return sum(map(len, keys))


@dataclass(frozen=True)
class Likeness:
    # The number of the released cell, and the lines that it shares.
    number: int
    shared: set[str]


class Edition:
    """The released notebook in one language, indexed by its lines."""

    def __init__(self, cells: tuple[ReleasedCell, ...]) -> None:
        self.placeholders = {cell.source.strip() for cell in cells if cell.role == "answer"}
        self.cells = [cell for cell in cells if cell.role != "answer"]
        self.lines = [[key for key in map(line_key, cell.source.split("\n")) if key] for cell in self.cells]
        self._weights = [weight(set(lines)) for lines in self.lines]
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for number, lines in enumerate(self.lines):
            for key in set(lines):
                self._holders[key].append(number)
        self.questions = {cell.identifier: number for number, cell in enumerate(self.cells) if cell.role == "question"}
        self.tasks = {cell.identifier: number for number, cell in enumerate(self.cells) if cell.role == "task"}
        # The first line of each text cell, where no other cell has it.
        self.openings = {
            lines[0]: number
            for number, lines in enumerate(self.lines)
            if self.cells[number].is_text and lines and len(lines[0]) >= _SHORTEST_OPENING
            if len(self._holders[lines[0]]) == 1
        }
        self.titles = {self.lines[number][0] for number in self.questions.values()}

    def knows(self, key: str) -> bool:
        return key in self._holders

    def likeness(self, keys: list[str]) -> Likeness | None:
        """A cell is a version of the one whose first line it has, or with which it shares enough."""
        distinct, common = set(keys) - {""}, Counter[int]()
        for key in distinct & self._holders.keys():
            for number in self._holders[key]:
                common[number] += len(key)
        if not common:
            return None
        opened = [self.openings[key] for key in keys if key in self.openings]
        number = opened[0] if opened else max(sorted(common), key=lambda each: (common[each], -self._weights[each]))
        if not opened and common[number] < min(0.3 * self._weights[number], 0.5 * weight(distinct)):
            return None
        return Likeness(number, distinct & set(self.lines[number]))

    def own_text(self, text: str, number: int) -> str:
        """The text less the lines of a released cell, also where the student typed on one of them."""
        unseen, own = Counter(self.lines[number]), []
        for line in text.split("\n"):
            if unseen[key := line_key(line)] > 0:
                unseen[key] -= 1
            else:
                own.append(line)
        for released in self.cells[number].source.split("\n"):
            if unseen[line_key(released)] > 0:
                own = [line.removeprefix(released).removesuffix(released) for line in own]
        return "\n".join(own).strip()


edition = lru_cache(16)(Edition)
