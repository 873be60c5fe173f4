"""Sorting what a student added to the notebook by the question that it stands under."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from autograder.authoring.handout import Handout
from autograder.collect.likeness import Edition, Likeness, edition, is_title, line_key, weight
from autograder.collect.script_cells import script_cells
from autograder.collect.work import Cell, Work

# Beyond these no question is looked for, and all of them wait for a person.
MAX_LINES = 50_000
MAX_BLOCKS = 5_000


@dataclass
class Block:
    """A cell, or a piece of one in which several cells were joined."""

    # The number of the work's cell.
    cell: int
    is_text: bool
    source: str
    keys: list[str]
    # The question whose `answer_...` field it starts with. Notebooks that release 0.2.0 built have those.
    field_of: str | None = None
    likeness: Likeness | None = None
    defines_task: bool = False

    def saying(self, source: str) -> "Block":
        return Block(self.cell, self.is_text, source, [])


@dataclass
class Place:
    """What stands between a question and the next released cell."""

    added: list[Block] = field(default_factory=list)
    # Whether the cell to write in is there, and whether anything speaks against the place being as released.
    has_answer_cell: bool = False
    doubtful: bool = False


@dataclass
class Additions:
    places: dict[str, Place]
    # Text that stands under no question, and may answer any.
    elsewhere: list[Block] = field(default_factory=list)


def additions(work: Work, handout: Handout) -> Additions:
    places = {identifier: Place() for identifier, task in handout.tasks.items() if not task.name}
    if not places or sum(_whole(cell).count("\n") for cell in work.cells) > MAX_LINES:
        return Additions(places)
    cells = list(islice(_cells(work, handout), MAX_BLOCKS + 1))
    released = _edition_of(cells, handout)
    blocks = list(islice((block for cell in cells for block in _cut(cell, released, list(places))), MAX_BLOCKS + 1))
    if len(blocks) > MAX_BLOCKS:
        return Additions(places)
    _compare(blocks, released, handout)
    return _Sorter(blocks, released, Additions(places)).sorted()


def _whole(cell: Cell) -> str:
    return cell.source + cell.overflow


def _cells(work: Work, handout: Handout) -> Iterator[Block]:
    is_script = all(cell.kind == "code" for cell in work.cells)
    marks_cells = len(work.cells) > len(handout.code_cells) / 2
    for number, saved in enumerate(work.cells):
        for cell in script_cells(saved.source, marks_cells) if is_script else [saved]:
            source = _whole(cell).replace("\r\n", "\n")
            yield Block(number, cell.kind == "text", source, [line_key(line) for line in source.split("\n")])


def _edition_of(cells: list[Block], handout: Handout) -> Edition:
    """The course's own, unless the questions' titles are those of another language."""
    own = edition(handout.cells)
    titles = {key for cell in cells for key in cell.keys if is_title(key)}
    if not titles or titles & own.titles:
        return own
    return max([own, *map(edition, handout.translations)], key=lambda each: len(titles & each.titles))


def _cut(cell: Block, released: Edition, questions: list[str]) -> Iterator[Block]:
    """Before each released text cell that was joined to another, and before each question's field."""
    lines = cell.source.split("\n")
    cuts: dict[int, str | None] = {0: None}
    if cell.is_text:
        cuts |= dict.fromkeys([row for row, key in enumerate(cell.keys) if key in released.openings][1:])
    elif "answer_" in cell.source:
        last = None
        for row, line in enumerate(lines):
            name = re.match(r"answer_([\w-]+)[ \t]*(?::[ \t]*str[ \t]*)?\+?=(?!=)", line)
            if name and name[1] in questions and name[1] != last:
                cuts[row] = last = name[1]
    for start, end in pairwise([*cuts, len(lines)]):
        yield Block(cell.cell, cell.is_text, "\n".join(lines[start:end]), cell.keys[start:end], cuts[start])


def _compare(blocks: list[Block], released: Edition, handout: Handout) -> None:
    tasks = {name: released.tasks[task] for task, name in handout.names.items() if task in released.tasks}
    definition = re.compile(rf"^(?:class|def) +({'|'.join(map(re.escape, tasks))})\b", re.MULTILINE)
    for block in blocks:
        if not block.field_of:
            block.likeness = released.likeness(block.keys)
        if tasks and not block.is_text and (found := definition.search(block.source)):
            number = tasks[found[1]]
            block.defines_task, block.likeness = True, Likeness(number, set(block.keys) & set(released.lines[number]))


class _Sorter:
    """Goes through the blocks once, knowing which question it is under."""

    def __init__(self, blocks: list[Block], released: Edition, found: Additions) -> None:
        self._blocks, self._released, self._found = blocks, released, found
        self._question: str | None = None
        self._seen: set[int] = set()
        self._times_used = Counter(key for block in blocks if block.likeness for key in block.likeness.shared)
        self._originals = _originals([block.likeness for block in blocks if block.likeness])

    def sorted(self) -> Additions:
        for block, following in zip(self._blocks, [*self._blocks[1:], None], strict=False):
            if block.field_of:
                self._field(block, block.field_of)
            elif block.likeness:
                self._version(block, block.likeness)
            else:
                # Comments above a field are in its cell, even if the question's own cell is gone.
                if following and following.field_of and following.cell == block.cell and _is_comments(block):
                    self._question = following.field_of
                self._unknown(block)
        return self._found

    def _field(self, block: Block, question: str) -> None:
        place = self._found.places[question]
        place.has_answer_cell = True
        place.doubtful |= block.defines_task
        place.added.append(block)
        self._question = None if block.defines_task else question

    def _unknown(self, block: Block) -> None:
        if self._is_next_cell_rewritten(block):
            self._question = None
        else:
            self._add(block)

    def _version(self, block: Block, likeness: Likeness) -> None:
        released, number = self._released, likeness.number
        original, cell = self._originals[number], released.cells[number]
        is_copy = likeness is not original and all(self._times_used[key] > 1 for key in likeness.shared)
        is_edited = not all(map(released.knows, filter(None, block.keys)))
        if cell.role == "question" and (not is_copy or released.lines[number][0] in likeness.shared):
            self._question = cell.identifier
            self._add(block.saying(released.own_text(block.source, number)))
            # Deleting the wrong options is a way to answer.
            self._found.places[cell.identifier].doubtful |= original.shared != set(released.lines[number])
        elif block.defines_task and (number in self._seen or (is_copy and number != self._next_number())):
            self._add(block)
        elif block.defines_task:
            self._close(block, number, is_edited)
        elif is_copy and (is_edited or number != self._next_number()):
            if is_edited or self._is_excerpt(block, likeness):
                self._add(block)
        else:
            self._close(block, number, is_edited)
        if not is_copy:
            self._seen.add(number)

    def _close(self, block: Block, number: int, is_edited: bool) -> None:
        """A released cell ends the place. Only what was typed at the top of a text cell still belongs to it."""
        released = self._released
        if self._question and is_edited and number != self._next_number():
            self._found.places[self._question].doubtful = True
        if is_edited and (block.is_text or released.cells[number].is_text):
            lines, given = block.source.split("\n"), set(released.lines[number])
            # A cell that lost as much as it gained is in another release's wording.
            has_grown = weight(set(block.keys)) > weight(given)
            if self._question:
                top = next(row for row, key in enumerate(block.keys) if key in given)
                self._add(block.saying(released.own_text("\n".join(lines[:top]), number)))
                self._question = None
                self._add(block.saying(released.own_text("\n".join(lines[top:]), number)))
            elif has_grown:
                self._add(block.saying(released.own_text(block.source, number)))
        self._question = None

    def _add(self, block: Block) -> None:
        for placeholder in self._released.placeholders:
            if placeholder in block.source:
                block = block.saying(re.sub(rf"(?m)^# {re.escape(placeholder)}$", "", block.source))
                block.source = block.source.replace(placeholder, "", 1)
                if self._question:
                    self._found.places[self._question].has_answer_cell = True
        if block.source.strip():
            if self._question:
                self._found.places[self._question].added.append(block)
            elif block.is_text:
                self._found.elsewhere.append(block)

    def _next_number(self) -> int | None:
        """Of the released cell that follows the question."""
        number = self._released.questions.get(self._question or "")
        return None if number is None else number + 1

    def _is_excerpt(self, block: Block, likeness: Likeness) -> bool:
        """An unedited copy says something only under a question: as code, for its outputs, or as a quotation."""
        is_whole = likeness.shared == set(self._released.lines[likeness.number])
        return bool(self._question) and not (block.is_text and is_whole)

    def _is_next_cell_rewritten(self, block: Block) -> bool:
        """A short demonstration can have each of its lines edited, and still has most of its words."""
        number = self._next_number()
        if block.is_text or number is None or number in self._originals or self._released.cells[number].is_text:
            return False
        words, given = (set(re.findall(r"\w+", text)) for text in (block.source, self._released.cells[number].source))
        return len(words & given) >= 0.5 * len(words | given)


def _originals(versions: list[Likeness]) -> dict[int, Likeness]:
    """Of several versions of a released cell, the fullest is the cell itself; of equal ones, the one in its place."""
    ranks: dict[int, tuple[int, bool]] = {}
    originals = {}
    for before, version in zip([None, *versions], versions, strict=False):
        rank = weight(version.shared), before is None or version.number - before.number in (0, 1)
        if rank > ranks.get(version.number, (-1, False)):
            ranks[version.number], originals[version.number] = rank, version
    return originals


def _is_comments(block: Block) -> bool:
    return all(line.lstrip().startswith("#") for line in block.source.split("\n") if line.strip())
