"""No command destroys a file that it did not write, and the gradebook is never lost without a word."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from autograder.errors import UserError
from autograder.gradebook.copies import MOST_COPIES
from autograder.gradebook.opening import open_gradebook
from tests.lms import invented
from tests.lms.invented import RIGHT, WRONG, Student, notebook

GRADEBOOK = Path("grading/gradebook.sqlite")


@pytest.fixture
def graded(office):
    student = Student(0)
    student.notebook = notebook()
    office.grade(invented.moodle_files(student), invented.moodle_roster([student]))
    return office


def regrade(office, code):
    return office.grade({"A_4000_assignsubmission_file/a.ipynb": notebook(code=code)})


def kept(folder="grading"):
    return [path.read_bytes() for path in sorted(Path(folder).glob("replaced/[!.]*"))]


def copies():
    return sorted(Path("grading/copies").glob("*.sqlite"))


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--to download.zip", "no .zip file"),
        ("--to course.yml", "no .yml file"),
        ("--format moodle --to roster.csv", "is a roster"),
        ("--to mine.csv", "did not write it"),
        ("--format moodle --to mine.csv", "did not write it"),
        ("--format xlsx --to mine", "did not write it"),
        ("--to link.csv", "did not write it"),
        ("--format csv --to m.xlsx", "End the name with .csv"),
        ("--format moodle --to m.xlsx", "End the name with .csv"),
        ("--format xlsx --to m.csv", "End the name with .xlsx"),
        ("--format nbgrader --to m.csv", "End the name with .db"),
        ("--to .", "is a folder"),
        ("--to grading/gradebook.sqlite", "inputs"),
    ],
)
def test_export_refuses(graded, options, words):
    Path("mine.csv").write_text("my,own\n")
    shutil.copy("download.zip", "mine")
    Path("link.csv").symlink_to("mine.csv")
    before = everything()
    with pytest.raises(UserError, match=words):
        graded.run("export", "scale", *options.split())
    assert everything() == before


@pytest.mark.parametrize("options", ["scale --to a.csv", "--to a.xlsx", "scale --format moodle --to a.csv"])
def test_our_own_export_is_replaced_without_a_word(graded, options):
    path = Path(options.split()[-1])
    graded.run("export", *options.split())
    first = path.read_bytes()
    Path("course.yml").write_text(invented.COURSE.replace("03-09", "03-07"))
    assert "kept" not in graded.run("export", *options.split())
    assert path.read_bytes() != first and not kept()


@pytest.mark.parametrize("name", ["up.csv", "up-feedback.zip", "grading/scale/grades.csv", "grading/scale/index.html"])
def test_an_edited_file_is_kept_first(graded, name):
    graded.export("moodle")
    edited = Path(name).read_bytes().replace(b"Ana", b"Eva") + b"\n"
    Path(name).write_bytes(edited)
    graded.export("moodle")
    assert kept() == [edited] and f"{name} may have held changes" in graded.said


def test_a_report_edited_in_its_middle_is_kept_when_it_changes(graded):
    report = Path("grading/scale/reports/moodle-4000.html")
    regrade(graded, WRONG)
    assert not kept()
    report.write_bytes(edited := report.read_bytes().replace(b"</h1>", b"</h1>See me."))
    regrade(graded, RIGHT)
    assert kept() == [edited]


def test_export_writes_through_a_link_and_keeps_the_mode(graded):
    Path("real.csv").touch(mode=0o600)
    Path("up.csv").symlink_to("real.csv")
    assert graded.export("csv")[0][0] == "student"
    assert Path("up.csv").is_symlink() and stat.S_IMODE(Path("real.csv").stat().st_mode) == 0o600


def test_export_writes_into_a_pipe(graded, course):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert "zip of reports was left out" in graded.run("export", "scale", "--format", "moodle", "--to", "pipe")
    assert b"Participante4000" in os.read(reader, 10_000) and Path("pipe").is_fifo()
    os.close(reader)
    assert "1020300" in course.run("export", "scale", "--to", "/dev/stdout").stdout


def test_build_keeps_a_notebook_that_was_edited_by_hand(office):
    source, released = Path("solutions/scale/notebook.py"), Path("assignments/scale.ipynb")
    source.write_text(source.read_text().replace("points=8", "points=9"))
    assert not office.run("build")
    released.write_bytes(edited := released.read_bytes().replace(b"Task", b"Job"))
    assert "kept as" in office.run("build")
    assert kept(".autograder") == [edited] and list(released.parent.iterdir()) == [released]


def test_new_keeps_a_notebook_of_that_name_and_a_linked_course_file(office):
    Path("assignments/other.ipynb").write_text("mine")
    Path("course.yml").rename("real.yml")
    Path("course.yml").symlink_to("real.yml")
    office.run("new", "other")
    assert kept(".autograder") == [b"mine"] and "other" in Path("real.yml").read_text()


def test_translate_keeps_the_translation_of_a_text_that_is_gone(office):
    assert not office.run("translate", "es", "solutions/scale")
    with Path("solutions/scale/es.po").open("a") as file:
        file.write('\nmsgid "zzz"\nmsgstr "Trabajo de una tarde"\n')
    office.run("translate", "es", "solutions/scale")
    assert b"Trabajo de una tarde" in kept(".autograder")[0]


def test_the_gradebook_is_copied_before_it_changes_and_only_then(graded):
    graded.run("grade", "scale", "download.zip", "--roster", "roster.csv")
    graded.run("grade", "scale")
    graded.export("csv")
    assert not copies()
    regrade(graded, WRONG)
    [copy] = copies()
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT score FROM results").fetchall() == [(8,)]
    copy.rename(theirs := copy.with_name("gradebook-1st.sqlite"))
    for number in range(MOST_COPIES + 2):
        regrade(graded, f"{RIGHT}  # {number}")
    assert len(copies()) == MOST_COPIES + 1 and theirs.exists()


def test_the_gradebook_is_copied_before_a_migration(graded):
    GRADEBOOK.unlink()
    with closing(sqlite3.connect(GRADEBOOK)) as db:
        db.executescript((Path(__file__).parent.parent / "formats/1/gradebook.sql").read_text(encoding="utf-8"))
    graded.export("csv")
    [copy] = copies()
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize("command", ["grade scale download.zip", "export scale --to a.csv", "reseed scale"])
@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_bytes(b""), lambda path: path.write_text("x" * 999)]
)
def test_a_lost_gradebook_is_noticed_before_anything_is_written(graded, harm, command):
    graded.run("grade", "scale", invented.write_zip(Path("late.zip"), {"9.ipynb": notebook()}))
    harm(GRADEBOOK)
    before = everything()
    with pytest.raises(UserError, match=copies()[0].name):
        graded.run(*command.split())
    assert everything() == before
    shutil.copy(copies()[0], GRADEBOOK)
    graded.run(*command.split())
    assert graded.grades() == {"1020300": 4}


def test_a_gradebook_that_lacks_the_reported_class_is_noticed(graded):
    with open_gradebook(Path("other"), "scale", create=True):
        pass
    shutil.copy("other/gradebook.sqlite", GRADEBOOK)
    with pytest.raises(UserError, match="move grading/scale away"):
        graded.run("grade", "scale", "download.zip")
    Path("grading/scale").rename("old")
    assert "1 of 1 needed" in graded.run("grade", "scale", "download.zip")


def test_grades_from_before_a_new_seed_are_told_as_such(graded):
    def seed():
        with open_gradebook(GRADEBOOK.parent, "scale") as gradebook:
            return gradebook.seed()

    first = seed()
    graded.run("reseed", "scale", "--for", "otter")
    assert seed() == first and "reseed" not in graded.run("export", "scale", "--to", "a.csv")
    graded.run("reseed", "scale")
    assert seed() != first and "from before `reseed`" in graded.run("export", "scale", "--to", "a.csv")
    assert "1 of 1 needed" in graded.run("grade", "scale")
    assert "reseed" not in graded.run("export", "scale", "--to", "a.csv")
