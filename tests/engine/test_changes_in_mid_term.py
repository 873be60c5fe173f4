"""What an instructor edits, forgets and runs again after the first `grade`."""

import os
from dataclasses import replace

from autograder.collect.fingerprints import rough_fingerprint
from autograder.collect.sources import source_entries
from tests.engine.handed_in import DOUBLE, FULL, STANDARDISE, notebook, outcome, solved_with, write_class
from tests.engine.test_nothing_is_lost import HALF, edit


def test_the_gradebook_is_the_courses_from_any_folder(two_tasks):
    folder = write_class(two_tasks.folder / "class", {"ana": solved_with()})
    elsewhere = replace(two_tasks, folder=folder)
    elsewhere.run("grade", "scale", "ana.ipynb", "--course", "..")
    assert "0 of 1 needed" in two_tasks.run("grade", "scale", "class").stderr
    assert "1 of 1 needed" in elsewhere.run("grade", "scale", "ana.ipynb", "--out", "grading", "--course", "..").stderr


def test_a_file_changed_in_place_is_read_again(two_tasks):
    outputs = {"metadata": {"padding": "x" * (2 << 20)}}
    work = notebook('partner_id = "ben"', STANDARDISE, DOUBLE, cell=outputs)
    path = write_class(two_tasks.folder / "class", {"ana": work}) / "ana.ipynb"
    first, times = two_tasks.grade("scale", "class"), path.stat()
    assert two_tasks.grade("scale", "class") == first and outcome(first["ben"]) == FULL
    path.write_bytes(work.replace(b"2 * x", b"3 * x"))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert outcome(two_tasks.grade("scale", "class")["ben"]) == 8


def test_scores_given_by_hand_keep_their_key(tmp_path):
    (tmp_path / "ana.pdf").write_bytes(b"%PDF" * (1 << 19))
    stored = "5c75042e1fec5799c7b69a139ffbe85c3258efca0ee7466cc83e03a17a13eaea"
    assert rough_fingerprint(source_entries(tmp_path / "ana.pdf")) == stored


def test_new_points_need_a_regrade_and_leave_a_blank_at_zero(two_tasks):
    two_tasks.run("build")
    blank = (two_tasks.folder / "assignments/scale.ipynb").read_bytes()
    write_class(two_tasks.folder / "class", {"ana": solved_with(), "ben": blank})
    assert "autograder build" not in two_tasks.run("grade", "scale", "class").stderr
    source = two_tasks.folder / "solutions/scale/notebook.py"
    edit(source, "points=8", "points=10.5")
    edit(source, "points=2", "points=3")
    assert "Run `autograder grade scale`" in two_tasks.run("export", "scale", "--to", "a.csv", status=1).stderr
    assert "Run `autograder build`" in two_tasks.run("grade", "scale").stderr
    results = two_tasks.grade("scale")
    assert (results["ana"]["score"], results["ben"]["grade"]) == (14.5, 0)
    two_tasks.run("export", "scale", "--to", "a.csv")


def test_there_is_nothing_to_regrade_at_first(two_tasks):
    assert "name the submissions" in two_tasks.run("grade", "scale", status=2).stderr


def test_a_slip_in_a_correction_hides_no_move(two_tasks):
    write_class(two_tasks.folder / "class", {"ana": notebook(STANDARDISE, HALF), "ben": solved_with()})
    two_tasks.run("grade", "scale", "class")
    checks = two_tasks.folder / "solutions/scale/test_double.py"
    edit(checks, "== 2 * seed + 0.5", "> zero)")
    error = two_tasks.run("grade", "scale", status=1).stderr
    assert "test_double.py" in error and "_pytest" not in error and "importlib" not in error
    edit(checks, "> zero)", "> zero")
    assert "A check is at fault" in two_tasks.run("grade", "scale").stderr
    edit(checks, "> zero", "> 0")
    remarks = " ".join(two_tasks.run("grade", "scale").stderr.split())
    assert "ana 8 12 +4 the checks" in remarks and "ben" not in remarks


def test_a_narrow_terminal_shows_every_figure(two_tasks):
    edit(two_tasks.folder / "course.yml", "assignments:", "language: es\nscale: {max: 777}\nassignments:")
    write_class(two_tasks.folder / "class", {"a_long_name_" * 6: solved_with('answer_test_data = ""')})
    table = two_tasks.run("grade", "scale", "class", env=os.environ | {"COLUMNS": "50"}).stdout
    assert "12 / 14" in table and "666" in table
