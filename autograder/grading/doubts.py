"""Why the quick run may have cost a task its points."""

import builtins
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

from autograder.grading.failures import LIMITS, Failure
from autograder.grading.plan import ANY_NAME, Dependencies, Plan, Step
from autograder.grading.runner import Runner

_STAND_INS = re.compile(r"get_ipython\(\)\.(system|getoutput)\(|= *!|google\.colab|\b(ProcessPoolExecutor|Pool)\(")
_FINDS_NAMES_AS_IT_RUNS = {"eval", "exec", "globals", "locals", "vars", "_", "__", "Out"}
_GUARD = re.compile(r"(try|if|for|while|with)\b")


@dataclass(frozen=True)
class Doubts:
    """About one task that lost points. `crashes` are the failures of the checks' calls."""

    name: str
    code: str
    plan: Plan
    quick: Runner
    crashes: list[Failure]

    @cached_property
    def dependencies(self) -> Dependencies:
        return self.plan.dependencies(self.name)

    @property
    def call_for_full_run(self) -> bool:
        """Whether a shortcut touched code that may matter. Skipping released cells that nothing names is none."""
        failures, names = self.quick.failures, self.dependencies.names
        return bool(
            self.quick.unread
            or self.stopped_steps
            or (self.rebound_later and self.dependencies.steps.intersection(self._later))
            or self.guarded_step
            or any(failure.kind in LIMITS for failure in failures.values())
            or any(self._ran_what_jupyter_would_not(cell) for cell in {step.cell for step in failures})
            or any(step.statement.binds & names for step in self.plan.overruled)
            or any(self._may_be_bound_in_full(crash.missing) for crash in self.crashes if crash.missing)
            or (self.crashes and names & _FINDS_NAMES_AS_IT_RUNS)
        )

    @property
    def call_for_earlier_look(self) -> bool:
        """Whether code after the task's definition may have spoilt it, as `del helper` or `%reset` can."""
        crashed = any(crash.kind not in ("NotImplementedError", *LIMITS) for crash in self.crashes)
        acts = [step for step in self._later if not (step.statement.is_definition or step.statement.imports)]
        return self.rebound_later or (crashed and any(step.own for step in acts))

    @cached_property
    def rebound_later(self) -> bool:
        earlier = [step.statement for step in self.plan.steps[: len(self.plan.steps) - len(self._later)]]
        imports, sources = {each for step in earlier for each in step.imports}, {step.source for step in earlier}
        modules = {name for statement in earlier if statement.imports for name in statement.binds}
        known = {self.name, ANY_NAME, *(name for statement in earlier for name in statement.binds), *dir(builtins)}
        names = self.dependencies.names | {ANY_NAME}
        for step in self._later:
            statement = step.statement
            repeats = statement.imports <= imports if statement.imports else statement.source in sources
            if not repeats and (statement.binds | (statement.changes - modules)) & names & known:
                return True
            if step.own and statement.uses & self.dependencies.data and not statement.is_definition:
                return True
            # A helper's first definition may come below the task.
            known |= statement.binds
        return False

    @cached_property
    def stopped_steps(self) -> dict[Step, Failure]:
        """The steps behind the task that met a limit, or needed something that is not here."""
        return {
            step: failure
            for step, failure in self.quick.failures.items()
            if failure.is_obstacle and self._may_matter(step)
        }

    @property
    def unreadable_steps(self) -> list[Failure]:
        failures = self.quick.failures.items()
        return [failure for step, failure in failures if failure.kind == "SyntaxError" and self._may_matter(step)]

    @property
    def step_with_stand_in(self) -> Step | None:
        steps = (step for step in self.plan.steps if step.own and step in self.dependencies.steps)
        return next((step for step in steps if _STAND_INS.search(step.statement.source)), None)

    @property
    def guarded_step(self) -> Step | None:
        """One that defines what is missing only if it finds something, as `try: from mine import helper` does."""
        missing = {self.name if crash.kind == "NotImplementedError" else crash.missing for crash in self.crashes} - {""}
        for step in self.plan.steps if missing else ():
            source, binds = step.statement.source, step.statement.binds
            may_define = ANY_NAME in binds or (binds & missing and source.startswith(("try", "if")))
            if step.own and may_define and _GUARD.match(source) and step not in self.quick.failures:
                return step
        return None

    @cached_property
    def _later(self) -> list[Step]:
        definition = self.quick.defined_by.get(self.name)
        return self.plan.steps[self.plan.steps.index(definition) + 1 :] if definition else []

    def _may_matter(self, step: Step) -> bool:
        return self.dependencies.involve(step) or (ANY_NAME in step.statement.binds and bool(self.crashes))

    def _may_be_bound_in_full(self, name: str) -> bool:
        """By a released statement that was skipped, a function that one calls, or a magic such as `%%capture NAME`."""
        skipped = set(self.plan.program) - set(self.plan.steps)
        unseen = re.search(rf"(?m)^[ \t]*(%|global ).{{0,200}}\b{re.escape(name)}\b", self.code)
        return bool(unseen) or any(name in step.statement.binds for step in skipped)

    def _ran_what_jupyter_would_not(self, cell: int) -> bool:
        """It runs nothing of a cell that has a syntax error, and nothing after any other error."""
        steps = self.plan.cells[cell]
        if any(step.statement.syntax_error for step in steps):
            unreached = [step for step in steps if not step.statement.syntax_error]
        else:
            unreached = list(dropwhile(lambda step: step not in self.quick.failures, steps))[1:]
        return any(step.own and step in self.dependencies.steps for step in unreached)
