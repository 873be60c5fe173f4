"""How much of the assignment a notebook or script holds, as far as its text shows."""

import re
from dataclasses import dataclass
from functools import cached_property

from autograder.authoring.handout import Handout
from autograder.collect.contents import File
from autograder.collect.uses import Places
from autograder.collect.work import Work

_STUB = re.compile(r"""raise NotImplementedError\("[^'\n]{0,30}'(\w+)'""")
# A top-level statement with its indented lines, blank lines and comments.
_BLOCK = re.compile(r"^[^\s#].*(?:\n(?:[ \t#)].*)?$)*", re.MULTILINE)
# Exports rewrite magics, and put text into comments.
_NOT_COMPARED = re.compile(r"\s*($|[#%!])|.*get_ipython\(\)")
_TAKES_ALL_NAMES = re.compile(r"import +\*|%run|%load|run_line_magic|exec\(|globals\(\)")
_ID_FIELDS = ("student_id", "partner_id")


@dataclass(eq=False)
class Candidate:
    file: File
    work: Work
    uses: Places
    handout: Handout

    @property
    def is_script(self) -> bool:
        return self.file.kind == "script"

    @cached_property
    def _code(self) -> str:
        """With that of the files whose names it may take without spelling them."""
        used = self.uses.values() if self.uses and _TAKES_ALL_NAMES.search(self.work.code) else ()
        return "\n\n".join([self.work.code, *(file.code for file in dict.fromkeys(used))])

    @cached_property
    def defined(self) -> set[str]:
        return _tasks_in(self._code, self.handout)

    @cached_property
    def attempted(self) -> set[str]:
        """The tasks with a definition that is no stub, wherever the stub itself was left."""
        given = set(_blocks("\n\n".join(self.handout.code_cells)))
        own = [block for block in _blocks(self._code) if block not in given and not _STUB.search(block)]
        return _tasks_in("\n".join(own), self.handout)

    @cached_property
    def added_code(self) -> set[str]:
        added = _lines([self.work.code]) - _lines(self.handout.code_cells)
        return {line for line in added if not line.startswith(_ID_FIELDS)}

    @cached_property
    def answers(self) -> set[str]:
        """The lines added to text cells and answer fields."""
        fields = {line for line in self.added_code if line.startswith("answer_")}
        return fields | (_lines(self.handout.added_texts(self.work.texts)) - _lines(self.handout.text_cells))

    @property
    def is_blank(self) -> bool:
        return not (self.attempted or self.added_code or self.answers)

    def has_definitions_of(self, other: "Candidate") -> bool:
        """As a notebook has those of its own export."""
        sources = [self.work.code, *self.work.texts, *(file.code for file in self.uses.values())]
        known = {block for source in [*sources, *self.handout.code_cells] for block in _blocks(source)}
        starts = ("def ", "class ", *(f"{name} =" for name in self.handout.names.values()))
        return all(block in known for block in _blocks(other.work.code) if block.startswith(starts))


def _tasks_in(code: str, handout: Handout) -> set[str]:
    # Each starts with plain text, which is searched for much faster than a choice is.
    forms = (
        r"class +{}\b",
        r"def +{}\b",
        r"{} *=",
        r"import [\w, ]{{0,200}}\b{}\b",
        r"import \([\w,\s]{{0,500}}\b{}\b",
    )
    return {task for task, name in handout.names.items() if any(re.search(form.format(name), code) for form in forms)}


def _blocks(code: str) -> list[str]:
    # The first line of a cell may be indented.
    blocks = (block.splitlines() for block in _BLOCK.findall(code.lstrip()))
    kept = ([line.rstrip() for line in lines if not _NOT_COMPARED.match(line)] for lines in blocks)
    return ["\n".join(lines).rstrip('"') for lines in kept if lines]


def _lines(texts: list[str]) -> set[str]:
    return {line.strip() for text in texts for line in text.splitlines()} - {""}
