"""One run of a submission's notebook: its code, then the checks' calls into it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from pydantic import BaseModel, TypeAdapter, ValidationError

from autograder.authoring.handout import Handout
from autograder.collect.work import Work
from autograder.grading.failures import Failure, Place
from autograder.grading.plan import ANY_NAME, SET_UP, Plan, Providers, Statement, Step
from autograder.grading.session import Failed, Session
from autograder.i18n import _
from autograder.sandbox.launcher import Launcher

# In the quick run, what each statement that no task depends on may use, and all of them together.
_SIDE_SECONDS, _ALL_SIDE_SECONDS = 1.0, 2.0
# In the full run, the part of a submission's time that one of the student's cells may use.
_CELL_SHARE = 1 / 3
_STATEMENTS = TypeAdapter(list[Statement])


@dataclass
class RunContext:
    """What all submissions of an assignment share."""

    launcher: Launcher
    handout: Handout
    # From the first process, before it has run any student's code.
    released_statements: dict[str, list[Statement]] = field(default_factory=dict)

    @property
    def released(self) -> list[Statement]:
        return [statement for source in self.handout.code_cells for statement in self.released_statements[source]]


class Progress(BaseModel):
    """The tasks' names that a step defined, and the tasks whose self-check stands as passed after it."""

    defined: set[str] = set()
    passed: set[str] = set()


class Runner:
    def __init__(self, context: RunContext, work: Work, inputs_are_secret: bool) -> None:
        self._context, self._work, self._inputs_are_secret = context, work, inputs_are_secret
        self._limits = context.launcher.limits
        self._session = Session(context.launcher)
        self._has_seen_secrets = self._runs_whole_cells = False
        self.failures: dict[Step, Failure] = {}
        # The cells that could not even be split into statements.
        self.unread: dict[int, Failure] = {}
        # The step that last defined each task's name.
        self.defined_by: dict[str, Step] = {}

    @property
    def is_out_of_time(self) -> bool:
        return self._session.seconds_used > self._limits.submission_seconds

    def read(self) -> Plan:
        context, handout = self._context, self._context.handout
        if not context.released_statements:
            context.released_statements = {source: self._split(source) for source in handout.code_cells}
        program = [
            (SET_UP, statement)
            for source in handout.code_cells
            for statement in context.released_statements[source]
            if statement.imports or source in handout.setup_cells
        ]
        for number, cell in enumerate(self._work.cells, start=1):
            if cell.kind == "code":
                try:
                    statements = context.released_statements.get(cell.source) or self._split(cell.source)
                except Failed as failed:
                    self.unread[number] = failed.failure
                else:
                    program += [(number, statement) for statement in statements]
        return Plan(program, {statement.shape for statement in context.released}, handout.names.values())

    def run_quickly(self, plan: Plan, essentials_only: bool = False) -> None:
        for _step in self.statements(plan, essentials_only):
            pass

    def statements(self, plan: Plan, essentials_only: bool = False) -> Iterator[Step]:
        """Run the plan's steps, with a pause after each. An error costs only its own statement."""
        self._prepare()
        names, side_seconds = set(self._context.handout.names.values()), 0.0
        for step in plan.steps:
            if plan.is_essential(step):
                self._run(step, self._limits.call_seconds)
                if step.statement.binds & {*names, ANY_NAME}:
                    self.defined_by |= dict.fromkeys(self._progress().defined, step)
            elif essentials_only:
                continue
            elif side_seconds < _ALL_SIDE_SECONDS:
                before = self._session.seconds_used
                self._run(step, _SIDE_SECONDS)
                side_seconds += self._session.seconds_used - before
            elif not step.statement.syntax_error:
                self.failures[step] = Failure(kind="OutOfTime", places=[self._start_of(step)])
            yield step

    def whole_cells(self, plan: Plan) -> Iterator[Progress]:
        """Run every cell as "Restart and run all" does, with a pause after each, going on after an error."""
        self._prepare()
        self._runs_whole_cells = True
        needed, demonstrations_stall = {step.cell for step in plan.steps}, False
        for step in plan.steps:
            if step.cell == SET_UP:
                self._run(step, self._limits.call_seconds)
        self._progress()
        for number, cell in enumerate(self._work.cells, start=1):
            # Once a task has stalled one released cell, it would stall the others too.
            if cell.kind != "code" or (demonstrations_stall and number not in needed):
                continue
            share = self._limits.submission_seconds * _CELL_SHARE if number in needed else 0
            request = {"operation": "run_cell", "source": cell.source, "cell": number}
            if failure := self._change(request, max(share, self._limits.call_seconds)):
                self.failures |= dict.fromkeys(plan.cells.get(number, ()), failure)
                demonstrations_stall |= failure.kind == "OutOfTime" and number not in needed
            yield self._progress()

    def call(self, request: dict[str, Any], plan: Plan) -> Any:
        """Raises `Failed`, with the failure at the root."""
        if request["module"] not in self._context.launcher.probes:
            raise TypeError(f"{request['function']} is not in a file whose name ends in probes.py")
        self._has_seen_secrets = self._inputs_are_secret
        try:
            return self._ask({"operation": "probe", **request})
        except Failed as failed:
            raise Failed(self._root_cause(self._shown(failed.failure), request["name"], plan)) from None

    def passes_self_check(self, task: str) -> bool:
        """Run the released one, after the released statements that it needs. Do it last: they rebind names."""
        names = set(self._context.handout.names.values())
        steps: list[Step] = []
        for statement in self._context.released:
            step = Step(SET_UP, statement, own=False)
            if re.match(rf"""with self_check\(["']{task}["']\)""", statement.source):
                needed = Providers(steps).of(statement.uses | {"passed_self_checks"})
                for earlier in [*(each for each in steps if each in needed), step]:
                    self._change(_request(earlier), self._limits.call_seconds)
                return task in self._progress().passed
            if not statement.binds & names:
                steps.append(step)
        return False

    def close(self) -> None:
        self._session.close()

    def _prepare(self) -> None:
        files = {**self._work.files, **{path: source.encode() for path, source in self._work.modules.items()}}
        for path, content in files.items():
            request = {"operation": "save", "path": path, "content": np.frombuffer(content, np.uint8)}
            self._change(request, self._limits.call_seconds)
        names = list(self._context.handout.names.values())
        self._change({"operation": "prepare", "names": names}, self._limits.call_seconds)

    def _split(self, source: str) -> list[Statement]:
        return _STATEMENTS.validate_python(self._ask({"operation": "split", "cell": source}))

    def _run(self, step: Step, seconds: float) -> None:
        if step.statement.syntax_error:
            failure: Failure | None = Failure(kind="SyntaxError", message=step.statement.syntax_error)
        else:
            failure = self._change(_request(step), seconds)
        if failure:
            self.failures[step] = failure.model_copy(update={"places": failure.places or [self._start_of(step)]})

    def _change(self, request: dict[str, Any], seconds: float) -> Failure | None:
        try:
            self._session.change(request, seconds)
        except Failed as failed:
            return self._shown(failed.failure)
        return None

    def _ask(self, request: dict[str, Any]) -> Any:
        return self._session.ask(request, self._limits.call_seconds)

    def _progress(self) -> Progress:
        with suppress(Failed, ValidationError):
            request = {"operation": "progress"}
            return Progress.model_validate(self._session.change(request, self._limits.call_seconds))
        return Progress()

    def _shown(self, failure: Failure) -> Failure:
        """As a report may show it. The lines of code are read here, since the process could put anything there."""
        if self._has_seen_secrets:
            failure = failure.censored("\n".join([self._work.code, *self._context.handout.names.values()]))
        return failure.model_copy(update={"places": [self._place(each.cell, each.line) for each in failure.places]})

    def _start_of(self, step: Step) -> Place:
        return self._place(step.cell, step.statement.line)

    def _place(self, cell: int, line: int) -> Place:
        source = self._work.cells[cell - 1].source if 0 < cell <= len(self._work.cells) else ""
        lines = _lines(source)
        if self._runs_whole_cells:
            # IPython drops the empty lines at the top.
            line += next((index for index, text in enumerate(lines) if text.strip()), 0)
        return Place(cell=cell, line=line, code=lines[line - 1].strip()[:160] if 0 < line <= len(lines) else "")

    def _root_cause(self, failure: Failure, name: str, plan: Plan) -> Failure:
        """A missing name, a stub still in force or an unfinished model is explained by the statement behind it."""
        is_absent = failure.kind in ("Undefined", "NotImplementedError")
        dependencies, wanted = plan.dependencies(name), name if is_absent else failure.missing
        cause = failure
        for step, earlier in reversed(self.failures.items()):
            if wanted in step.statement.binds:
                cause, wanted = earlier, earlier.missing
            elif cause is failure and earlier.kind == "OutOfTime" and step.own and dependencies.involve(step):
                cause = failure if is_absent else earlier
        return self._with_text_cell(failure, name) if is_absent and cause is failure else cause

    def _with_text_cell(self, failure: Failure, name: str) -> Failure:
        for number, cell in enumerate(self._work.cells, start=1):
            if cell.kind == "text" and re.search(rf"\b(class|def) +{name} *[(:]", cell.source):
                advice = _("Cell {cell} defines `{name}`, but it is a text cell, and only code cells are run.")
                return Failure(kind="NotImplementedError", advice=advice.format(cell=number, name=name))
        return failure


# A cell can have thousands of failures.
@lru_cache(4)
def _lines(source: str) -> list[str]:
    return re.split(r"\r\n?|\n", source)


def _request(step: Step) -> dict[str, Any]:
    statement = step.statement
    return {"operation": "run_statement", "source": statement.source, "cell": step.cell, "line": statement.line}
