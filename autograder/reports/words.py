"""How statuses, outcomes and points read in a report."""

from autograder.i18n import _


def word(key: str) -> str:
    return {
        "graded": _("graded"),
        "unreadable": _("unreadable"),
        "missing": _("missing"),
        "grader_error": _("grader error"),
        "passed": _("passed"),
        "failed": _("failed"),
        "blocked": _("waiting"),
    }[key]


def points(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"
