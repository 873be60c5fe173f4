"""`autograder grade`."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, Jobs, OutFolder
from autograder.extras import require

if TYPE_CHECKING:
    from autograder.collect.submissions import Submission
    from autograder.course import Assignment
    from autograder.gradebook.store import Gradebook

_SOURCES = "Notebooks, scripts, folders or zips. With none, the work already in the gradebook is graded again."
Rosters = Annotated[
    list[Path] | None,
    typer.Option("--roster", metavar="FILE", help="The LMS's export, or a CSV or xlsx list; may be repeated."),
]


def grade(
    name: AssignmentName,
    sources: Annotated[list[Path] | None, typer.Argument(metavar="SOURCE", help=_SOURCES)] = None,
    roster: Rosters = None,
    jobs: Jobs = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask scheduler.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON result a line, and no table.")] = False,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Grade submissions, and write the reports and a table of grades."""
    from autograder.course import Course
    from autograder.gradebook.store import open_gradebook
    from autograder.lms.intake import read_roster, read_submissions

    assignment = Course.open(course).assignment(name)
    with assignment.language():
        submissions = read_submissions(assignment, sources or ())
        with open_gradebook(out, name, create=True) as gradebook:
            if not sources and not gradebook.ids():
                raise typer.BadParameter(
                    f"nothing of '{name}' is graded yet; name the submissions.", param_hint="SOURCE"
                )
            known = gradebook.rosters()
            if roster and (given := [read_roster(path, known) for path in roster]) != known:
                gradebook.set_rosters(given)
            private = [*(sources or ()), *(roster or ())]
            grade_and_show(assignment, gradebook, submissions, out, jobs, as_json, private, scheduler)


def grade_and_show(
    assignment: "Assignment",
    gradebook: "Gradebook",
    submissions: list["Submission"],
    out: Path,
    jobs: int | None = None,
    as_json: bool = False,
    private: Iterable[Path] = (),
    scheduler: str | None = None,
) -> None:
    from rich.console import Console

    from autograder.authoring.handout import current_release
    from autograder.cli.progress import progress
    from autograder.gradebook.standing import standing
    from autograder.gradebook.update import Update
    from autograder.grading.pool import Pool, all_cores, open_pool
    from autograder.i18n import _
    from autograder.reports import terminal
    from autograder.reports.publish import publish

    def workers() -> AbstractContextManager[Pool]:
        if not scheduler:
            return open_pool(assignment, min(jobs or all_cores(), update.total), [out, *private])
        require("cluster")
        from autograder.grading.cluster import open_cluster

        return open_cluster(assignment, scheduler, tell=terminal.remarks().print)

    update = Update(assignment, gradebook, submissions)
    with progress(assignment.name, update.total) as advance:
        update.run(workers, advance)
    summary = publish(assignment, gradebook, out)
    shown = [submission.id for submission in submissions] or list(summary.results)
    if as_json:
        for results in ((standing(assignment, gradebook, each) for each in shown), summary.missing.values()):
            for result in results:
                print(result.model_dump_json(exclude={"tasks": {"__all__": {"figures"}}}))
    else:
        terminal.show_results(Console(), [summary.results[each] for each in shown])
    remarks = terminal.remarks()
    terminal.show_problems(remarks, summary)
    if update.kept:
        message = _("The file that you gave later still counts for {all}. To change it, grade another named so.")
        terminal.show_lines(remarks, [message.format(all=", ".join(update.kept))])
    terminal.show_moves(remarks, update.moves, summary)
    if not current_release(assignment):
        remarks.print(_("{file} is older than its source. Run `autograder build`.").format(file=assignment.released))
    message = _("{new} of {all} needed grading. Reports: {page}")
    remarks.print(message.format(new=update.newly_graded, all=update.total, page=out / assignment.name / "index.html"))
