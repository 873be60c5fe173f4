"""What a report says of how the notebook ran."""

import re

from autograder.grading.plan import Plan
from autograder.grading.runner import Runner
from autograder.i18n import _

_MOST_NOTES = 10


def run_notes(plan: Plan, quick: Runner, ran_in_full: bool) -> list[str]:
    notes = []
    if ran_in_full:
        notes.append(_("The notebook was also run in full, cell by cell. The better result of each task counts."))
    shell = re.compile(r"get_ipython\(\)\.(system|getoutput)\(|google\.colab")
    if any(step.own and shell.search(step.statement.source) for step in plan.steps):
        notes.append(_("Shell commands and google.colab do nothing while grading."))
    for cell, failure in quick.unread.items():
        notes.append(_("Cell {cell} was not run. {cause}").format(cell=cell, cause=failure.describe()))
    for step, failure in quick.failures.items():
        if not step.own or step.cell < 0 or failure.kind == "NotImplementedError":
            continue
        if failure.kind != "OutOfTime":
            notes.append(failure.describe())
        elif not ran_in_full:
            note = _("Cell {cell} was cut short or skipped to save time, which cost no points.")
            notes.append(note.format(cell=step.cell))
    return list(dict.fromkeys(notes))[:_MOST_NOTES]
