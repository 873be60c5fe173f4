"""Files that come again: by email, in a new download, or from both partners. The right code alone earns 4.0."""

import pytest

from autograder.collect.submissions import HandIn
from autograder.collect.work import Work
from tests.lms import invented
from tests.lms.invented import WRONG, Student, notebook
from tests.lms.test_matching import ROSTER


def emailed(office, name, content):
    (office.folder / name).write_text(content)
    return office.folder / name


@pytest.mark.parametrize("first", ["%PDF", notebook(code=WRONG)])
@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(("system", "name"), [("moodle", "moodle-4002"), ("blackboard", "u_2")])
def test_a_replacement_stays_and_is_as_late_as_what_it_replaced(office, first, together, system, name):
    late, other = Student(2), Student(4)
    late.notebook = first
    download, roster = invented.download(system, [late, other], office.folder)
    replacement = emailed(office, f"{name}.ipynb", notebook())
    for sources in [[download, replacement]] if together else [[download], [replacement]]:
        office.run("grade", "scale", *sources, "--roster", roster)
    assert list(office.grades().values()) == [3, None]
    for _ in range(2):
        assert f"still counts for {name}" in office.run("grade", "scale", download)
        assert list(office.grades().values()) == [3, None]
    late.notebook, late.time = notebook(code=WRONG + "  # Newer."), late.time.replace(hour=5)
    download, roster = invented.download(system, [late, other], office.folder)
    assert "still counts" not in office.run("grade", "scale", download, "--roster", roster)
    assert list(office.grades().values()) == [0, None]


def test_a_replacement_in_a_plain_class_stays_until_the_old_file_is_named(office):
    files = {"1.ipynb": notebook(code=WRONG), "2.ipynb": notebook()}
    office.grade(files)
    office.run("grade", "scale", emailed(office, "1.ipynb", notebook()))
    office.grade(files)
    assert office.grades() == {"1": 4, "2": 4}
    office.run("grade", "scale", emailed(office, "1.ipynb", files["1.ipynb"]))
    assert office.grades() == {"1": 0, "2": 4}
    for code, grade in [(invented.RIGHT, 4), (WRONG, 0), (invented.RIGHT, 4)]:
        office.grade({"1.ipynb": notebook(code=WRONG), "2.ipynb": notebook(code=code)})
        assert office.grades()["2"] == grade


def test_new_work_waits_for_a_worksheet_that_has_its_time(office):
    again, newcomer, settled = Student(5), Student(3), Student(4)
    office.grade(
        invented.moodle_files(again) | invented.moodle_files(settled),
        invented.moodle_roster([again, newcomer, settled]),
    )
    again.notebook = newcomer.notebook = settled.notebook = notebook()
    files = invented.moodle_files(again) | invented.moodle_files(newcomer) | invented.moodle_files(settled)
    office.settle("handed_in: {moodle-4004: 2027-03-01}")
    for _ in range(2):
        assert "The roster is older than this work" in office.grade(files)
        assert list(office.grades().values()) == [None, None, 4]
    again.time = newcomer.time = Student(2).time
    newcomer.uploads = True
    office.grade(files, invented.moodle_roster([again, newcomer, settled]))
    assert list(office.grades().values()) == [3, 3, 4]


def test_a_pairs_notebook_came_in_when_the_first_of_them_uploaded_it(office):
    days = {"1": "09", "2": "11", "3": "11"}
    office.grade(
        {f"T_{key}_attempt_2027-03-{day}-08-00-00_a.ipynb": notebook("1", "2") for key, day in days.items()}, ROSTER
    )
    assert office.grades() == {"1": 4, "2": 4, "3": 3}


def test_a_named_partners_own_zero_waits_for_the_instructor(office):
    assert "It earns nothing" in office.grade({"1.ipynb": notebook("1", "2"), "2.ipynb": notebook(code=WRONG)}, ROSTER)
    assert office.grades() == {"1": 4, "2": None, "3": None}
    office.settle("owners: {2: 2}")
    assert office.grades()["2"] == 0
    office.settle("owners: {1: [1, 2]}")
    assert office.grades()["2"] == 4


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        *(
            (f"1009{between}1010", ("1009", "1010"))
            for between in [", ", ",", ";", " / ", " y ", " and ", " & ", " - "]
        ),
        ("1.023.456, 1.023.457", ("1.023.456", "1.023.457")),
        *((one, (one, "")) for one in ["1,023,456", "1 023 456", "2027-1009", "Peña, Ana", "1009 - Ana"]),
    ],
)
def test_two_ids_in_one_field_are_a_pair(typed, ids):
    hand_in = HandIn().with_ids_typed_in(Work.of_code(f"student_id = {typed!r}"))
    assert (hand_in.student_id, hand_in.partner_id) == ids


def test_what_is_set_aside_leaves_the_tables_and_the_remarks(office):
    office.grade({"1.ipynb": notebook(), "stray.ipynb": notebook()}, ROSTER)
    office.settle("owners: {stray: []}")
    assert "stray" not in str(office.export("csv")) + office.said
    assert "stray" not in (office.folder / "grading/scale/grades.csv").read_text()
