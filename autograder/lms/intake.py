"""Reading what an LMS hands over, whichever it is."""

from collections.abc import Iterable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from autograder.authoring.handout import load_handout
from autograder.collect.attempts import collect
from autograder.collect.people import Person, Roster
from autograder.collect.sources import Layout
from autograder.collect.submissions import Submission
from autograder.course import Assignment
from autograder.errors import UserError
from autograder.lms import columns, gradescope, nbgrader, tabs, unnamed
from autograder.lms.blackboard import download as blackboard_download
from autograder.lms.blackboard import gradebook as blackboard
from autograder.lms.brightspace import download as brightspace_download
from autograder.lms.brightspace import gradebook as brightspace
from autograder.lms.canvas import download as canvas_download
from autograder.lms.canvas import gradebook as canvas
from autograder.lms.moodle import download, worksheet
from autograder.lms.moodle import files as moodle
from autograder.lms.sheets import Sheet, read_sheets

_MAX_ROSTER_MB = 20


def read_submissions(assignment: Assignment, sources: Iterable[Path]) -> list[Submission]:
    layouts: list[Layout] = [
        gradescope.layout,
        download.layout,
        brightspace_download.layout,
        blackboard_download.layout,
    ]
    # Canvas's names are the least particular, so it comes last and loses a tie.
    layouts += [partial(nbgrader.layout, assignment.name, assignment.course.settings.timezone), canvas_download.layout]
    submissions = collect(sources, layouts)
    unnamed.identify(submissions, load_handout(assignment))
    return submissions


def read_roster(path: Path, already_read: Sequence[Roster] = ()) -> Roster:
    if path.stat().st_size > _MAX_ROSTER_MB << 20:
        raise UserError(f"{path} is larger than {_MAX_ROSTER_MB} MB, so it is not a roster.")
    content, release = path.read_bytes(), version("autograder")
    if same := next((each for each in already_read if (each.content, each.read_by) == (content, release)), None):
        return same
    people = list(people_in(roster_sheet(path.name, content)).values())
    if any(person.keys_in("moodle") for person in people):
        return Roster(path.name, content, people, "worksheet", release)
    kind: Literal["gradebook", "list"] = "gradebook" if any(each.keys_in("canvas") for each in people) else "list"
    return Roster(path.name, content, people, kind, release)


def roster_sheet(name: str, content: bytes) -> Sheet:
    sheets = read_sheets(name, content, lambda sheet: sheet.columns(*columns.IDS, *worksheet.IDENTIFIER))
    systems = (moodle, canvas, blackboard, brightspace)
    if exports := [sheet for sheet in sheets if any(system.recognises(sheet) for system in systems)]:
        return tabs.join_exports(exports)
    if sheets:
        return tabs.join_lists(sheets)
    worksheet.refuse_file_in_other_language(name, content)
    raise UserError(
        f"{name} has no column of student ids. Give one the title ID, Username, Email, Código or Documento."
    )


def people_in(sheet: Sheet) -> dict[int, Person]:
    """By row number."""
    worksheet.refuse_other_language(sheet)
    reader = next((system for system in (moodle, canvas) if system.recognises(sheet)), columns)
    listed: dict[int, Person] = reader.people(sheet)
    if not listed:
        raise UserError(f"{sheet.name} lists no student with an id.")
    return listed
