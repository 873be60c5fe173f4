"""The commands that make a course and its notebooks."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.options import HERE, AssignmentOrAll, CourseFolder, chosen_assignments


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Start a course that holds the ready-made assignments."""
    from autograder.authoring.scaffold import start_course

    start_course(folder)
    print(f"Started a course in {folder}. Hand out assignments/ and keep solutions/ private.")


def new(name: Annotated[str, typer.Argument(metavar="NAME")], course: CourseFolder = HERE) -> None:
    """Add a small working assignment to edit."""
    from autograder.authoring.scaffold import add_assignment

    print(f"Edit {add_assignment(course, name).folder}, then run `autograder prove {name}` and `autograder build`.")


def build(name: AssignmentOrAll = None, course: CourseFolder = HERE) -> None:
    """Generate the student notebooks in assignments/."""
    from autograder.authoring import release

    for assignment in chosen_assignments(course, name):
        print(release.build(assignment))


def translate(
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help="Its code, such as es.")],
    folders: Annotated[list[Path], typer.Argument(metavar="FOLDER...", exists=True, file_okay=False)],
) -> None:
    """Bring each folder's LANGUAGE.po up to date with its texts, and count what is left to translate."""
    from autograder.authoring.catalogues import untranslated, update_catalogue

    for folder in folders:
        update_catalogue(folder, language)
        print(f"{folder / language}.po: {len(untranslated(folder, language))} left to translate")
