"""`autograder grade`."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, Jobs, OutFolder

if TYPE_CHECKING:
    from autograder.application.grading import GradingRun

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
    from autograder.application.grading import Options, grade_sources
    from autograder.cli.progress import progress
    from autograder.course import Course
    from autograder.gradebook.opening import open_gradebook
    from autograder.reports.terminal import remarks

    assignment, options = Course.open(course).assignment(name), Options(jobs, scheduler, progress, remarks().print)
    with assignment.language(), open_gradebook(out, name, create=True) as gradebook:
        if not sources and gradebook.is_empty():
            raise typer.BadParameter(f"nothing of '{name}' is graded yet; name the submissions.", param_hint="SOURCE")
        show_run(grade_sources(assignment, gradebook, sources or (), roster or (), options), as_json)


def show_run(run: "GradingRun", as_json: bool = False) -> None:
    from rich.console import Console

    from autograder.authoring.handout import current_release
    from autograder.i18n import _
    from autograder.reports import terminal

    standing, assignment, shown = run.standing, run.standing.assignment, set(run.submissions)
    if as_json:
        whole = (standing.result(share) for share in standing.shares() if share.counted.id in shown)
        for result in chain(whole, run.summary.missing.values()):
            print(result.model_dump_json(exclude={"tasks": {"__all__": {"figures"}}}))
    else:
        terminal.show_results(Console(), run.summary.of_submissions(shown))
    remarks = terminal.remarks()
    terminal.show_problems(remarks, run.summary)
    if run.kept_replacements:
        message = _("The file that you gave later still counts for {all}. To change it, grade another named so.")
        terminal.show_lines(remarks, [message.format(all=", ".join(run.kept_replacements))])
    if run.kept_newer_work:
        message = _("Newer work than this counts for {all}. If that was given by mistake, take it back with `undo`.")
        terminal.show_lines(remarks, [message.format(all=", ".join(run.kept_newer_work))])
    terminal.show_moves(remarks, run.moves, run.summary)
    if not current_release(assignment):
        remarks.print(_("{file} is older than its source. Run `autograder build`.").format(file=assignment.released))
    page = standing.gradebook.folder / assignment.name / "index.html"
    message = _("{new} of {all} needed grading. Reports: {page}")
    remarks.print(message.format(new=run.newly_graded, all=run.looked_at, page=page))
