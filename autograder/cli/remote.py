"""`autograder pull` and `autograder push`."""

from typing import Annotated

import typer

from autograder.cli.grade import Rosters, show_run
from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, Jobs, OutFolder
from autograder.errors import UserError

_PAGE = "The address of the assignment's page in the LMS. Needed only the first time."
_USE_ATTEMPTS = "Also send grades that make Moodle use up one of a student's attempts."


def pull(
    name: AssignmentName,
    page: Annotated[str | None, typer.Argument(metavar="[URL]", help=_PAGE)] = None,
    roster: Rosters = None,
    jobs: Jobs = None,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Fetch the submissions from Canvas or Moodle, and grade them. Set CANVAS_TOKEN or MOODLE_TOKEN."""
    from autograder.application.grading import Options
    from autograder.application.pulling import pull_and_grade
    from autograder.cli.progress import progress
    from autograder.course import Course
    from autograder.gradebook.opening import open_gradebook
    from autograder.reports.terminal import remarks, show_lines

    assignment = Course.open(course).assignment(name)
    with assignment.language(), open_gradebook(out, name, create=True) as gradebook:
        run, pulled = pull_and_grade(assignment, gradebook, page, roster or (), Options(jobs, progress=progress))
        show_run(run)
        show_lines(remarks(), pulled.remarks(has_list=len(run.standing.ledger.rosters) > 1))
    if failed := ", ".join(dict.fromkeys(pulled.failed)):
        raise UserError(f"The files of {failed} did not arrive, so they have no grade. Run `pull` again.")


def push(
    name: AssignmentName,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before sending.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Also replace grades given in the LMS.")] = False,
    use_attempts: Annotated[bool, typer.Option("--use-attempts", help=_USE_ATTEMPTS)] = False,
    automatic_only: Annotated[bool, typer.Option("--automatic-only", help="Leave the written answers out.")] = False,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Send the final grades and feedback to where `pull` found the submissions."""
    from autograder.course import Course
    from autograder.gradebook.opening import open_gradebook
    from autograder.lms.api.pull import connect, pulled_from
    from autograder.lms.api.push import Consent, Push
    from autograder.lms.api.site import Refused
    from autograder.reports.terminal import remarks, show_lines

    assignment, console = Course.open(course).assignment(name), remarks()
    with assignment.language(), open_gradebook(out, name) as gradebook:
        if not (page := pulled_from(gradebook)):
            raise UserError(f"Run `autograder pull {name} URL` first, so that `push` knows where the grades go.")
        if (remote := connect(page)).obstacle:
            raise UserError(f"Nothing was sent. {remote.obstacle}")
        consent = Consent(is_asked=not yes, overwrite=overwrite, use_attempts=use_attempts)
        plan = Push(remote, assignment, gradebook, automatic_only, consent)
        lines = [f"{remote.title}, out of {remote.maximum:g}, at {page}", *(each.summary for each in plan.changes)]
        lines += [f"Not sent: {', '.join(who)}. {why}" for why, who in plan.held.items()]
        show_lines(console, [*lines, *plan.remarks, f"{len(plan.changes)} to send, {plan.unchanged} already there."])
        if not plan.changes:
            return
        if not yes:
            typer.confirm("Send them?", abort=True, err=True)
            if plan.changes != Push(remote, assignment, gradebook, automatic_only, consent).changes:
                raise UserError("Grades or work changed while you were reading, so nothing was sent. Run `push` again.")
        failures = 0
        for change in plan.changes:
            try:
                plan.send(change)
            except Refused as refusal:
                failures += 1
                show_lines(console, [f"{change.student.person.label}: {refusal}"])
        console.print(f"{len(plan.changes) - failures} sent and read back.")
        if failures:
            raise UserError(f"{failures} did not arrive. Mend the cause and run `push` again.")
