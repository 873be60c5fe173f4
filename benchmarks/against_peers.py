"""`grade` against nbgrader and Otter, on the same notebooks, checks and cores."""

import math
import shutil
from pathlib import Path

from autograder.authoring.handout import load_handout
from autograder.grading.pool import all_cores
from autograder.grading.scoring import Scorer, with_scorer
from autograder.peers.kernel import Examiner
from autograder.peers.kit import Kit
from benchmarks.classes import sheets, write_class
from benchmarks.measuring import autograder, grade, header, one_core, row, timed
from benchmarks.peer_runs import Scores, nbgrader_scores, otter_scores, release_in_nbgrader, share_one_seed
from examples.writer import Writer

SIZE = 30
CLASSES = {
    "solved": (SIZE, {}),
    "bare": (SIZE, {"bare": True}),
    "bare and messy": (SIZE, {"bare": True, "messy": True}),
    "one, solved": (1, {}),
}


def classes(writers: list[Writer], scratch: Path) -> None:
    header("Assignment", "Class", "`grade`", "nbgrader", "Otter", "Times faster")
    for writer in writers:
        packages = build_packages(writer, scratch)
        for kind, (size, options) in CLASSES.items():
            ours, *theirs = race(writer, packages, ["nbgrader", "otter"], size, **options)
            row(f"`{writer.name}`", kind, *(f"{each:.1f} s" for each in (ours, *theirs)), f"{min(theirs) / ours:.1f}")


def own_cost(writers: list[Writer], scratch: Path) -> None:
    """What one more notebook costs on one core, so that no start-up counts."""
    header("Assignment", "Floor", "`grade` adds", "nbgrader adds", "Ratio")
    for writer in writers:
        packages = build_packages(writer, scratch)
        with one_core():
            floor = floor_seconds(writer)
            ours = [race(writer, packages, [], size, bare=True)[0] for size in (SIZE, 3 * SIZE)]
            theirs = [race(writer, packages, ["nbgrader"], size, bare=True)[1] for size in (1, 9)]
        own, peer = (ours[1] - ours[0]) / (2 * SIZE) - floor, (theirs[1] - theirs[0]) / 8 - floor
        row(f"`{writer.name}`", *(f"{1000 * each:,.0f} ms" for each in (floor, own, peer)), f"1/{peer / own:.0f}")


def build_packages(writer: Writer, scratch: Path) -> Path:
    packages = scratch / writer.name
    share_one_seed(packages / "grading", writer.name)
    for peer in ("nbgrader", "otter"):
        autograder("build", writer.name, "--for", peer, "--to", packages / peer, "--out", packages / "grading")
    release_in_nbgrader(packages / "nbgrader", writer.name)
    return packages


def race(writer: Writer, packages: Path, peers: list[str], size: int, **options: bool) -> list[float]:
    """Seconds for `grade` and then for each peer, once their scores are seen to be equal."""
    name, scratch = writer.name, packages / "race"
    shutil.rmtree(scratch, ignore_errors=True)
    course = shutil.copytree(packages / "nbgrader", scratch / "course")
    # The same seed as in the packages, and no results.
    out = shutil.copytree(packages / "grading", scratch / "grading")
    tools = {
        "nbgrader": (course / "release", nbgrader_scores, (course, name)),
        "otter": (packages / "otter/student", otter_scores, (packages / f"otter/private/{name}-otter.zip",)),
    }
    notebooks = {
        peer: write_class(writer, size, scratch / peer, released / name / f"{name}.ipynb", **options)
        for peer, (released, *_) in tools.items()
    }
    seconds, ours = timed(grade, writer, scratch / "nbgrader", out)
    times = [seconds]
    for peer in peers:
        _, scores, arguments = tools[peer]
        seconds, theirs = timed(scores, *arguments, notebooks[peer], all_cores())
        if not agree(ours, theirs):
            raise SystemExit(f"{peer} gave other scores on {name}, {options}:\n{ours}\n{theirs}")
        times.append(seconds)
    return times


def agree(ours: dict[str, dict[str, float]], theirs: Scores) -> bool:
    return all(
        math.isclose(score, (theirs[student] or {}).get(task, -1), abs_tol=1e-4)
        for student, scores in ours.items()
        for task, score in scores.items()
    )


def floor_seconds(writer: Writer) -> float:
    """For one submission: its code and the checks in this warm process, with no confinement and no report."""
    handout, namespace = load_handout(writer.assignment), {"__name__": "__main__"}
    exec("\n".join(handout.setup_cells), namespace)
    examiner = Examiner(writer.assignment, Kit(handout=handout, hints={}, seed=0), namespace)

    def check(sheet: dict[str, str], scorer: Scorer) -> None:
        exec("\n".join(sheet.values()), namespace)
        assert all(examiner.score_with(task, scorer).score == handout.tasks[task].points for task in sheet)

    def mean_seconds(scorer: Scorer) -> float:
        check(writer.solution, scorer)
        return sum(timed(check, sheet, scorer)[0] for sheet in sheets(writer, SIZE).values()) / SIZE

    return with_scorer(writer.assignment, handout, {}, mean_seconds)
