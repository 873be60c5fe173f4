"""Fetching a class from an LMS's API, and grading it."""

from collections.abc import Sequence
from pathlib import Path

from autograder.application.grading import GradingRun, Options, grade_submissions
from autograder.course import Assignment
from autograder.errors import UserError
from autograder.gradebook.store import Gradebook
from autograder.lms.api.pull import Pull, connect, pulled_from
from autograder.lms.intake import read_roster


def pull_and_grade(
    assignment: Assignment, gradebook: Gradebook, page: str | None, rosters: Sequence[Path], options: Options
) -> tuple[GradingRun, Pull]:
    """Also returns what the LMS gave, which says whose files did not arrive."""
    with assignment.language():
        lists, before = [read_roster(path) for path in rosters], pulled_from(gradebook)
        remote = connect(page or before or "")
        if before not in (None, remote.page) and not gradebook.is_empty():
            raise UserError(
                f"{gradebook.folder} holds '{assignment.name}' as pulled from {before}. Name another folder with --out."
            )
        now, folder = Pull(remote), gradebook.folder / "pulled" / assignment.name
        with options.progress("Downloading", len(now.teams)) as advance:
            submissions = now.fetch(assignment.settings.attempts, folder, advance)
    return grade_submissions(assignment, gradebook, submissions, [*lists, now.roster], options, rosters), now
