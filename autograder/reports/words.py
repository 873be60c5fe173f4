"""How statuses, outcomes and points read in a report."""

from autograder.i18n import _
from autograder.result import Result


def word(key: str) -> str:
    return {
        "graded": _("graded"),
        "unreadable": _("unreadable"),
        "missing": _("missing"),
        "grader_error": _("grader error"),
        "passed": _("passed"),
        "failed": _("failed"),
        "blocked": _("waiting"),
        "conflicts": _("Conflicts"),
        "unmatched": _("Unmatched"),
        "attempts": _("Attempts"),
        "times": _("Times"),
    }[key]


def points(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


def grade(result: Result) -> str:
    return "" if result.grade is None else f"{result.grade:.10g}"


def who(result: Result) -> str:
    names = result.names or [""] * len(result.students)
    labels = [f"{name} ({key})" if name else key for key, name in zip(result.students, names, strict=False)]
    return ", ".join(labels) or result.submission


def days_late(result: Result) -> str:
    return "" if not result.late else str(result.days_late or "?")


def lateness(result: Result) -> str:
    if not result.late or result.days_late is None:
        return _("Handed in late.") if result.late else ""
    message = _("Days late: {days}. Points deducted: {points}.")
    if result.slip_days:
        message = _("Days late: {days}. Slip days used: {slip_days}. Points deducted: {points}.")
    return message.format(days=result.days_late, slip_days=result.slip_days, points=points(result.penalty))
