"""`autograder export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, OutFolder


class Format(StrEnum):
    csv = "csv"


def export(
    name: AssignmentName,
    to: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    file_format: Annotated[Format, typer.Option("--format")] = Format.csv,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Write the grades to a file."""
    from autograder.course import Course
    from autograder.files import write_whole
    from autograder.gradebook.store import open_gradebook
    from autograder.reports.publish import publish
    from autograder.reports.table import grades_csv

    assignment = Course.open(course).assignment(name)
    with open_gradebook(out, name) as gradebook:
        write_whole(to, grades_csv(publish(assignment, gradebook, out)))
