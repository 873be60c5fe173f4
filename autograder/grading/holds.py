"""Why a score that the grader could not establish waits for the instructor."""

from autograder.environment.interpreter import dotted
from autograder.environment.students import Environment
from autograder.grading.doubts import Doubts
from autograder.grading.failures import LIMITS, Failure
from autograder.i18n import _


def obstacle(doubts: Doubts, stopped: list[Failure], environment: Environment) -> str | None:
    """What the task's code needs and did not get. `stopped` are the failures of the cells that it depends on."""
    for failure in [*stopped, *(crash for crash in doubts.crashes if crash.out_of_reach)]:
        return _cause(failure)
    if step := doubts.step_with_stand_in:
        message = _("Cell {cell} uses other processes, the shell or Colab's own package, which the grader lacks.")
        return message.format(cell=step.cell)
    if step := doubts.guarded_step:
        message = _("Cell {cell} defines what is missing only if it finds some library or file, and here it did not.")
        return message.format(cell=step.cell)
    too_new = [*doubts.unreadable_steps, *(crash for crash in doubts.crashes if crash.kind == "ImportError")]
    if environment.is_older and too_new:
        message = _("The code may need Python {wanted}, and it was run on {used}. Install that and grade again.")
        return message.format(wanted=dotted(environment.wanted), used=dotted(environment.python.version[:2]))
    return None


def past_limit(crashes: list[Failure]) -> str:
    failure = next(crash for crash in crashes if crash.kind in LIMITS)
    return _("Its self-check passes, but the checks met a limit.") + " " + _cause(failure)


def unfinished() -> str:
    return _("The notebook ran out of time before its end; `limits` in course.yml can allow more.")


def saved_as_passed() -> str:
    return _("The notebook's saved output says that its self-check passed, and here it fails.")


def _cause(failure: Failure) -> str:
    place = next((place for place in reversed(failure.places) if place.code), None)
    where = _("The code in cell {cell}, line {line},").format(**dict(place)) if place else _("The code")
    if failure.kind == "ModuleNotFoundError":
        message = _(
            "{code} needs the module `{name}`. If that is a library, add it to `environment` in course.yml; "
            "if it is the student's own, ask for the file."
        )
    elif failure.kind == "OutOfTime":
        message = _("{code} ran out of time. It may be slow or endless; `limits` in course.yml can allow more.")
    elif failure.kind in LIMITS:
        message = _("{code} ran out of memory or ended its process; `limits` in course.yml can allow more.")
    else:
        message = _("{code} needs a file, a process, the network or the keyboard, which it was denied ({kind}).")
    return message.format(code=where, name=failure.missing or "?", kind=failure.shown_kind)
