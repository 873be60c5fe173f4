"""Results as plain text, for the tools that show them in pages of their own."""

from textwrap import indent

from autograder.i18n import _
from autograder.reports.words import points, word
from autograder.result import CheckResult, TaskResult


def explanation(check: CheckResult) -> str:
    return f"{check.message}\n" + _("Your mistake: {hint}").format(hint=check.hint) if check.hint else check.message


def comparisons(task: TaskResult) -> list[str]:
    return [
        _("{measure}: yours {student}, {library} {expected:.4g}").format_map(
            dict(row, student="—" if row.student is None else f"{row.student:.4g}")
        )
        for row in task.comparisons
    ]


def task_report(task: TaskResult) -> str:
    checks = [f"[{word(check.outcome)}] {check.title}\n{indent(explanation(check), '    ')}" for check in task.checks]
    heading = f"{task.title}: {points(task.score)} / {points(task.max_score)}"
    return "\n".join([heading, *map(str.rstrip, checks), *comparisons(task)])
