"""`autograder export`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.grade import Rosters
from autograder.cli.options import HERE, OUT, AssignmentOrAll, CourseFolder, OutFolder
from autograder.errors import UserError

_FORMATS = "csv, xlsx, moodle, canvas, blackboard, brightspace or nbgrader. [default: csv, or xlsx by the file's name]"
_OUT_OF = "The maximum of the LMS's column, where its file does not give one."


def export(
    to: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    name: AssignmentOrAll = None,
    file_format: Annotated[str | None, typer.Option("--format", metavar="FORMAT", help=_FORMATS)] = None,
    roster: Rosters = None,
    column: Annotated[str | None, typer.Option(metavar="TITLE", help="The LMS's column for this assignment.")] = None,
    out_of: Annotated[float | None, typer.Option(min=0.01, metavar="N", help=_OUT_OF)] = None,
    no_comments: Annotated[bool, typer.Option("--no-comments", help="Put no comments in the LMS's file.")] = False,
    automatic_only: Annotated[bool, typer.Option("--automatic-only", help="Leave the written answers out.")] = False,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Write the final grades, as a table or in the LMS's own file."""
    from autograder.course import Course
    from autograder.gradebook.finals import Finals
    from autograder.gradebook.store import Gradebook, open_gradebook
    from autograder.lms.destination import Destination
    from autograder.lms.formats import FORMATS, TABLES, write
    from autograder.lms.intake import read_roster
    from autograder.lms.outgoing import left_out
    from autograder.reports.publish import publish
    from autograder.reports.table import course_rows
    from autograder.reports.terminal import remarks, show_lines

    chosen = (file_format or ("xlsx" if to.suffix.lower() == ".xlsx" else "csv")).lower()
    if chosen not in (known := FORMATS if name else TABLES):
        subject = "an assignment" if name else "the whole course"
        raise typer.BadParameter(f"the formats for {subject} are {', '.join(known)}.", param_hint="--format")
    if to.exists() and any(to.samefile(path) for path in [*(roster or ()), *out.glob("gradebook.sqlite")]):
        raise UserError(f"{to} is one of this command's inputs. Name another file with --to.")
    destination = Destination(to, chosen, out)
    opened = Course.open(course)
    with opened.language():
        rosters = [read_roster(path) for path in roster or ()]
    assignments = [opened.assignment(name)] if name else []
    with opened.language(), open_gradebook(out, name or "") as whole:
        assignments = assignments or [
            opened.assignment(each) for each in opened.settings.assignments if Gradebook(whole.db, each).ids()
        ]
        if not assignments or (name and not whole.ids()):
            raise UserError(f"{out} holds no grades for {name or 'this course'}. Run `autograder grade` first.")
        stored = (roster for each in opened.settings.assignments for roster in Gradebook(whole.db, each).rosters())
        destination.refuse_rosters(stored)
        every = []
        for assignment in assignments:
            with assignment.language():
                gradebook = Gradebook(whole.db, assignment.name)
                publish(assignment, gradebook, out)
                every.append(Finals(assignment, gradebook, rosters, automatic_only))
                show_lines(remarks(), left_out(every[-1]))
        if name:
            with assignments[0].language():
                show_lines(remarks(), write(chosen, every[0], destination, rosters, column, out_of, not no_comments))
        else:
            destination.write(TABLES[chosen](course_rows(every)))
    show_lines(remarks(), [f"Wrote {to}."])
