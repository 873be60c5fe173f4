"""Keeping one submission's notebook alive in a confined process, through whatever its code does."""

import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from autograder.authoring.handout import Handout
from autograder.collect.work import Work
from autograder.grading.failures import Failure, Place
from autograder.grading.plan import Statement, Step, plan
from autograder.i18n import _
from autograder.sandbox.nursery import Nursery
from autograder.sandbox.process import Confined, Died, Overran

# Statements that no task depends on: (seconds that they have used together, seconds that the next one gets).
_SIDE_ALLOWANCES = [(2.0, 1.0), (15.0, 0.05)]
_MAX_NOTES = 10
_STATEMENTS = TypeAdapter(list[Statement])


@dataclass
class Stage:
    """What all submissions of an assignment share."""

    nursery: Nursery
    handout: Handout
    probes: dict[str, str]
    released_statements: dict[str, list[Statement]] = field(default_factory=dict)


class _Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Runner:
    def __init__(self, stage: Stage, work: Work, essentials_only: bool = False) -> None:
        self._stage, self._work = stage, work
        self._limits = stage.nursery.limits
        self._process: Confined | None = None
        self._seconds_used = 0.0
        # Run again, in order, when a new process takes the place of one that died.
        self._history: list[dict[str, Any]] = []
        self._failures: list[tuple[Step, Failure]] = []
        self._essentials_only = essentials_only
        self.notes: list[str] = []

    def start(self) -> None:
        steps = self._plan()
        self._do({"operation": "save", "files": self._work.modules}, self._limits.call_seconds)
        self._do({"operation": "load", "modules": self._stage.probes}, self._limits.call_seconds)
        side_seconds = 0.0
        for step in steps:
            if step.essential or step.statement.is_import:
                self._run(step, self._limits.call_seconds)
            elif not self._essentials_only:
                before = self._seconds_used
                if seconds := next((allowed for used, allowed in _SIDE_ALLOWANCES if side_seconds < used), None):
                    self._run(step, seconds)
                side_seconds += self._seconds_used - before
        self._take_notes(steps)

    def call(self, request: dict[str, Any]) -> Any:
        if request["module"] not in self._stage.probes:
            raise TypeError(f"{request['function']} is not in a file whose name ends in probes.py")
        try:
            return self._ask({"operation": "probe", **request}, self._limits.call_seconds)
        except _Failed as failed:
            raise self._root_cause(failed.failure, request["name"]).as_error() from None

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _plan(self) -> list[Step]:
        handout, known = self._stage.handout, self._stage.released_statements
        if not known:
            # No student code has run in this process yet, so what it says can be shared.
            known.update({source: self._split(source) for source in handout.code_cells})
        released = [(source, statement) for source in handout.code_cells for statement in known[source]]
        program = [
            (-1, statement) for source, statement in released if statement.is_import or source in handout.setup_cells
        ]
        for number, cell in enumerate(self._work.cells, start=1):
            if cell.kind == "code":
                try:
                    program += [(number, statement) for statement in known.get(cell.source) or self._split(cell.source)]
                except _Failed as failed:
                    note = _("Cell {cell} was not run. {cause}")
                    self.notes.append(note.format(cell=number, cause=failed.failure.describe()))
        return plan(program, {statement.shape for _source, statement in released}, handout.names.values())

    def _split(self, source: str) -> list[Statement]:
        return _STATEMENTS.validate_python(self._ask({"operation": "split", "cell": source}, self._limits.call_seconds))

    def _run(self, step: Step, seconds: float) -> None:
        statement = step.statement
        place = Place(cell=step.cell, line=statement.line, code=statement.source.partition("\n")[0])
        if statement.syntax_error:
            failure: Failure | None = Failure(kind="SyntaxError", message=statement.syntax_error)
        else:
            request = {"operation": "run", "source": statement.source, "cell": step.cell, "line": statement.line}
            failure = self._do(request, seconds)
        if failure:
            self._failures.append((step, failure.model_copy(update={"places": failure.places or [place]})))

    def _do(self, request: dict[str, Any], seconds: float) -> Failure | None:
        """Change the notebook's state, and remember how."""
        failure = None
        try:
            self._ask(request, seconds)
        except _Failed as failed:
            failure = failed.failure
        if self._process:
            self._history.append(request)
        return failure

    def _ask(self, request: dict[str, Any], seconds: float) -> Any:
        if self._seconds_used > self._limits.submission_seconds:
            raise _Failed(Failure(kind="OutOfTime"))
        before = self._process.seconds_used if self._process else 0.0
        replay = [] if self._process else self._history
        process = self._process = self._process or Confined(self._stage.nursery)
        try:
            for earlier in replay:
                if self._seconds_used + process.seconds_used > self._limits.submission_seconds:
                    raise Overran
                process.ask(earlier, self._limits.call_seconds)
            match process.ask(request, seconds):
                case {"value": value}:
                    return value
                case {"failure": reported}:
                    failure = Failure.model_validate(reported)
                    if failure.kind in ("OutOfTime", "MemoryError"):
                        # Whatever a runaway has piled up must not starve the other tasks.
                        self.close()
                    raise _Failed(failure)
            raise Died("not a reply")
        except (Overran, Died, ValidationError) as ending:
            self.close()
            kind = "OutOfTime" if isinstance(ending, Overran) else "Died"
            raise _Failed(Failure(kind=kind, message=str(ending) if isinstance(ending, Died) else "")) from None
        finally:
            self._seconds_used += process.seconds_used - before

    def _root_cause(self, failure: Failure, name: str) -> Failure:
        """A missing name, or a stub still in force, is explained by the statement that should have defined it."""
        wanted = name if failure.kind in ("Undefined", "NotImplementedError") else failure.missing
        for step, earlier in reversed(self._failures):
            if wanted in step.statement.binds:
                failure, wanted = earlier, earlier.missing
        return failure

    def _take_notes(self, steps: list[Step]) -> None:
        if any(re.search(r"get_ipython\(|google\.colab", step.statement.source) for step in steps if step.own):
            self.notes.append(_("Shell commands, magics and google.colab do nothing while grading."))
        for step, failure in self._failures:
            if not step.own or failure.kind == "NotImplementedError":
                continue
            if failure.kind == "OutOfTime" and not step.essential:
                note = _("Cell {cell}, line {line} takes long and no task depends on it, so it was cut short.")
                self.notes.append(note.format(cell=step.cell, line=step.statement.line))
            else:
                self.notes.append(failure.describe())
        del self.notes[_MAX_NOTES:]
