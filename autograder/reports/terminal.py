"""Results in the terminal."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from autograder.gradebook.store import Move
from autograder.i18n import _
from autograder.reports.summary import ClassSummary
from autograder.reports.words import days_late, grade, points, who, word
from autograder.result import Result


def show_results(console: Console, results: list[Result]) -> None:
    headers = [_("Score"), _("To mark"), _("Days late"), _("Grade")]
    columns = [Column(header, justify="right", no_wrap=True) for header in headers]
    width = min(max((len(who(result)) for result in results), default=0), 36)
    table = Table(Column(_("Student"), overflow="fold", min_width=width), *columns, _("Lost points in"), box=None)
    for result in results:
        lost = [name for name, task in result.tasks.items() if task.score + task.pending < task.max_score]
        score = word(result.status) if result.score is None else f"{points(result.score)} / {points(result.max_score)}"
        remark = _("every task") if len(lost) == len(result.tasks) > 1 else ", ".join(lost)
        table.add_row(
            _plain(who(result)), score, points(result.pending or None), days_late(result), grade(result), remark
        )
    table.columns = [column for column in table.columns if any(column.cells)]
    console.print(table)


def remarks() -> Console:
    return Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def show_lines(console: Console, lines: Iterable[str]) -> None:
    for line in lines:
        console.print(_plain(line))


def show_problems(console: Console, summary: ClassSummary) -> None:
    # A faulty check gives a whole class the same problem.
    sharing: dict[str, list[str]] = {}
    for each in summary.troubled:
        sharing.setdefault(f"({word(each.status)}): {each.problem or each.held}", []).append(who(each))
    show_lines(console, (f"{'; '.join(students)} {problem}" for problem, students in sharing.items()))
    for lines in summary.remarks.values():
        show_lines(console, lines)
    if summary.absent:
        show_lines(console, [f"{_('Handed in nothing')}: {', '.join(summary.absent)}"])


def show_moves(console: Console, moves: list[Move]) -> None:
    table = Table(_("Student"), _("Before"), _("Now"), _("Change"), _("Because of"), box=None)
    for move in sorted(moves, key=lambda move: move.id):
        before, after = move.before, move.after
        change = "" if isinstance(before, str) or isinstance(after, str) else f"{round(after - before, 2):+g}"
        shown = [word(state) if isinstance(state, str) else points(state) for state in (before, after)]
        table.add_row(_plain(move.id), *shown, change, _("the checks") if move.same_work else _("new work"))
    if moves:
        console.print(_("Scores that moved:"), table)


def _plain(text: str) -> Text:
    """A student's text, with no markup and no terminal escape."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))
