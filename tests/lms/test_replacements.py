"""Files that come again: by email, in a new download, or from both partners. The right code alone earns 4.0."""

from pathlib import Path

import pytest

from tests.lms import invented
from tests.lms.invented import RIGHT, WRONG, Student, notebook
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
    for code, grade in [(RIGHT, 4), (WRONG, 0), (RIGHT, 4)]:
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
    for _ in range(2):
        assert "is out of date" in office.grade(files)
        assert list(office.grades().values()) == [None, None, None]
    office.settle("handed_in: {moodle-4004: 2027-03-01}")
    assert "attempts 1, 2 came with the same time, and number 2 was given last" in office.grade(files)
    office.settle("handed_in: {moodle-4004: 2027-03-01}", "attempts: {moodle-4004: 2}")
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
    for _ in range(2):
        office.grade({"T_1_attempt_2027-03-10-08-00-00_a.ipynb": notebook("1", "2", f"{RIGHT}  # Again.")})
        assert office.grades() == {"1": 3.5, "2": 4, "3": 3}
    office.grade({"T_2_attempt_2027-03-12-08-00-00_a.ipynb": notebook("2", code=f"{RIGHT}  # Alone.")})
    assert office.grades()["2"] == 2.5


def test_a_named_partners_own_zero_waits_for_the_instructor(office):
    assert "It earns nothing" in office.grade({"1.ipynb": notebook("1", "2"), "2.ipynb": notebook(code=WRONG)}, ROSTER)
    assert office.grades() == {"1": 4, "2": None, "3": None}
    office.settle("owners: {2: 2}")
    assert office.grades()["2"] == 0
    office.settle("owners: {1: [1, 2]}")
    assert office.grades()["2"] == 4


@pytest.mark.parametrize("between", [", ", ",", ";", "/", " y ", " and ", " & ", " - "])
def test_two_ids_in_one_field_are_a_pair(office, between):
    office.grade({"1.ipynb": notebook(f"1{between}2")}, ROSTER)
    assert office.grades() == {"1": 4, "2": 4, "3": None}


def test_an_id_with_a_slash_is_one_id(office):
    office.grade({"scale.ipynb": notebook("2021/7"), "scale(1).ipynb": notebook("7")}, "ID\n2021/7\n2021\n7\n")
    assert office.grades() == {"2021/7": 4, "2021": None, "7": 4}


# One student's uploads to Moodle: wrong and early, wrong and on time, right and on time, right and two days late.
UPLOADS = [(WRONG, "08 10:00"), (f"{WRONG}  # 2", "09 10:00"), (RIGHT, "09 20:00"), (f"{RIGHT}  # 2", "11 10:00")]


@pytest.mark.parametrize(
    ("steps", "grade"),
    [
        # A download's number and its worksheet's; or the student's email, which is right; or a wrong one.
        # In between, the course may get another time zone.
        # Or `handed_in` is set to a day, or deleted, and perhaps the grades are exported.
        ("11 22", 4),
        ("11 22 11", 4),
        ("11 22 12", 4),
        ("11 22 11 22", 4),
        ("11 33 31", 3),
        ("11 31", None),
        ("11 31 33", 3),
        ("11 13", None),
        ("11 13 33", 3),
        ("11 12", None),
        ("11 12 at09", 0),
        ("11 12 22", 4),
        ("33 zone 33", 3),
        ("11 mail 00", 4),
        ("11 mail 00 11", 4),
        ("11 mail 33", 3),
        ("11 mail wrong 11", 0),
        ("11 wrong mail 11", 4),
        ("11 wrong 22", 4),
        ("11 mail back 11", 0),
        ("11 mail back 22", 4),
        ("11+wrong 22", 4),
        ("11+mail 11", 4),
        ("11 mail at10 11", 3.5),
        ("11 at10 export mail", 3.5),
        ("11 mail at10 33", None),
        ("11 mail at10 export 33", None),
        ("11 mail at10 export 22", None),
        ("11 mail at10 export 33 11", None),
        ("11 mail at10 33 at", 3),
        ("11 mail at10 33 at09", 4),
        ("33 at09 export 11", 4),
        ("33 at09 export 11 33", 4),
        ("11 31 at10 export 33", 3.5),
        ("11 at08 export at09 33", None),
        ("11 at08 at09 33", None),
        ("22 11", 4),
        ("22 12", None),
        ("22 12 at09", None),
        ("22 12 22", 4),
        ("11 21 22 12", None),
        ("33 22 11", 3),
    ],
)
def test_downloads_worksheets_and_emails_in_any_order(office, steps, grade):
    emails = {"mail": f"{RIGHT}  # By email", "wrong": f"{WRONG}  # By email", "back": UPLOADS[1][0]}
    for step in steps.split():
        sources = []
        if step == "zone":
            Path("course.yml").write_text(invented.COURSE.replace("Bogota", "Santiago"))
            continue
        if step.startswith("at"):
            office.settle(f"handed_in: {{moodle-7: 2027-03-{step[2:]}}}" if step[2:] else "")
            continue
        if step == "export":
            office.export("csv")
            continue
        for part in step.split("+"):
            if part in emails:
                sources.append(emailed(office, "moodle-7.ipynb", notebook(code=emails[part])))
                continue
            files = {"A_7_assignsubmission_file_a.ipynb": notebook(code=UPLOADS[int(part[0])][0])}
            header = "Identifier,Last modified (submission),Last modified (grade)"
            sheet = emailed(office, "sheet.csv", f"{header}\nParticipant 7,2027-03-{UPLOADS[int(part[1])][1]},-\n")
            sources += [invented.write_zip(office.folder / "download.zip", files), "--roster", sheet]
        office.run("grade", "scale", *sources)
    assert office.grades() == {"7": grade}


def test_an_owner_named_by_hand_does_not_bring_their_own_time(office):
    punctual, late = Student(0), Student(2)
    punctual.notebook = late.notebook = notebook()
    office.settle(f"owners: {{moodle-4000: [{punctual.id}, {late.id}], moodle-4002: []}}")
    office.grade(
        invented.moodle_files(punctual) | invented.moodle_files(late), invented.moodle_roster([punctual, late])
    )
    assert list(office.grades().values()) == [4, 4]


def test_what_is_set_aside_leaves_the_tables_and_the_remarks(office):
    office.grade({"1.ipynb": notebook(), "stray.ipynb": notebook()}, ROSTER)
    office.settle("owners: {stray: []}")
    assert "stray" not in str(office.export("csv")) + office.said
    assert "stray" not in (office.folder / "grading/scale/grades.csv").read_text()
