"""Zips and folders as people make them."""

import unicodedata
import zipfile
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from autograder.collect.attempts import collect
from autograder.collect.entries import folder_entries, zip_entries
from autograder.lms import gradescope, nbgrader
from autograder.lms.blackboard import download as blackboard
from autograder.lms.brightspace import download as brightspace
from autograder.lms.canvas import download as canvas
from tests.lms.invented import notebook, write_zip

LAYOUTS = [
    *(gradescope.layout, brightspace.layout, blackboard.layout),
    *(partial(nbgrader.layout, "scale", ZoneInfo("America/Bogota")), canvas.layout),
]


def write_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(content)
    return path


@pytest.fixture(params=["zip", "folder"])
def read(request, tmp_path):
    def submissions(files, name="download"):
        source = write_zip(tmp_path / f"{name}.zip", files) if request.param == "zip" else None
        return {each.id: each for each in collect([source or write_folder(tmp_path / name, files)], LAYOUTS)}

    return submissions


def test_only_a_zip_members_real_date_is_kept(tmp_path):
    dates = {"real": (2027, 3, 9, 18, 30, 2), "default": (1980, 1, 1, 0, 0, 0), "impossible": (2027, 0, 0, 0, 0, 0)}
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, date in dates.items():
            archive.writestr(zipfile.ZipInfo(name, date), "x")

    read = {entry.path.name: entry.date for entry in zip_entries(tmp_path / "class.zip", "class.zip")}

    assert read == {"real": datetime(2027, 3, 9, 18, 30, 2), "default": None, "impossible": None}
    assert [entry.date for entry in folder_entries(tmp_path)] == [None]


@pytest.mark.parametrize(("encoding", "form"), [("cp850", "NFC"), ("utf-8", "NFC"), ("utf-8", "NFD")])
@pytest.mark.parametrize("student", ["muñoz", "josé", "GÓMEZ", "Ángela", "joão", "ñ"])
def test_names_in_a_zip_that_does_not_state_its_encoding(tmp_path, student, encoding, form):
    name = unicodedata.normalize(form, student).encode(encoding)
    source = write_zip(tmp_path / "a.zip", {f"Entregas\\{'#' * len(name)}.ipynb": "", "Entregas\\1001.ipynb": ""})
    source.write_bytes(source.read_bytes().replace(b"#" * len(name) + b".ipynb", name + b".ipynb"))
    assert {each.id for each in collect([source])} == {"1001", student}


@pytest.mark.parametrize("wrappers", ["", "T1/", "T1/Grupo 2/", "2027/T1/a/b/"])
@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"1001.ipynb": notebook(), "1002/a.ipynb": notebook()}, {"1001", "1002"}),
        ({"ana.ipynb": notebook("1001"), "luis.ipynb": notebook("1002")}, {"ana", "luis"}),
        ({"Entregas/ana.ipynb": notebook(), "Entregas/luis.ipynb": notebook()}, {"ana", "luis"}),
        ({"ana_51_9001_a.ipynb": notebook(), "luis_52_9002_a.ipynb": notebook()}, {"canvas-51", "canvas-52"}),
    ],
)
def test_a_class_inside_folders(read, wrappers, files, ids):
    assert set(read({wrappers + name: content for name, content in files.items()})) == ids


def test_a_class_in_a_zip_inside_a_zip_and_the_files_beside_it(tmp_path):
    inner = write_zip(tmp_path / "inner.zip", {"1001.ipynb": "one", "1002.ipynb": "two"}).read_bytes()
    outer = write_zip(tmp_path / "outer.zip", {"T1/all.zip": inner, "T1/1003.pdf": "three"})
    read = {each.id: each.entries[0].read() for each in collect([outer])}
    assert read == {"1001": b"one", "1002": b"two", "1003": b"three"}


@pytest.mark.parametrize(
    ("files", "student"),
    [
        ({"Entregas/ana/draft.ipynb": notebook("1001"), "Entregas/ana/final.ipynb": notebook("1001")}, "ana"),
        ({"Entregas/ana/draft.ipynb": notebook(), "Entregas/ana/final.ipynb": notebook()}, "ana"),
        ({"Entregas/1001/2222.ipynb": notebook(), "Entregas/1001/3333.ipynb": notebook()}, "1001"),
        ({"1001/taller.ipynb": notebook(), "1001/helper.py": "x = 1"}, "1001"),
    ],
)
def test_the_only_students_folder_is_not_a_class(tmp_path, files, student):
    [submission] = collect([write_zip(tmp_path / "late.zip", files)], LAYOUTS)
    assert (submission.id, len(submission.entries)) == (student, 2)


@pytest.mark.parametrize(
    ("name", "files", "ids"),
    [
        ("moodle-4003", {"t.ipynb": notebook()}, {"moodle-4003"}),
        ("moodle-4003", {"1003.ipynb": notebook(), "helper.py": "x = 1"}, {"moodle-4003"}),
        ("canvas-12", {"work/a.ipynb": notebook("1003"), "work/b.ipynb": notebook("1003")}, {"canvas-12"}),
        ("1003", {"t.ipynb": notebook(), "helper.py": "x = 1", "data.csv": "a"}, {"1003"}),
        ("apena", {"t.ipynb": notebook("apena"), "helper.py": "x = 1"}, {"apena"}),
        ("late", {"apena.ipynb": notebook("1003")}, {"apena"}),
        ("202701", {"apena.ipynb": notebook()}, {"apena"}),
        ("3016699", {"1003.ipynb": notebook()}, {"1003"}),
        ("3016699", {"ana.ipynb": notebook(), "luis.ipynb": notebook()}, {"ana", "luis"}),
        ("3016699", {"ana.py": "x = 1", "luis.py": "x = 1"}, {"ana", "luis"}),
        ("moodle-1", {"1001.ipynb": notebook(), "1002.ipynb": notebook()}, {"1001", "1002"}),
    ],
)
def test_a_source_that_is_named_after_one_submission(read, name, files, ids):
    assert set(read(files, name)) == ids


@pytest.mark.parametrize(
    ("path", "keys", "name"),
    [
        ("20417-88123 - Ana Peña - Mar 9, 2027 852 PM/my - lab.ipynb", ["brightspace-20417"], "Ana Peña"),
        ("20417-88123 - Ana Peña-Gil- Mar 9, 2027 852 PM - my - lab.ipynb", ["brightspace-20417"], "Ana Peña-Gil"),
        ("20417-88123 - Ana Peña - 9 de marzo de 2027 2052 - my - lab.ipynb", ["brightspace-20417"], "Ana Peña"),
        ("20417-88123 - Ana Peña - 2027-03-09 20_52/my - lab.ipynb", ["brightspace-20417"], "Ana Peña"),
        ("20417-88123 - apena - Ana - 9 March 2027 8_52 PM/my - lab.ipynb", ["brightspace-20417", "apena"], "Ana"),
        ("20417-88123 - apena01 Ana - Mar 9, 2027 852 PM/my - lab.ipynb", ["brightspace-20417", "apena01"], "Ana"),
        ("20417-88123 - A012_Ana_Gil_Mar 9, 2027 852 PM_my - lab.ipynb", ["brightspace-20417", "A012"], "Ana Gil"),
        ("A01234567_Ana Peña_Mar 9, 2027 852 PM_my - lab.ipynb", ["A01234567"], "Ana Peña"),
    ],
)
def test_brightspaces_names(read, path, keys, name):
    [submission] = read({path: notebook(), "index.html": "<html>"}).values()
    [owner], [entry] = submission.hand_in.owners, submission.entries
    assert (submission.id, owner.keys, owner.name, entry.path.name) == (keys[0], keys, name, "my - lab.ipynb")
    assert (submission.hand_in.time, submission.hand_in.unread_time) == (datetime(2027, 3, 9, 20, 52), "")


@pytest.mark.parametrize(
    ("path", "content", "text"),
    [
        ("20417-88123 - Ana - 9 mrt 2027 2052/a.ipynb", "{}", "9 mrt 2027 2052"),
        ("20417-88123 - Ana - 09-03-2027 2052 - a.ipynb", "{}", "09-03-2027 2052"),
        ("20417-88123 - Ana - 2027年3月9日 2052/a.ipynb", "{}", "2027年3月9日 2052"),
        ("20417-88123 - Ana - Mar 9, 2027/a.ipynb", "{}", "Mar 9, 2027"),
        ("T1_ana_attempt_2027-13-09-08-52-10_a.ipynb", "{}", "2027-13-09-08-52-10"),
        ("submitted/ana/scale/timestamp.txt", "2027-03-09 18:30:00.1 CST\n", "2027-03-09 18:30:00.1 CST"),
        ("submitted/ana/scale/timestamp.txt", "2027-03-09", "2027-03-09"),
        ("submission_metadata.yml", "s1: {':submitters': [], ':created_at': soon}", "soon"),
    ],
)
def test_a_time_that_cannot_be_read_is_kept_as_text(read, path, content, text):
    [submission] = read({path: content}).values()
    assert (submission.hand_in.time, submission.hand_in.unread_time) == (None, text)


def test_nbgraders_time_in_a_named_zone(read):
    endings = {"ana": " CET", "eva": " EST", "luis": ""}
    stamps = {f"{student}/scale/timestamp.txt": f"2027-03-09 18:30:00.000000{end}" for student, end in endings.items()}
    hours = {student: each.hand_in.time.astimezone(UTC).hour for student, each in read(stamps).items()}
    assert hours == {"ana": 17, "eva": 23, "luis": 18}
