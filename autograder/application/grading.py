"""Grading a class: from its sources to the gradebook and the reports."""

import getpass
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from autograder.collect.people import Roster
from autograder.collect.submissions import Submission
from autograder.course import Assignment
from autograder.extras import require
from autograder.gradebook.moves import Move, log_moves
from autograder.gradebook.standing import Standing
from autograder.gradebook.store import Gradebook
from autograder.gradebook.update import Update
from autograder.grading import pool
from autograder.lms.intake import read_roster, read_submissions
from autograder.reports.publish import publish
from autograder.reports.summary import ClassSummary

# Given a title and the number of steps, it gives the function to call after each.
Progress = Callable[[str, int], AbstractContextManager[Callable[[], object]]]


def _no_progress(title: str, steps: int) -> AbstractContextManager[Callable[[], object]]:
    return nullcontext(object)


@dataclass(frozen=True)
class Options:
    # How many to grade at once, by default one for each core; or the address of a Dask scheduler.
    jobs: int | None = None
    scheduler: str | None = None
    progress: Progress = _no_progress
    # Is told of a cluster's workers.
    tell: Callable[[str], None] = print


@dataclass(frozen=True)
class GradingRun:
    standing: Standing
    summary: ClassSummary
    # The submissions that were given, or all if none was.
    submissions: list[str]
    # Those for which a replacement stays, though the file that it replaced came again.
    kept_replacements: list[str]
    # Those for which newer work counts than what was given.
    kept_newer_work: list[str]
    moves: list[Move]
    looked_at: int
    newly_graded: int


def grade_sources(
    assignment: Assignment,
    gradebook: Gradebook,
    sources: Sequence[Path] = (),
    rosters: Sequence[Path] = (),
    options: Options | None = None,
) -> GradingRun:
    """With no source, the work in the gradebook is graded again where need be."""
    with assignment.language():
        known = [roster for added in gradebook.imports() for roster in added.rosters] if rosters else []
        submissions = read_submissions(assignment, sources)
        given = [read_roster(path, known) for path in rosters]
        return grade_submissions(assignment, gradebook, submissions, given, options, private=[*sources, *rosters])


def grade_submissions(
    assignment: Assignment,
    gradebook: Gradebook,
    submissions: Sequence[Submission],
    rosters: Sequence[Roster] = (),
    options: Options | None = None,
    private: Iterable[Path] = (),
) -> GradingRun:
    """`private` are files that students' code must not see, besides the course and the gradebook's folder."""
    options = options or Options()

    def open_workers() -> AbstractContextManager[pool.Pool]:
        if not options.scheduler:
            workers = min(options.jobs or pool.all_cores(), max(update.total, 1))
            return pool.open_pool(assignment, workers, [gradebook.folder, *private])
        require("cluster")
        from autograder.grading.cluster import open_cluster

        return open_cluster(assignment, options.scheduler, tell=options.tell)

    with assignment.language():
        update = Update(assignment, gradebook, submissions, rosters, login_name())
        with options.progress(assignment.name, update.total) as advance:
            update.run(open_workers, advance)
        standing = Standing(assignment, gradebook)
        moves, summary = log_moves(standing), publish(standing)
    counted, numbers = standing.resolution.submissions, {upload.number for upload in update.uploads}
    given = list(dict.fromkeys(submission.id for submission in submissions))
    kept = [key for key in given if counted[key].is_replaced and counted[key].work.number not in numbers]
    older = _with_newer_work(standing, given, numbers)
    return GradingRun(standing, summary, given or list(counted), kept, older, moves, update.total, update.newly_graded)


def _with_newer_work(standing: Standing, given: list[str], upload_numbers: set[int]) -> list[str]:
    """The submissions for which none of these uploads counts, though course.yml chooses no attempt."""
    versions = {(each.submission, each.version) for each in standing.ledger.uploads if each.number in upload_numbers}
    found = []
    for submission in given:
        counted = standing.resolution.submissions[submission]
        was_given = any((submission, upload.version) in versions for upload in (counted.original, counted.work))
        if not was_given and submission not in standing.assignment.settings.attempts:
            found.append(submission)
    return found


def login_name() -> str:
    """Whom marks and decisions are put down to, unless a name is given."""
    # A container's user may have none.
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return ""
