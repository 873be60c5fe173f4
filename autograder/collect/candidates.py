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
# Exports rewrite magics, and put text into comments.
_NOT_COMPARED = re.compile(r"\s*($|[#%!])|.*get_ipython\(\)")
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
    def _code(self) -> str:
        """With that of the files whose names it may take without spelling them."""
        used = self.uses.values() if self.uses and _TAKES_ALL_NAMES.search(self.work.code) else ()
        return "\n\n".join([self.work.code, *(file.code for file in dict.fromkeys(used))])

    @cached_property
    def defined(self) -> set[str]:
        return tasks_in(self._code, self.handout)

    @cached_property
    def _changed(self) -> list[str]:
        given = {block for cell in self.handout.code_cells for block in _blocks(cell)}
        return [block for block in _blocks(self._code) if block not in given]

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
        sources = [self.work.code, *self.work.texts, *(file.code for file in self.uses.values())]
        known = {block for source in [*sources, *self.handout.code_cells] for block in _blocks(source)}
        definition = re.compile(
            "|".join([r"(def|class) +\w+ *[(:]", *(f"{n} *=" for n in self.handout.names.values())])
        )
        return all(block in known for block in _blocks(other.work.code) if definition.match(block))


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


def _blocks(code: str) -> list[str]:
    # The first line of a cell may be indented.
    blocks = (block.splitlines() for block in _BLOCK.findall(code.lstrip()))
    kept = ([line.rstrip() for line in lines if not _NOT_COMPARED.match(line)] for lines in blocks)
    return ["\n".join(lines).rstrip('"') for lines in kept if lines]
