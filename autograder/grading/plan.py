"""Deciding which of a notebook's statements to run. Only names count: never a cell's id, tag or place."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict


class Statement(BaseModel):
    model_config = ConfigDict(frozen=True)

    source: str
    line: int
    binds: frozenset[str]
    changes: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    shape: str = ""
    is_import: bool = False
    syntax_error: str | None = None


@dataclass(frozen=True)
class Step:
    # Cells count from 1. The released set-up, which runs before them, has negative numbers.
    cell: int
    statement: Statement
    essential: bool
    own: bool


def plan(program: list[tuple[int, Statement]], released_shapes: set[str], names: Iterable[str]) -> list[Step]:
    """Every statement of the student's own, and those of the released notebook that something needs.

    A statement is essential if one of the tasks' `names` depends on it.
    """
    kept: list[tuple[int, Statement]] = []
    own: set[int] = set()
    bound_by_student: set[str] = set()
    for cell, statement in program:
        if statement.shape not in released_shapes:
            own.add(len(kept))
            bound_by_student |= statement.binds
        elif statement.binds & bound_by_student and not statement.is_import:
            # An untouched stub or demonstration never replaces what the student defined above it.
            continue
        kept.append((cell, statement))
    statements = [statement for _, statement in kept]
    essential = _providers(statements, {*names, "*"})
    needed = own | essential | _providers(statements, {name for index in own for name in statements[index].uses})
    return [Step(*kept[index], index in essential, index in own) for index in sorted(needed)]


def _providers(statements: list[Statement], names: set[str]) -> set[int]:
    """The statements that bind or change these names, and those that they need in turn."""
    imported = {name for statement in statements if statement.is_import for name in statement.binds}
    by_name = defaultdict(list)
    for index, statement in enumerate(statements):
        for name in statement.binds | (statement.changes - imported):
            by_name[name].append(index)
    found: set[int] = set()
    waiting = list(names)
    while waiting:
        for index in by_name.pop(waiting.pop(), []):
            if index not in found:
                found.add(index)
                waiting += statements[index].uses
    return found
