"""What several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from autograder.course import Assignment


def _in_the_course_by_default(context: typer.Context, out: Path) -> Path:
    """Otherwise a call from another folder would start a second gradebook, without the marks."""
    source = context.get_parameter_source("out")
    if not source or source.name != "DEFAULT":
        return out
    return Path(context.params["course"], out)


AssignmentName = Annotated[str, typer.Argument(metavar="ASSIGNMENT", help="Its name in course.yml.")]
AssignmentOrAll = Annotated[str | None, typer.Argument(metavar="[ASSIGNMENT]", help="All of them, if left out.")]
CourseFolder = Annotated[
    Path, typer.Option("--course", metavar="DIR", is_eager=True, help="The folder that holds course.yml.")
]
OutFolder = Annotated[
    Path,
    typer.Option(
        "--out",
        metavar="DIR",
        callback=_in_the_course_by_default,
        show_default="the course's grading/",
        help="Where the gradebook and the reports are.",
    ),
]
Jobs = Annotated[int | None, typer.Option("--jobs", min=1, help="How many to grade at once. [default: all cores]")]

HERE = Path()
OUT = Path("grading")


def chosen_assignments(folder: Path, name: str | None) -> list["Assignment"]:
    from autograder.course import Course

    course = Course.open(folder)
    return [course.assignment(each) for each in ([name] if name else course.settings.assignments)]
