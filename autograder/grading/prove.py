"""Showing that an assignment's checks are right: what should pass does, and what should not is caught and named."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from autograder.authoring.cases import Mistake, read_mistakes, read_variants
from autograder.authoring.handout import load_handout
from autograder.authoring.source import read_source
from autograder.collect.work import Work
from autograder.course import Assignment
from autograder.errors import UserError
from autograder.result import Result


@dataclass(frozen=True)
class Claim:
    kind: Literal["solution", "blank", "variant", "mistake"]
    id: str
    work: Work
    tasks: tuple[str, ...]
    # The mistake that the report has to name.
    named: str | None = None

    def objection(self, result: Result) -> str | None:
        if result.status != "graded":
            return result.problem
        failed = [check for task in result.tasks.values() for check in task.checks if check.outcome == "failed"]
        first = f"{failed[0].id}: {failed[0].message}" if failed else ""
        if self.kind == "blank":
            return f"earns {result.score:g} points" if result.score else None
        if self.kind != "mistake":
            return f"fails {first}" if failed else None
        if result.score == sum(task.max_score for task in result.tasks.values()):
            return "loses no marks"
        named = {check.mistake for check in failed} - {None}
        if wrongly := named - {self.named}:
            return f"gets the hint of {', '.join(sorted(map(str, wrongly)))}; it fails {first}"
        return f"gets no hint; it fails {first}" if self.named and not named else None


def claims(assignment: Assignment) -> Iterator[Claim]:
    handout = load_handout(assignment)
    references = {cell.heading.task: cell.solved for cell in read_source(assignment.source) if cell.heading.task}
    yield Claim("blank", "blank", Work.of_code(*handout.code_cells), tuple(references))
    for task, reference in references.items():
        # Alone, so that no task turns out to depend on another.
        yield Claim("solution", task, Work.of_code(reference), (task,))
    mistakes = read_mistakes(assignment)
    for identifier, case in [*read_variants(assignment).items(), *mistakes.items()]:
        if case.task not in references:
            raise UserError(f"{identifier} is about the task '{case.task}'; the tasks are {', '.join(references)}.")
        work = Work.of_code(case.apply(references[case.task], identifier))
        if isinstance(case, Mistake):
            yield Claim("mistake", identifier, work, (case.task,), identifier if case.hint else case.same_as)
        else:
            yield Claim("variant", identifier, work, (case.task,))
