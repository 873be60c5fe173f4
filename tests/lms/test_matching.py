"""Whose work is whose, and how late. The right code alone earns 4.0, and the wrong code 0.0."""

import io

import pytest

from autograder.errors import UserError
from tests.lms import invented
from tests.lms.invented import WRONG, notebook, write_zip

ROSTER = "ID,Name\n1,Ana Peña\n2,Luis Gil\n3,Ana Peña\n"


@pytest.mark.parametrize("system", invented.SYSTEMS)
def test_each_system_is_recognised(office, system):
    download, roster = invented.download(system, invented.students(6), office.folder)
    office.run("grade", "scale", download, "--roster", roster)
    late = {"canvas": "", "classroom": "5"}.get(system, "4")
    assert [row[3] for row in office.export("csv", "--automatic-only")[1:]] == ["5", "5", late, "", "0", "5"]


@pytest.mark.parametrize("system", ["moodle", "canvas", "blackboard", "brightspace", "gradescope", "nbgrader"])
def test_a_download_with_one_student_is_recognised(office, system):
    download, _roster = invented.download(system, [invented.Student(4)], office.folder)
    office.run("grade", "scale", download)
    assert list(office.grades()) == [
        {"moodle": "4004", "canvas": "5004", "blackboard": "u_4", "brightspace": "20004"}.get(system, "1020304")
    ]


def test_with_no_roster_a_file_is_named_by_its_student(office):
    names = ["007", "7", "ana_1_2027_hw", "eva_2_2027_hw", "luis_3_2027_hw"]
    office.grade({f"{name}.ipynb": notebook(str(90 + n), "ninguno") for n, name in enumerate(names)})
    assert list(office.grades()) == names


def test_with_no_roster_partners_know_each_other_by_typed_ids(office):
    office.grade({"a.ipynb": notebook("1", "2"), "b.ipynb": notebook("2", "1", WRONG), "c.ipynb": notebook("3", "4")})
    assert office.grades() == {"a": 4, "b": None, "c": 4, "4": 4}


@pytest.mark.parametrize(("own", "grade"), [(notebook("2"), 4), ("%PDF", None)])
@pytest.mark.parametrize("claim", [("1", "2"), ("2", "1"), ("2", ""), ("2", "3")])
def test_being_named_changes_nothing_for_someone_with_work_of_their_own(office, claim, own, grade):
    said = office.grade({"1.ipynb": notebook(*claim, WRONG), "2.ipynb": own}, ROSTER)
    assert office.grades() == {"1": 0, "2": grade, "3": None}
    assert "Luis Gil (2)" in said


def test_being_named_does_not_replace_unmatched_work(office):
    files = {"7-1 - Ana Peña - Mar 9, 2027 852 AM/a.ipynb": notebook("1", "2", WRONG)}
    office.grade(files | {"8-1 - Luis Gil - Mar 9, 2027 852 AM/a.ipynb": notebook()}, ROSTER)
    assert office.grades() == {"1": 0, "2": None, "3": None}
    office.settle("owners: {brightspace-8: 2}")
    assert office.grades() == {"1": 0, "2": 4, "3": None}


def test_a_student_named_twice_waits_for_the_instructor(office):
    office.grade({"1.ipynb": notebook("1", "2"), "3.ipynb": notebook("3", "2", WRONG)}, ROSTER)
    assert office.grades() == {"1": 4, "2": None, "3": 0}
    assert "which of these is theirs: 1, 3" in (office.folder / "grading/scale/index.html").read_text()
    office.settle("owners: {1: [1, 2]}")
    assert office.grades() == {"1": 4, "2": 4, "3": 0}


@pytest.mark.parametrize("typed", ["", "1"])
def test_neither_a_name_nor_another_students_id_is_an_identity(office, typed):
    said = office.grade({"Luis Gil_40_assignsubmission_file/a.ipynb": notebook(typed)}, ROSTER)
    assert set(office.grades().values()) == {None}
    assert "moodle-40 matches no student" in said


def test_a_name_inside_a_students_folder_is_not_believed(office):
    office.grade({"1/Luis Gil_40_assignsubmission_file/a.ipynb": notebook("2"), "3.ipynb": notebook()}, ROSTER)
    assert office.grades() == {"1": 4, "2": None, "3": 4}


def test_a_moodle_group_is_not_taken_for_the_participant_with_its_number(office):
    roster = "Identifier,Username,Group,Last modified (grade)\n"
    roster += "Participant 7,a,,-\nParticipant 8,b,Team 3,-\nParticipant 9,c,Team 3,-\n"
    office.grade({"Team 3_7_assignsubmission_file/a.ipynb": notebook()}, roster)
    assert office.grades() == {"a": None, "b": 4, "c": 4}


def test_a_team_shares_work_and_a_section_does_not(office):
    office.grade({"1.ipynb": notebook()}, "ID,Grupo,Equipo\n1,A,x\n2,A,x\n3,A,y\n")
    assert office.grades() == {"1": 4, "2": 4, "3": None}


def test_the_last_attempt_counts_unless_another_is_chosen(office):
    files = {
        "T_2_attempt_2027-03-11-08-00-00_a.ipynb": notebook(),
        "T_2_attempt_2027-03-09-08-00-00_a.ipynb": notebook(code=WRONG),
    }
    assert "(2027-03-09 08:00, 2027-03-11 08:00); number 2 counts" in office.grade(files, ROSTER)
    assert office.grades()["2"] == 3
    office.settle("attempts: {2: 1}")
    with pytest.raises(UserError, match="not graded yet"):
        office.grades()
    office.run("grade", "scale")
    assert office.grades()["2"] == 0
    office.settle("attempts: {2: 3}")
    assert "asks for attempt 3, and only 2 are known" in office.grade(files)
    assert office.grades()["2"] is None


def test_ids_stay_when_a_roster_comes_or_drive_numbers_copies_anew(office):
    office.grade({"scale.ipynb": notebook("1"), "scale(1).ipynb": notebook("2", code=WRONG)})
    before = [row[-2] for row in office.export("csv")]
    said = office.grade({"scale(1).ipynb": notebook("1"), "scale.ipynb": notebook("2", code=WRONG)}, ROSTER)
    assert "moved" not in said
    assert [row[-2] for row in office.export("csv")][:3] == before == ["submission", "typed-1", "typed-2"]


def test_otter_zips_are_read_alone_or_in_a_folder(office):
    def exported(to, student):
        return write_zip(to, {"scale.ipynb": notebook(student), "__zip_filename__": "a.zip", ".OTTER_LOG": "x"})

    office.grade({"scale_2027_10_19T08_52_10_123456.zip": exported(io.BytesIO(), "1").getvalue()})
    office.run("grade", "scale", exported(office.folder / "2.zip", ""))
    assert office.grades() == {"1": 4, "2": 4}


@pytest.mark.parametrize(
    ("stamp", "settings", "grade"),
    [
        ("2027-03-10 04:59:59.9 UTC", "", 4),
        ("2027-03-10 05:00:00.0 UTC", "", 3.5),
        ("2027-03-10 05:00:00", "", 3.5),
        ("2027-03-10 23:59:00.0 -05", "", 3.5),
        ("2027-03-11 00:00:00.0 -0500", "", 3),
        ("2027-05-01 00:00:00.0 UTC", "", 0),
        ("2027-05-01 00:00:00.0 UTC", "late: {percent_per_day: 10, max_percent: 21}", 3),
        ("2027-03-10 05:14:00.0 UTC", "late: {percent_per_day: 10, grace_minutes: 15}", 4),
        ("2027-03-12 12:00:00.0 UTC", "extensions: {1: 2027-03-12}", 4),
        ("2027-03-12 12:00:00.0 UTC", "extensions: {1: 2027-03-12T13:00:00+02:00}", 3.5),
        ("2027-03-12 12:00:00.0 UTC", "extensions: {3: 2027-03-12}", 2.5),
        ("2027-03-12 12:00:00.0 UTC", "extensions: {2: 2027-03-12}", None),
        ("2027-03-12 12:00:00.0 UTC", "extensions: {typo: 2027-03-12}", None),
        ("2027-03-12 12:00:00.0 UTC", "extensions: {1: 2026-03-12}", None),
        ("2028-03-09 12:00:00.0 UTC", "", None),
        ("2027-03-12 12:00:00.0 UTC", "handed_in: {1: 2027-03-09 20:00}", 4),
        ("", "", 4),
    ],
)
def test_lateness(office, stamp, settings, grade):
    office.settle(settings)
    office.grade({"1/scale/scale.ipynb": notebook("1", "2"), "1/scale/timestamp.txt": stamp}, ROSTER)
    assert office.grades() == {"1": grade, "2": grade, "3": None}


def test_an_extension_granted_in_moodle_counts(office):
    roster = "Identifier,Status,Last modified (submission),Last modified (grade)\n"
    time = '"Friday, 12 March 2027, 8:52 AM"'
    roster += f'Participant 7,"Submitted - Extension granted until: Friday, 12 March 2027, 1:00 PM - ",{time},-\n'
    roster += f"Participant 8,Submitted,{time},-\n"
    office.grade({f"A_{n}_assignsubmission_file_a.ipynb": notebook() for n in (7, 8)}, roster)
    assert office.grades() == {"7": 4, "8": 2.5}


def test_a_shorter_form_of_the_name_confirms_a_typed_id(office):
    office.grade({"Luis Alberto Gil Ríos_40_assignsubmission_file/a.ipynb": notebook("2")}, ROSTER)
    assert office.grades() == {"1": None, "2": 4, "3": None}


def test_rosters_join_on_an_email_and_not_on_a_row_number(office):
    (office.folder / "a.csv").write_text("ID,Código,Correo\n1,501,a@example.edu\n")
    (office.folder / "b.csv").write_text("ID,Código,Correo\n1,502,b@example.edu\n")
    (office.folder / "c.csv").write_text("Username,Email\nana,A@example.edu\n")
    (office.folder / "ana.ipynb").write_text(notebook())
    office.run("grade", "scale", "ana.ipynb", *(f"--roster={name}.csv" for name in "abc"))
    assert office.grades() == {"501": 4, "502": None}
