"""Running one task's checks, and turning their outcomes into points and messages."""

from collections.abc import Callable

import pytest

from autograder.authoring.handout import Handout
from autograder.checks import Student
from autograder.course import Assignment
from autograder.grading.pytest_session import Value, with_pytest_session
from autograder.grading.suite import Check, Suite
from autograder.i18n import _
from autograder.result import CheckResult, Outcome, TaskResult


class Scorer:
    def __init__(self, suite: Suite, handout: Handout, hints: dict[str, str]) -> None:
        self._suite, self._tasks, self._hints = suite, handout.tasks, hints

    def score(self, identifier: str, student: Student, seed: int) -> TaskResult:
        """Anything but a failed assertion is the check's own fault, and is raised."""
        task, checks = self._tasks[identifier], self._suite.checks[identifier]
        total_weight = sum(check.weight for check in checks)
        results: list[CheckResult] = []
        # For each family that did not pass, the title of the failure at the root.
        roots: dict[str, str] = {}
        with self._suite.examining(student, seed):
            for check in checks:
                root = next((roots[needed] for needed in check.needs if needed in roots), None)
                message, mistake = (None, None) if root else self._run(check)
                # A check that fails for a reason already given adds nothing.
                root = root or next((seen.title for seen in results if _same_failure(seen, message, mistake)), None)
                outcome: Outcome = "blocked" if root else "passed" if message is None else "failed"
                if outcome != "passed":
                    roots.setdefault(check.family, root or check.title)
                if root:
                    message, mistake = _("Waiting on: {check}").format(check=root), None
                points = task.points * check.weight / total_weight
                results.append(
                    CheckResult(
                        id=check.id,
                        title=check.title,
                        outcome=outcome,
                        score=round(points, 6) if outcome == "passed" else 0,
                        max_score=round(points, 6),
                        message=message or "",
                        hint=_(self._hints[mistake]) if mistake else None,
                        mistake=mistake,
                        hidden=check.hidden,
                    )
                )
        earned = sum(check.weight for check, result in zip(checks, results, strict=True) if result.outcome == "passed")
        return TaskResult(
            title=task.title,
            score=round(task.points * earned / total_weight, 6),
            max_score=task.points,
            checks=results,
            comparisons=student.comparisons,
            figures=student.figures,
        )

    def _run(self, check: Check) -> tuple[str | None, str | None]:
        try:
            self._suite.run(check)
        except (AssertionError, pytest.fail.Exception) as failure:
            message = str(failure)[:2000].encode(errors="replace").decode()
            return message or _("The result is not the expected one."), getattr(failure, "mistake", None)
        except pytest.skip.Exception as skipped:
            raise RuntimeError(f"{check.id} was skipped: {skipped}") from skipped
        return None, None


def with_scorer(
    assignment: Assignment, handout: Handout, hints: dict[str, str], use: Callable[[Scorer], Value]
) -> Value:
    """Load the checks into this process, and give what `use` returns. The scorer works only within that call."""
    return with_pytest_session(assignment, lambda session: use(Scorer(Suite(session, handout), handout, hints)))


def _same_failure(seen: CheckResult, message: str | None, mistake: str | None) -> bool:
    return seen.outcome == "failed" and (seen.message == message or (mistake is not None and seen.mistake == mistake))
