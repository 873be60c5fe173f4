"""`autograder export`."""

from functools import partial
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
    from autograder.application.exporting import export_term, final_grades
    from autograder.course import Course
    from autograder.gradebook.opening import open_gradebook
    from autograder.lms.destination import Destination
    from autograder.lms.formats import FORMATS, TABLES, write
    from autograder.lms.intake import read_roster
    from autograder.reports.terminal import remarks, show_lines

    chosen = (file_format or ("xlsx" if to.suffix.lower() == ".xlsx" else "csv")).lower()
    if chosen not in (known := FORMATS if name else TABLES):
        subject = "an assignment" if name else "the whole course"
        raise typer.BadParameter(f"the formats for {subject} are {', '.join(known)}.", param_hint="--format")
    if to.exists() and any(to.samefile(path) for path in [*(roster or ()), *out.glob("gradebook.sqlite")]):
        raise UserError(f"{to} is one of this command's inputs. Name another file with --to.")
    destination = Destination(to, chosen, out)
    opened, tell = Course.open(course), partial(show_lines, remarks())
    assignment = opened.assignment(name) if name else None
    with (assignment or opened).language(), open_gradebook(out, name or "") as gradebook:
        rosters = [read_roster(path) for path in roster or ()]
        imports = (added for each in opened.settings.assignments for added in gradebook.of(each).imports())
        destination.refuse_rosters(stored for added in imports for stored in added.rosters)
        if assignment:
            finals = final_grades(assignment, gradebook, rosters, automatic_only, tell)
            tell(write(chosen, finals, destination, rosters, column, out_of, not no_comments))
        else:
            export_term(opened, gradebook, chosen, destination, rosters, automatic_only, tell)
    tell([f"Wrote {to}."])
