"""Results in the terminal."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.table import Table
from rich.text import Text

from autograder.gradebook.moves import Move
from autograder.i18n import _
from autograder.reports.summary import ClassSummary
from autograder.reports.words import days_late, grade, points, who, word
from autograder.result import Result


def show_results(console: Console, results: list[Result]) -> None:
    headers = [_("Student"), _("Score"), _("To mark"), _("Days late"), _("Grade"), _("Lost points in")]
    rows = [_row(result) for result in results]
    table, shown = Table(box=None), []
    for index, (header, *cells) in enumerate(zip(headers, *rows, strict=True)):
        if any(cells):
            # A figure keeps its width; names and tasks wrap in what is left.
            width = max(map(len, [*header.split(), *cells])) if 0 < index < len(headers) - 1 else None
            table.add_column(header, justify="right" if width else "left", overflow="fold", width=width)
            shown.append(map(_plain, cells))
    for row in zip(*shown, strict=True):
        table.add_row(*row)
    console.print(table)


def _row(result: Result) -> list[str]:
    lost = [name for name, task in result.tasks.items() if task.score + task.pending < task.max_score]
    score = word(result.status) if result.score is None else f"{points(result.score)} / {points(result.max_score)}"
    remark = _("every task") if len(lost) == len(result.tasks) > 1 else ", ".join(lost[:3]) + ", …" * (len(lost) > 3)
    return [who(result), score, points(result.pending or None), days_late(result), grade(result), remark]


def remarks() -> Console:
    return Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def show_lines(console: Console, lines: Iterable[str]) -> None:
    for line in lines:
        console.print(_plain(line))


def show_problems(console: Console, summary: ClassSummary) -> None:
    # A faulty check gives a whole class the same problem.
    sharing: dict[str, list[str]] = {}
    for each in [*summary.troubled.values(), *summary.held_without_work]:
        sharing.setdefault(f"({word(each.status)}): {each.problem or each.held}", []).append(who(each))
    show_lines(console, (f"{'; '.join(students)} {problem}" for problem, students in sharing.items()))
    for lines in summary.remarks.values():
        show_lines(console, lines)
    if summary.absent:
        show_lines(console, [f"{_('Handed in nothing')}: {', '.join(summary.absent)}"])


def show_moves(console: Console, moves: list[Move], summary: ClassSummary) -> None:
    table = Table(_("Student"), _("Before"), _("Now"), _("Change"), _("Because of"), box=None)
    results = {result.submission: result for result in summary.results.values()}
    for move in sorted(moves, key=lambda move: move.id):
        before, after = move.before, move.after
        change = "" if isinstance(before, str) or isinstance(after, str) else f"{round(after - before, 2):+g}"
        shown = [word(state) if isinstance(state, str) else points(state) for state in (before, after)]
        cause = _("the checks") if move.same_work else _("new work")
        table.add_row(_plain(who(results[move.id])), *shown, change, cause)
    if moves:
        console.print(_("Scores that moved:"), table)


def _plain(text: str) -> Text:
    """A student's text, with no markup and no terminal escape."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))
