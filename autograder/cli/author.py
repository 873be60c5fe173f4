"""The commands that make a course and its notebooks."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.options import HERE, OUT, AssignmentOrAll, CourseFolder, OutFolder, chosen_assignments


class Peer(StrEnum):
    """Each is a module of autograder.peers."""

    nbgrader = "nbgrader"
    otter = "otter"
    gradescope = "gradescope"


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Start a course that holds the ready-made assignments."""
    from autograder.authoring.scaffold import start_course

    start_course(folder)
    print(f"Started a course in {folder}. Hand out assignments/ and keep solutions/ private.")


def new(name: Annotated[str, typer.Argument(metavar="NAME")], course: CourseFolder = HERE) -> None:
    """Add a small working assignment to edit."""
    from autograder.authoring.scaffold import add_assignment

    print(f"Edit {add_assignment(course, name).folder}, then run `autograder prove {name}` and `autograder build`.")


def build(
    name: AssignmentOrAll = None,
    peer: Annotated[
        Peer | None, typer.Option("--for", case_sensitive=False, help="Make a package for this grader instead.")
    ] = None,
    to: Annotated[Path | None, typer.Option(metavar="DIR", help="Where that package goes.")] = None,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Generate the student notebooks in assignments/, or a package for another grader."""
    if peer and to:
        _build_packages(name, peer, to, course, out)
    elif peer or to:
        raise typer.BadParameter("--for and --to go together.")
    else:
        from autograder.authoring.scaffold import build_notebook

        for assignment in chosen_assignments(course, name):
            print(build_notebook(assignment))


def _build_packages(name: str | None, peer: Peer, to: Path, course: Path, out: Path) -> None:
    from autograder.files import OwnFiles
    from autograder.gradebook.opening import open_gradebook
    from autograder.peers.package import Package

    if any(to.resolve().is_relative_to(course.resolve() / folder) for folder in ("assignments", "solutions")):
        raise typer.BadParameter("a package holds the checks; put it outside assignments/ and solutions/.")
    for assignment in chosen_assignments(course, name):
        with assignment.language():
            with open_gradebook(out, assignment.name, create=True) as gradebook:
                # Only release 0.2.0 drew a seed without a line in the history.
                may_have_leaked = gradebook.stored_seed() is not None and not gradebook.seed_changes()
                # Student code can read a package's seed, so that must tell nothing about the seed of `grade`.
                package = Package(assignment, gradebook.seed(peer), OwnFiles(out))
            print(*import_module(f"autograder.peers.{peer}").write(package, to), sep="\n")
        if may_have_leaked:
            print(
                f"If release 0.2.0 built a package of '{assignment.name}' for nbgrader or Otter, student code could "
                f"read the seed of `grade` in it. Then run `autograder reseed {assignment.name}`."
            )
    print(f"Keep {to / 'private'} from students: it holds the checks and the package's seed.")


def translate(
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help="Its code, such as es.")],
    folders: Annotated[list[Path], typer.Argument(metavar="FOLDER...", exists=True, file_okay=False)],
) -> None:
    """Bring each folder's LANGUAGE.po up to date with its texts, and count what is left to translate."""
    from autograder.authoring.catalogues import untranslated, update_catalogue
    from autograder.authoring.scaffold import RECORDS
    from autograder.files import OwnFiles

    for folder in folders:
        path = folder / f"{language}.po"
        before = path.read_bytes() if path.exists() else b""
        update_catalogue(folder, language)
        # The translation of a text that is gone is still somebody's work.
        if before and set(before.splitlines()) - set(path.read_bytes().splitlines()):
            OwnFiles(HERE / RECORDS).keep(path, before)
        print(f"{folder / language}.po: {len(untranslated(folder, language))} left to translate")
