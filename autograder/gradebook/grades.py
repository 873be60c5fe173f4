"""The one function that computes a final grade."""

from decimal import ROUND_HALF_UP, Decimal

from autograder.collect.people import Person
from autograder.course import Assignment, Scale
from autograder.i18n import _
from autograder.ledger.counted import Counted
from autograder.result import Result


def with_grade(
    marked: Result, counted: Counted, students: list[Person], slip_days: int | None, assignment: Assignment
) -> Result:
    """The marked result as it stands for these students, who use so many slip days. None if that is not known."""
    result, policy = marked.model_copy(), assignment.late_policy
    result.submission, result.students = counted.id, [person.id for person in students]
    result.names = [person.name for person in students] if any(person.name for person in students) else []
    result.handed_in, result.days_late, result.slip_days = counted.handed_in, counted.days_late, slip_days or 0
    result.late = result.days_late != 0
    causes = [counted.held or _doubt(counted, result, slip_days), result.held]
    result.held = " ".join(filter(None, [*causes, *(task.held for task in result.tasks.values())])) or None
    scale = assignment.course.settings.scale or Scale(max=result.max_score or 1)
    result.max_grade = scale.max
    if result.score is not None and result.max_score and not result.held:
        percent = min(((result.days_late or 0) - result.slip_days) * policy.percent_per_day, policy.max_percent)
        result.penalty = round(min(result.score, result.max_score * percent / 100), 6)
        if not result.pending:
            result.grade = rounded((result.score - result.penalty) / result.max_score * scale.max, scale.decimals)
    return result


def _doubt(counted: Counted, result: Result, slip_days: int | None) -> str | None:
    if counted.rival and result.score == 0:
        message = _("It earns nothing, and {submission} names its author as a partner. Choose one under `owners`.")
        return message.format(submission=counted.rival)
    if slip_days is None:
        return _(
            "It is late, and the slip days left are not known while an earlier assignment has held or unmatched work."
        )
    return None


def without_questions(result: Result) -> Result:
    """As if the assignment had no written questions."""
    if not result.tasks:
        return result
    tasks = {name: task for name, task in result.tasks.items() if task.answer is None}
    points = sum(task.max_score for task in tasks.values())
    return result.model_copy(update={"tasks": tasks, "max_score": points}).totalled()


def rounded(value: float, decimals: int) -> float:
    """Halves go up: 2.95 passes as 3.0, though as a float, or as a sum of thirds, it falls just short."""
    return float(Decimal(f"{value:.6f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))
