"""How much of the assignment a notebook or script holds, as far as its text shows."""

import re
from dataclasses import dataclass
from functools import cached_property

from autograder.authoring.handout import Handout
from autograder.collect.answers import written_answers
from autograder.collect.contents import File
from autograder.collect.uses import Places
from autograder.collect.work import Work

_STUB = re.compile(r"""raise NotImplementedError\("[^'\n]{0,30}'(\w+)'""")
# A top-level statement with its indented lines, blank lines and comments.
_BLOCK = re.compile(r"^[^\s#].*(?:\n(?:[ \t#)].*)?$)*", re.MULTILINE)
_COMMENT = re.compile(r"\s*($|#)")
# Exports rewrite magics, and put text into comments.
_COMMENT_OR_MAGIC = re.compile(r"\s*($|[#%!])|.*get_ipython\(\)")
_TAKES_ALL_NAMES = re.compile(r"import +\*|%run|%load|run_line_magic|exec\(|globals\(\)")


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
    def _sources(self) -> list[str]:
        """Its code cells, and the files whose names it may take without spelling them."""
        used = self.uses.values() if self.uses and _TAKES_ALL_NAMES.search(self.file.code) else ()
        cells = [cell.source for cell in self.work.cells if cell.kind == "code"]
        return [*cells, *(file.code for file in dict.fromkeys(used))]

    @cached_property
    def defined(self) -> set[str]:
        return tasks_in("\n".join(self._sources), self.handout)

    @cached_property
    def _changed(self) -> list[str]:
        given = set(_blocks(self.handout.code_cells, _COMMENT))
        return [block for block in _blocks(self._sources, _COMMENT) if block not in given]

    @cached_property
    def attempted(self) -> set[str]:
        """The tasks with a definition that is no stub, wherever the stub itself was left."""
        return tasks_in("\n".join(block for block in self._changed if not _STUB.search(block)), self.handout)

    @cached_property
    def begun(self) -> set[str]:
        """Also those whose stub was changed, and still raises somewhere."""
        return tasks_in("\n".join(self._changed), self.handout)

    @cached_property
    def answers(self) -> dict[str, str]:
        found = written_answers(self.work, self.handout)
        return {question: task.answer for question, task in found.items() if task.answer}

    @property
    def is_blank(self) -> bool:
        return not (self.begun or self.answers)

    def has_answers_of(self, other: "Candidate") -> bool:
        return all(answer in self.answers.get(question, "") for question, answer in other.answers.items())

    def has_definitions_of(self, other: "Candidate") -> bool:
        """As a notebook has those of its own export."""
        sources = [*(cell.source for cell in self.work.cells), *(file.code for file in self.uses.values())]
        known = set(_blocks([*sources, *self.handout.code_cells], _COMMENT_OR_MAGIC))
        definition = re.compile(
            "|".join([r"(def|class) +\w+ *[(:]", *(f"{n} *=" for n in self.handout.names.values())])
        )
        theirs = _blocks([cell.source for cell in other.work.cells if cell.kind == "code"], _COMMENT_OR_MAGIC)
        return all(block in known for block in theirs if definition.match(block))


def tasks_in(code: str, handout: Handout) -> set[str]:
    # Each starts with plain text, which is searched for much faster than a choice is.
    forms = (
        r"class +{}\b",
        r"def +{}\b",
        r"{} *=",
        r"import [\w, ]{{0,200}}\b{}\b",
        r"import \([\w,\s]{{0,500}}\b{}\b",
    )
    return {task for task, name in handout.names.items() if any(re.search(form.format(name), code) for form in forms)}


def _blocks(sources: list[str], left_out: re.Pattern[str]) -> list[str]:
    # The first line of a cell may be indented.
    blocks = (block.splitlines() for source in sources for block in _BLOCK.findall(source.lstrip()))
    kept = ([line.rstrip() for line in lines if not left_out.match(line)] for lines in blocks)
    return ["\n".join(lines).rstrip('"') for lines in kept if lines]
