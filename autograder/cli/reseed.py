"""`autograder reseed`."""

import secrets
from typing import Annotated

import typer

from autograder.cli.author import Peer
from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, OutFolder


def reseed(
    name: AssignmentName,
    peer: Annotated[
        Peer | None, typer.Option("--for", case_sensitive=False, help="Replace only this package's seed.")
    ] = None,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Replace an assignment's secret seeds, after one has leaked."""
    from autograder.course import Course
    from autograder.gradebook.opening import open_gradebook
    from autograder.i18n import _

    assignment = Course.open(course).assignment(name)
    with assignment.language():
        with open_gradebook(out, name) as gradebook:
            gradebook.keep_copy()
            packages = [peer] if peer else [each for each in Peer if gradebook.stored_seed(each) is not None]
            with gradebook.transaction():
                for package in packages if peer else ["", *packages]:
                    gradebook.set_seed(secrets.randbits(31), package)
            is_graded = not gradebook.is_empty()
        if not peer:
            print(_("'{name}' has a new seed.").format(name=name))
        if not peer and is_graded:
            message = _("Run `{command}` to grade the class with it. Your marks stay; the old grades stand until then.")
            print(message.format(command=f"autograder grade {name}"))
        for package in packages:
            message = _("The package for {grader} holds its old seed until you run `{command}` and install it again.")
            print(message.format(grader=package, command=f"autograder build {name} --for {package} --to DIR"))
