"""`autograder grade`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, Jobs, OutFolder


def grade(
    name: AssignmentName,
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="Notebooks, scripts, folders or zips.")],
    jobs: Jobs = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON result a line, and no table.")] = False,
    course: CourseFolder = HERE,
    out: OutFolder = OUT,
) -> None:
    """Grade submissions, and write the reports and a table of grades."""
    from rich.console import Console

    from autograder.cli.progress import progress_bar
    from autograder.collect.submissions import collect
    from autograder.course import Course
    from autograder.gradebook.standing import standing
    from autograder.gradebook.store import open_gradebook
    from autograder.gradebook.update import Update
    from autograder.grading.pool import all_cores, open_pool
    from autograder.reports import terminal
    from autograder.reports.publish import publish

    assignment = Course.open(course).assignment(name)
    submissions = collect(sources)
    with open_gradebook(out, name, create=True) as gradebook:
        with progress_bar() as bar:
            update = Update(assignment, gradebook, advance=lambda: bar.update(row, advance=1, refresh=True))
            total = len(submissions) + len(update.left_behind(submissions))
            row = bar.add_task(name, total=total)
            update.run(submissions, lambda: open_pool(assignment, min(jobs or all_cores(), total), [out, *sources]))
        summary = publish(assignment, gradebook, out)
        results = [summary.results[submission.id] for submission in submissions]
        if as_json:
            for submission in submissions:
                result = standing(assignment, gradebook, submission.id)
                print(result.model_dump_json(exclude={"tasks": {"__all__": {"figures"}}}))
        else:
            terminal.show_results(Console(), results)
    remarks = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    terminal.show_problems(remarks, summary.ungraded.values())
    terminal.show_moves(remarks, update.moves)
    remarks.print(f"{update.newly_graded} of {total} needed grading. Reports: {out / name / 'index.html'}")
