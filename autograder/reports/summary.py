"""What a class's results add up to."""

from collections import Counter
from dataclasses import dataclass, field

from autograder.result import Outcome, Result


@dataclass
class CheckTally:
    title: str
    outcomes: Counter[Outcome] = field(default_factory=Counter)

    @property
    def pass_rate(self) -> float:
        return self.outcomes["passed"] / self.outcomes.total()


@dataclass
class ClassSummary:
    # Without their checks, figures and notes, so that a large class fits in memory.
    results: dict[str, Result] = field(default_factory=dict)
    task_titles: dict[str, str] = field(default_factory=dict)
    checks: dict[str, dict[str, CheckTally]] = field(default_factory=dict)
    hints: Counter[str] = field(default_factory=Counter)

    def add(self, identifier: str, result: Result) -> None:
        for name, task in result.tasks.items():
            self.task_titles.setdefault(name, task.title)
            for check in task.checks:
                tallies = self.checks.setdefault(name, {})
                if check.id not in tallies:
                    tallies[check.id] = CheckTally(check.title)
                tallies[check.id].outcomes[check.outcome] += 1
        self.hints.update(sorted({check.hint for task in result.tasks.values() for check in task.checks if check.hint}))
        emptied: dict[str, object] = {"checks": (), "figures": (), "comparisons": (), "answer": None}
        tasks = {name: task.model_copy(update=emptied) for name, task in result.tasks.items()}
        self.results[identifier] = result.model_copy(update={"tasks": tasks, "notes": ()})

    @property
    def ungraded(self) -> dict[str, Result]:
        return {identifier: result for identifier, result in self.results.items() if result.status != "graded"}
