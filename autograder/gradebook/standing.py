"""A submission's result as it stands. This is the one place where a final grade is computed."""

import math
from decimal import ROUND_HALF_UP, Decimal

from autograder.course import Assignment, LatePolicy, Scale
from autograder.gradebook.credit import Credit
from autograder.gradebook.marks import marked_result
from autograder.gradebook.matching import Matching
from autograder.gradebook.store import Gradebook
from autograder.i18n import _
from autograder.result import Result

_MOST_DAYS_LATE = 300


def standing(
    assignment: Assignment,
    gradebook: Gradebook,
    identifier: str,
    credit: Credit | None = None,
    automatic_only: bool = False,
) -> Result:
    """With `automatic_only`, it is as if the assignment had no written questions."""
    credit = credit or Credit.stored(gradebook, identifier) or settle(assignment, gradebook).credits[identifier]
    result, policy = marked_result(gradebook, identifier), assignment.late_policy
    if automatic_only and result.tasks:
        tasks = {name: task for name, task in result.tasks.items() if task.answer is None}
        points = sum(task.max_score for task in tasks.values())
        result = result.model_copy(update={"tasks": tasks, "max_score": points}).totalled()
    result.submission, result.students, result.names = identifier, credit.students, credit.names
    result.handed_in, result.days_late = credit.handed_in, _days_late(credit, policy)
    result.late = result.days_late != 0
    causes = [_held(credit, result, costs=bool(credit.due and policy.percent_per_day)), result.held]
    result.held = " ".join(filter(None, [*causes, *(task.held for task in result.tasks.values())])) or None
    scale = assignment.course.settings.scale or Scale(max=result.max_score or 1)
    result.max_grade = scale.max
    if result.score is not None and result.max_score and not result.held:
        percent = min((result.days_late or 0) * policy.percent_per_day, policy.max_percent)
        result.penalty = round(min(result.score, result.max_score * percent / 100), 6)
        if not result.pending:
            result.grade = rounded((result.score - result.penalty) / result.max_score * scale.max, scale.decimals)
    return result


def settle(assignment: Assignment, gradebook: Gradebook) -> Matching:
    """Work out for whom each submission counts, and keep that for `standing`."""
    matching = Matching(assignment, gradebook)
    gradebook.set_credits({identifier: credit.model_dump_json() for identifier, credit in matching.credits.items()})
    return matching


def rounded(value: float, decimals: int) -> float:
    """Halves go up: 2.95 passes as 3.0, though as a float, or as a sum of thirds, it falls just short."""
    return float(Decimal(f"{value:.6f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))


def _days_late(credit: Credit, policy: LatePolicy) -> int | None:
    if not credit.handed_in or not credit.due:
        return None if credit.flagged_late else 0
    # 23:59:30 is in time for 23:59.
    minutes = credit.handed_in.timestamp() // 60 - credit.due.timestamp() // 60
    return math.ceil(minutes / (24 * 60)) if minutes > policy.grace_minutes else 0


def _held(credit: Credit, result: Result, costs: bool) -> str | None:
    days_late = result.days_late
    if not credit.students:
        return _("It counts for no student.")
    if credit.outdated:
        return _("It was handed in again since it was graded, or this worksheet is old. Grade new downloads.")
    if credit.partners_work and result.score == 0:
        message = _("It earns nothing, and {submission} names its author as a partner. Choose one under `owners`.")
        return message.format(submission=credit.partners_work)
    if credit.mismatched and (costs or credit.latest):
        return _(
            "The download or the worksheet is out of date, or the work was withdrawn. Grade new ones, "
            "or settle it under `handed_in` or `owners`."
        )
    if credit.same_file_later:
        return _("It has a newer time, but the same work. Grade a new download, or give the time under `handed_in`.")
    if credit.timed_other_work:
        return _("Other work came after you gave its time under `handed_in`. Delete that time, or change it.")
    if costs and (days_late or 0) > _MOST_DAYS_LATE:
        return _("It seems to be a year late. Check the year of `due` in course.yml.")
    if costs and days_late is None:
        return _("The LMS marks it late but gives no time. Add the time under `handed_in` in course.yml.")
    if costs and days_late and credit.doubtful_extension:
        message = _(
            "It is late, unless the extension of '{id}' is for it. That needs the uploader's id and a later date."
        )
        return message.format(id=credit.doubtful_extension)
    return None
