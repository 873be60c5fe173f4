"""The manual's commands and links work."""

import re
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
import typer
from requests import get

from autograder.authoring.release import as_text, release
from autograder.cli import app
from benchmarks.peer_runs import run_tool
from examples.writer import Writer, filled
from tests.lms import invented
from tests.manual import ROOT, commands

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_are_understood(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", linked.read_text()) if anchor else []
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings], anchor
    group = typer.main.get_command(app)
    for program, *arguments in commands(page):
        if program == "autograder":
            group.commands[arguments[0]].make_context("autograder", arguments[1:])


def test_the_authors_first_steps(course):
    done = [course.run(*arguments) for _, *arguments in commands("docs/author.md")]
    assert "2/2 mistakes caught" in done[1].stdout
    assert (course.folder / "assignments/k_means.ipynb").exists()


def test_a_term_by_the_instructors_guide(course):
    place, said = course, {}
    for program, *arguments in commands("docs/instructor.md"):
        if program == "cd":
            place = replace(place, folder=place.folder / arguments[0])
            students = [invented.Student(number) for number in (2, 4)]
            writer = Writer(place.folder, "adaboost")
            students[0].notebook = as_text(filled(release(writer.assignment), writer.solution))
            students[1].notebook = as_text(release(writer.assignment, solved=True))
            files = invented.moodle_files(students[0]) | invented.moodle_files(students[1])
            invented.write_zip(place.folder / "download.zip", files)
            (place.folder / "worksheet.csv").write_bytes(invented.moodle_roster(students))
        elif arguments == ["review"]:
            command = [sys.executable, "-u", "-m", program, "review", "--no-browser"]
            with subprocess.Popen(command, cwd=place.folder, stdout=subprocess.PIPE, text=True) as server:
                try:
                    assert "adaboost" in get(re.search(r"http://127\S+", server.stdout.readline())[0]).text
                finally:
                    server.send_signal(signal.SIGINT)
        else:
            said[arguments[0]] = place.run(*arguments).stderr
    rows = (place.folder / "grades.csv").read_text(encoding="utf-8-sig").splitlines()
    assert len(rows) == 2 and rows[1].startswith("Participante4002") and '"4,3' in rows[1]
    assert "still to be marked" in said["export"] and "0 of 0 needed grading" in said["grade"]


@pytest.mark.slow
def test_the_other_graders_by_their_guide(course):
    writer, theirs, said = Writer(course.folder, "scale"), course.folder / "nbgrader-course", {}
    for program, *arguments in commands("docs/other-graders.md", adaboost="scale", **{"~": course.folder}):
        if arguments[0] == "autograde":
            writer.write(
                theirs / "release/scale/scale.ipynb", {"scale": writer.solution}, theirs / "submitted/ana/scale"
            )
        elif program == "otter":
            written = writer.write(
                course.folder / "packages/student/scale/scale.ipynb", {"a": writer.solution}, course.folder / "one"
            )
            written["a"].rename(course.folder / "submission.ipynb")
        said[arguments[0]] = run_tool(
            program, *arguments, cwd=theirs if program == "nbgrader" else course.folder
        ).stdout
    assert "ana" in (theirs / "grades.csv").read_text() and (theirs / "feedback/ana/scale/scale.html").exists()
    assert "8 / 10" in said["grade"] and "Total Score: 8.000 / " in said["run"]
