"""What a class's results add up to."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from autograder.ledger.remarks import Topic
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
    # In brief, by the id of the report.
    results: dict[str, Result] = field(default_factory=dict)
    # By student.
    missing: dict[str, Result] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)
    remarks: dict[Topic, list[str]] = field(default_factory=dict)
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
        self.results[identifier] = result.brief()

    @property
    def ungraded(self) -> dict[str, Result]:
        return {identifier: result for identifier, result in self.results.items() if result.status != "graded"}

    @property
    def troubled(self) -> dict[str, Result]:
        """Those that could not be graded, or whose students' grade is held back."""
        return {key: each for key, each in self.results.items() if each.problem or (each.held and each.students)}

    @property
    def held_without_work(self) -> list[Result]:
        return [result for result in self.missing.values() if result.held]

    def of_submissions(self, submissions: Collection[str]) -> list[Result]:
        return [result for result in self.results.values() if result.submission in submissions]
