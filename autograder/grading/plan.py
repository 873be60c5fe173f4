"""Deciding which of a notebook's statements to run. Only names count: never a cell's id, tag or place."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from pydantic import BaseModel, ConfigDict

# What a statement binds when its text does not tell, as with `from x import *` and `%run`.
ANY_NAME = "*"
# The released set-up runs before the student's cells, which count from 1.
SET_UP = -1
_PREPARES_IMPORTS = re.compile(r"_magic\('(writefile|file|cd)'|\bsys\.path\b|\bchdir\(")


class Statement(BaseModel):
    model_config = ConfigDict(frozen=True)

    source: str
    line: int
    binds: frozenset[str]
    changes: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()
    shape: str = ""
    # A `def` or a `class`.
    is_definition: bool = False
    syntax_error: str | None = None


@dataclass(frozen=True, eq=False)
class Step:
    cell: int
    statement: Statement
    # Written or changed by the student.
    own: bool


@dataclass(frozen=True)
class Dependencies:
    """What one task's name rests on."""

    steps: set[Step]
    names: set[str]
    # Those of the names that are neither modules, functions nor classes, so that code that is given one may change it.
    data: set[str]

    def involve(self, step: Step) -> bool:
        return step in self.steps or bool(step.statement.uses & self.data)


class Plan:
    """For the quick run: every statement of the student's own, and those of the released notebook that are needed."""

    def __init__(self, program: list[tuple[int, Statement]], released_shapes: set[str], names: Iterable[str]) -> None:
        self.program = [Step(cell, statement, statement.shape not in released_shapes) for cell, statement in program]
        self._kept: list[Step] = []
        # An untouched stub or demonstration never replaces what the student defined above it.
        self.overruled: list[Step] = []
        bound_by_student: set[str] = set()
        for step in self.program:
            replaces = step.statement.binds & bound_by_student and not step.statement.imports
            (self.overruled if replaces and not step.own else self._kept).append(step)
            if step.own:
                bound_by_student |= step.statement.binds
        self._providers = Providers(self._kept)
        own = {step for step in self._kept if step.own}
        self._essential = self._providers.of({*names, ANY_NAME})
        needed = own | self._essential | self._providers.of({name for step in own for name in step.statement.uses})
        self.steps = [step for step in self._kept if step in needed]

    def is_essential(self, step: Step) -> bool:
        """A task depends on it, or it is an import or prepares one."""
        statement = step.statement
        return step in self._essential or bool(statement.imports or _PREPARES_IMPORTS.search(statement.source))

    def dependencies(self, name: str) -> Dependencies:
        steps = self._providers.of({name})
        names = {name}.union(*(step.statement.uses for step in steps))
        values = [step.statement for step in steps if not (step.statement.is_definition or step.statement.imports)]
        return Dependencies(steps, names, {bound for statement in values for bound in statement.binds} & names - {name})

    @cached_property
    def cells(self) -> dict[int, list[Step]]:
        return {cell: list(steps) for cell, steps in groupby(self.program, key=lambda step: step.cell)}


class Providers:
    """Finds the steps that bind or change some names, and those that they need in turn."""

    def __init__(self, steps: Sequence[Step]) -> None:
        imported = {name for step in steps if step.statement.imports for name in step.statement.binds}
        self._by_name: dict[str, list[Step]] = defaultdict(list)
        for step in steps:
            for name in step.statement.binds | (step.statement.changes - imported):
                self._by_name[name].append(step)

    def of(self, names: Iterable[str]) -> set[Step]:
        found: set[Step] = set()
        seen, waiting = set(names), list(names)
        while waiting:
            for step in self._by_name.get(waiting.pop(), ()):
                if step not in found:
                    found.add(step)
                    waiting += step.statement.uses - seen
                    seen |= step.statement.uses
        return found
