"""`autograder pull` and `autograder push`."""

from typing import Annotated

import typer

from autograder.cli.grade import Rosters, grade_and_show
from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, Jobs, OutFolder
from autograder.errors import UserError

_PAGE = "The address of the assignment's page in the LMS. Needed only the first time."


def pull(
    name: AssignmentName,
    page: Annotated[str | None, typer.Argument(metavar="[URL]", help=_PAGE)] = None,
    roster: Rosters = None,
    jobs: Jobs = None,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Fetch the submissions from Canvas or Moodle, and grade them. Set CANVAS_TOKEN or MOODLE_TOKEN."""
    from autograder.cli.progress import progress
    from autograder.course import Course
    from autograder.gradebook.store import open_gradebook
    from autograder.lms.intake import read_roster
    from autograder.remote import pull as source

    assignment, lists = Course.open(course).assignment(name), [read_roster(path) for path in roster or ()]
    with open_gradebook(out, name, create=True) as gradebook:
        before = source.pulled_from(known := gradebook.rosters())
        page, remote = source.connect(page or before or "")
        if before not in (None, page) and gradebook.ids():
            raise UserError(f"{out} holds '{name}' as pulled from {before}. Name another folder with --out.")
        students = remote.students()
        with progress("Downloading", len(source.teams(students))) as advance:
            fetched = []
            for each in source.fetch(remote, students, assignment.settings.attempts, out / "pulled" / name):
                fetched.append(each)
                advance()
        lists = lists or [each for each in known if each.name != before]
        gradebook.set_rosters([*lists, source.roster(page, students)])
        grade_and_show(assignment, gradebook, [each for each, _arrived in fetched], out, jobs, private=roster or ())
    if failed := [each.id for each, arrived in fetched if not arrived]:
        raise UserError(f"The files of {', '.join(failed)} did not arrive, so they have no grade. Run `pull` again.")


def push(
    name: AssignmentName,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before sending.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Also replace grades given in the LMS.")] = False,
    automatic_only: Annotated[bool, typer.Option("--automatic-only", help="Leave the written answers out.")] = False,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Send the final grades and feedback to where `pull` found the submissions."""
    from autograder.course import Course
    from autograder.gradebook.finals import Finals
    from autograder.gradebook.store import open_gradebook
    from autograder.remote import pull as source
    from autograder.remote.push import Push
    from autograder.remote.site import Refused
    from autograder.reports.terminal import remarks, show_lines

    assignment, console = Course.open(course).assignment(name), remarks()
    with open_gradebook(out, name) as gradebook:
        if not (pulled := source.pulled_from(gradebook.rosters())):
            raise UserError(f"Run `autograder pull {name} URL` first, so that `push` knows where the grades go.")
        page, remote = source.connect(pulled)
        if remote.obstacle:
            raise UserError(f"Nothing was sent. {remote.obstacle}")

        def planned() -> Push:
            students = remote.students()
            finals = Finals(assignment, gradebook, [source.roster(page, students)], automatic_only)
            return Push(page, remote, students, finals, overwrite)

        plan = planned()
        lines = [f"{remote.title}, out of {remote.maximum:g}, at {page}", *map(str, plan.changes)]
        lines += [f"Not sent: {', '.join(who)}. {why}" for why, who in plan.held.items()]
        show_lines(console, [*lines, f"{len(plan.changes)} to send, {plan.unchanged} already there."])
        if not plan.changes:
            return
        if not yes:
            typer.confirm("Send them?", abort=True, err=True)
            shown, plan = plan, planned()
            if [(str(each), each.record) for each in shown.changes] != [(str(e), e.record) for e in plan.changes]:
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
