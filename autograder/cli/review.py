"""`autograder review`."""

import sys
from typing import Annotated

import typer

from autograder.cli.options import HERE, OUT, CourseFolder, OutFolder


def review(
    name: Annotated[str | None, typer.Argument(metavar="[ASSIGNMENT]", help="The one to open first.")] = None,
    hide_names: Annotated[bool, typer.Option("--hide-names", help="Start with the students' names hidden.")] = False,
    marker: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who gives the marks, for the history. [default: your login]")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Mark written answers, override scores and compare submissions, on a local web page."""
    from autograder.application.grading import login_name
    from autograder.course import Course
    from autograder.review.context import Review
    from autograder.review.server import serve

    def announce(address: str) -> None:
        print(address, flush=True)
        print("Open this address, and keep it to yourself. Ctrl-C ends the review.", file=sys.stderr)
        if browser and sys.stdout.isatty():
            typer.launch(address)

    opened = Course.open(course)
    with opened.language():
        serve(
            Review(opened, out, hide_names, marker or login_name()),
            name and opened.assignment(name).name,
            port,
            announce,
        )
