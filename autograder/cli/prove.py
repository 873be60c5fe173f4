"""`autograder prove`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.options import HERE, AssignmentOrAll, CourseFolder, Jobs, chosen_assignments
from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.course import Assignment
    from autograder.grading.prove import Claim


def prove(
    name: AssignmentOrAll = None,
    seeds: Annotated[int, typer.Option(min=1, help="On how many seeds.")] = 1,
    first_seed: Annotated[int, typer.Option(min=0, help="The seeds count up from this one.")] = 0,
    only: Annotated[list[str] | None, typer.Option(help="A task, mistake or variant; may be repeated.")] = None,
    jobs: Jobs = None,
    course: CourseFolder = HERE,
) -> None:
    """Show that the checks pass the solution and its variants, and catch and name each mistake."""
    disproved = 0
    for assignment in chosen_assignments(course, name):
        with assignment.language():
            disproved += _prove(assignment, range(first_seed, first_seed + seeds), only, jobs)
    if disproved:
        raise UserError(f"The checks are not proved: see the {disproved} line(s) marked ✗.")


def _prove(assignment: "Assignment", seeds: range, only: list[str] | None, jobs: int | None) -> int:
    """Prints the findings, and gives the number of claims that do not hold."""
    from autograder.cli.progress import progress
    from autograder.grading.job import Job
    from autograder.grading.pool import all_cores, open_pool
    from autograder.grading.prove import claims

    made = [claim for claim in claims(assignment) if not only or {claim.id, *claim.tasks} & set(only)]
    if not made:
        raise UserError(f"'{assignment.name}' has no task, mistake or variant named {' or '.join(only or [])}.")
    trials = [(claim, seed) for seed in seeds for claim in made]
    objections: dict[tuple[str, str], list[str]] = {}
    with open_pool(assignment, jobs or all_cores()) as pool, progress(assignment.name, len(trials)) as advance:
        given = (((each, seed), Job(each.work, seed, each.tasks, seed_is_secret=False)) for each, seed in trials)
        for (claim, seed), result in pool.grade(given):
            advance()
            if objection := claim.objection(result):
                objections.setdefault((claim.kind, claim.id), []).append(f"seed {seed}: {objection}")
    for (kind, identifier), found in sorted(objections.items()):
        print(f"✗ {kind} {identifier}, on {len(found)} of {len(seeds)} seeds; {found[0]}")
    print(f"{assignment.name}, {len(seeds)} seed(s): {_tally(made, objections)}")
    return len(objections)


def _tally(made: list["Claim"], objections: dict[tuple[str, str], list[str]]) -> str:
    totals = Counter(claim.kind for claim in made)
    held = Counter(claim.kind for claim in made if (claim.kind, claim.id) not in objections)
    phrases = {
        "solution": "solutions at full marks",
        "variant": "variants at full marks",
        "blank": "blank at zero",
        "mistake": "mistakes caught, with no wrong hint",
    }
    named = sum(bool(claim.named) and (claim.kind, claim.id) not in objections for claim in made)
    return "; ".join(f"{held[kind]}/{totals[kind]} {phrases[kind]}" for kind in totals) + f"; {named} named"
