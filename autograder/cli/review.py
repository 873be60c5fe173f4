"""`autograder review`."""

import sys
from typing import Annotated

import typer

from autograder.cli.options import HERE, OUT, CourseFolder, OutFolder
from autograder.errors import UserError


def review(
    name: Annotated[str | None, typer.Argument(metavar="[ASSIGNMENT]", help="The one to open first.")] = None,
    hide_names: Annotated[bool, typer.Option("--hide-names", help="Start with the students' names hidden.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Mark written answers, override scores and compare submissions, on a local web page."""
    import gc
    import signal
    from contextlib import ExitStack, suppress

    from autograder.course import Course
    from autograder.review.chores import Chores
    from autograder.review.context import Review
    from autograder.review.server import open_server

    state = Review(Course.open(course), out, Chores(course, out), hide_names)
    if name:
        state.course.assignment(name)
    graded = state.graded()
    if not graded or (name and name not in graded):
        raise UserError(f"{out} holds no submissions of {name or 'this course'}. Run `autograder grade` first.")
    server, address = open_server(state, port)
    address += f"{name}/" if name else ""
    # Being told to stop, or losing the terminal, ends as Ctrl-C does: with the reports written.
    for stop in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        signal.signal(signal.Signals[stop], signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        for each in [name] if name else graded:
            with ExitStack() as until:
                state.open(each, until)
            # In case the last review was killed between a mark and its report.
            state.chores.publish(each)
        # Otherwise a page now and then waits for the collector to walk all that was loaded.
        gc.freeze()
        print(address, flush=True)
        print("Open this address, and keep it to yourself. Ctrl-C ends the review.", file=sys.stderr)
        if browser and sys.stdout.isatty():
            typer.launch(address)
        server.serve_forever()
    state.chores.finish()
    if faults := state.chores.faults():
        raise UserError(f"The marks are saved, but the reports in {out} could not be rewritten: {faults[0]}")
