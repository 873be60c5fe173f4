"""What a report says of how the notebook ran."""

import re
from collections.abc import Iterator

from autograder.grading.plan import Plan
from autograder.grading.runner import Runner
from autograder.i18n import _

_MOST_NOTES = 10
_SHELL = re.compile(r"get_ipython\(\)\.(system\(|getoutput\(|run_cell_magic\('(bash|sh|script)')|google\.colab")


def run_notes(plan: Plan, quick: Runner, failed_names: list[str], ran_in_full: bool) -> list[str]:
    notes = list(_redefinitions(plan, failed_names))
    if ran_in_full:
        notes.append(_("The notebook was also run in full, cell by cell. The better result of each task counts."))
    if any(step.own and _SHELL.search(step.statement.source) for step in plan.steps):
        notes.append(_("Shell commands and google.colab do nothing while grading."))
    for cell, failure in quick.unread.items():
        notes.append(_("Cell {cell} was not run. {cause}").format(cell=cell, cause=failure.describe()))
    return list(dict.fromkeys([*notes, *_errors(plan, quick, ran_in_full)]))[:_MOST_NOTES]


def _redefinitions(plan: Plan, names: list[str]) -> Iterator[str]:
    definitions = [step for step in plan.steps if step.own and step.statement.is_definition]
    for name in names:
        if len(cells := sorted({step.cell for step in definitions if name in step.statement.binds})) > 1:
            note = _("`{name}` is defined in cells {cells}. The last definition that runs is the one that counts.")
            yield note.format(name=name, cells=", ".join(map(str, cells[-_MOST_NOTES:])))


def _errors(plan: Plan, quick: Runner, ran_in_full: bool) -> Iterator[str]:
    """Those of the student's own statements, unless a shortcut of the quick run may be the cause."""
    bound = {name for step in plan.program for name in step.statement.binds}
    declared = [re.findall(r"\bglobal (.*)", step.statement.source) for step in plan.steps]
    bound.update(name for lines in declared for line in lines for name in re.findall(r"\w+", line))
    was_cut = False
    for step, failure in quick.failures.items():
        if not step.own or step.cell < 0 or failure.kind == "NotImplementedError":
            continue
        was_skipped = failure.kind == "NameError" and failure.missing in bound
        if failure.kind == "OutOfTime":
            was_cut = True
            if not ran_in_full:
                note = _("Cell {cell} was cut short or skipped to save time, which cost no points.")
                yield note.format(cell=step.cell)
        elif failure.kind == "SyntaxError" or not (was_cut or was_skipped or _SHELL.search(step.statement.source)):
            yield failure.describe()
