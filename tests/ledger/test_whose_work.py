"""Teams, partners' copies, and marks that follow the work. The right code alone earns 4.0."""

import pytest

from autograder.gradebook.marks import Part
from tests.gradebooks import give, mark, sql, standing_in
from tests.lms import invented
from tests.lms.invented import RIGHT, WRONG, Student, notebook

ROSTER = "ID\n1\n2\n3\n"
EARLY, LATE = "attempt_2027-03-09-08-00-00_a.ipynb", "attempt_2027-03-11-08-00-00_a.ipynb"


@pytest.mark.parametrize(("label", "is_held"), [("Sin pareja", False), ("TBD", False), ("Nos falta", True)])
def test_nobody_gets_a_grade_through_a_placeholder_team(office, label, is_held):
    roster = "Código,Pareja\n" + "".join(f"{n},{label}\n" for n in (1, 2, 3)) + "4,P1\n5,P1\n"
    said = office.grade({"1.ipynb": notebook(), "4.ipynb": notebook()}, roster)
    assert office.grades() == {"1": 4, "2": None, "3": None, "4": 4, "5": 4}
    assert ("may be a way of saying that they have none" in said) == is_held


def test_each_sections_list_keeps_its_students_and_its_own_teams(office):
    office.grade({"1.ipynb": notebook(), "x.ipynb": "%PDF"}, "ID,Team\n1,T1\n2,T1\n5,T2\n")
    office.grade({"3.ipynb": notebook(code=WRONG), "x.ipynb": "%PDF"}, "ID,Team\n3,T1\n4,T1\n6,T2\n")
    assert office.grades() == {"3": 0, "4": 0, "6": None, "1": 4, "2": 4, "5": None}


def test_a_team_is_one_lists(office):
    (office.folder / "a.csv").write_text("ID,Team\n1,T1\n2,T1\n3,T2\n")
    (office.folder / "b.csv").write_text("ID,Team\n4,T1\n5,T1\n6,T2\n")
    source = invented.write_zip(office.folder / "a.zip", {"1.ipynb": notebook(), "3.ipynb": notebook()})
    said = office.run("grade", "scale", source, "--roster", "a.csv", "--roster", "b.csv")
    assert office.grades() == {"1": 4, "2": 4, "3": 4, "4": None, "5": None, "6": None}
    assert "6 (missing): Their team, 'T2', has its work only on another list" in said


def test_a_team_keeps_its_work_when_the_uploader_drops_the_course(office):
    files = {"1.ipynb": notebook(), "3.ipynb": notebook()}
    office.grade(files, "ID,Team\n1,T1\n2,T1\n3,T2\n4,T2\n5,T3\n")
    office.grade(files, "ID,Team\n2,T1\n3,T2\n4,T2\n")
    assert office.grades() == {"2": 4, "3": 4, "4": 4, "1": 4}


def test_a_student_who_moves_to_a_group_that_handed_in_earlier_gets_its_work(office):
    files = {
        "A_71_assignsubmission_file/a.ipynb": notebook(),
        "B_72_assignsubmission_file/a.ipynb": notebook(code=WRONG),
    }
    for groups in ("ABB", "AAB"):
        roster = "Identifier,ID number,Group,Last modified (submission),Last modified (grade)\n"
        for number, group in enumerate(groups, 1):
            roster += f"Participant 4{number},{number},{group},2027-03-0{8 if group == 'A' else 9} 10:00,-\n"
        office.grade(files, roster)
    assert office.grades() == {"1": 4, "2": 4, "3": 0}


@pytest.mark.parametrize(("wrong_name", "right_name"), [("scale", "scale"), ("2", "1")])
def test_a_corrected_id_takes_the_work_and_its_mark_from_the_wrong_student(office, wrong_name, right_name):
    third = {"3.ipynb": notebook(code=WRONG)}
    office.grade(third | {f"{wrong_name}.ipynb": notebook("2", answer="So.")}, ROSTER)
    mark(office.folder, "typed-2" if wrong_name == "scale" else "2", "test_data", points=2)
    assert "no longer in the folder" in office.grade(third | {f"{right_name}.ipynb": notebook("1", answer="So.")})
    assert office.grades() == {"1": 5, "2": None, "3": 0}


def test_a_folder_that_is_used_again_for_other_students_costs_nobody_their_grade(office):
    office.grade({"1.ipynb": notebook(), "2.ipynb": notebook(code=WRONG)})
    office.grade({f"{n}.ipynb": notebook(code=f"{RIGHT}  # {n}") for n in (3, 4)})
    assert office.grades() == {"1": 4, "2": 0, "3": 4, "4": 4}


def test_owners_stay_with_their_file_when_drive_numbers_copies_anew(office):
    works = [notebook("1"), notebook("1", code=WRONG)]
    office.grade({"scale.ipynb": works[0], "scale(1).ipynb": works[1]}, ROSTER)
    [wrong] = [row[-2] for row in office.export("csv") if row[5] == "0"]
    office.settle(f"owners: {{{wrong}: 2}}")
    office.grade({"scale.ipynb": works[1], "scale(1).ipynb": works[0]})
    assert office.grades() == {"1": 4, "2": 0, "3": None}


def test_choosing_the_late_copy_for_both_keeps_the_first_ones_time_and_mark(office):
    both = notebook("1", "2", answer="So.")
    office.grade({f"T_1_{EARLY}": both, f"T_2_{LATE}": both}, ROSTER)
    mark(office.folder, "1", "test_data", points=2)
    office.settle("owners: {1: [], 2: [1, 2]}")
    assert office.grades() == {"1": 5, "2": 5, "3": None}


def test_one_partners_extension_holds_the_others_copy(office):
    office.settle("extensions: {1: 2027-03-12}")
    office.grade({f"T_{n}_{LATE}": notebook("1", "2") for n in (1, 2)}, ROSTER)
    assert office.grades() == {"1": 4, "2": None, "3": None}


def test_removing_a_mark_from_newer_work_leaves_the_partners(office):
    office.grade({f"T_{n}_{EARLY}": notebook("1", "2", answer="So.") for n in (1, 2)}, ROSTER)
    mark(office.folder, "2", "test_data", points=2, answer="")
    office.grade({f"T_1_{LATE}": notebook("1", "2", answer="Otherwise.")})
    mark(office.folder, "1", "test_data", points=0, answer="")
    with standing_in(office.folder) as standing:
        counted = standing.resolution.submissions["1"]
        standing.marks.give(counted, "test_data", Part("Otherwise.", 2, 2), None, "a test")
    assert office.grades() == {"1": None, "2": 5, "3": None}


def test_moodles_default_group_is_no_team(office):
    roster = "Identifier,ID number,Group,Last modified (submission),Last modified (grade)\n"
    roster += "".join(f"Participant 4{n},{n},Default group,2027-03-09 10:00,-\n" for n in (1, 2))
    office.grade({"Default group_assignsubmission_file/a.ipynb": notebook("1")}, roster)
    assert office.grades() == {"1": 4, "2": None}


def test_a_renamed_groups_number_is_nobodys(office):
    roster = "Identifier,Full name,Group,Last modified (grade)\nParticipant 7,Ana Uno,A,-\nParticipant 8,Ben Dos,B,-\n"
    assert "moodle-7 matches no student" in office.grade(
        {"Old name_7_assignsubmission_file/a.ipynb": notebook()}, roster
    )
    assert office.grades() == {"7": None, "8": None}


def test_copies_with_the_ids_swapped_are_one_piece_of_work(office):
    files = {f"T_1_{EARLY}": notebook("1", "2", answer="So."), f"T_2_{LATE}": notebook("2", "1", answer="So.")}
    said = office.grade(files | {f"T_3_{LATE}": notebook("3", "1", answer="So.")}, ROSTER)
    assert "other work" not in said
    mark(office.folder, "2", "test_data", points=1)
    # The third only names the first, which gives them neither the time nor the mark.
    assert office.grades() == {"1": 4.5, "2": 4.5, "3": None}
    mark(office.folder, "3", "test_data", points=0)
    mark(office.folder, "1", "test_data", points=2)
    assert office.grades() == {"1": 5, "2": 5, "3": 3}
    mark(office.folder, "2", "test_data")
    assert office.grades() == {"1": None, "2": None, "3": 3}


def test_marks_follow_the_work_to_another_source(office):
    student = Student(4)
    student.notebook = notebook(answer="So.")
    (office.folder / "list.csv").write_text(f"ID,Username\n{student.id},{student.user}\n")
    office.grade(invented.moodle_files(student), invented.moodle_roster([student]))
    mark(office.folder, "moodle-4004", "test_data", points=1)
    mark(office.folder, "moodle-4004", "standardise", points=6, comment="Slow")
    student.time = student.time.replace(minute=59)
    source = invented.write_zip(office.folder / "other.zip", invented.blackboard_files(student))
    office.run("grade", "scale", source, "--roster", "list.csv")
    assert [(row[3], row[-2]) for row in office.export("csv")[1:]] == [("3.5", student.user)]


def test_a_mark_returns_with_its_answer_and_every_version_keeps_its_author(office):
    for answer, points, author in [("Final.", 2, "Ana"), ("Draft.", 0, "Ben")]:
        office.grade({"1.ipynb": notebook(code=RIGHT, answer=answer), "2.ipynb": notebook()})
        with standing_in(office.folder) as standing:
            give(standing, "1", "test_data", author, points=points, answer="")
    office.grade({"1.ipynb": notebook(code=RIGHT, answer="Final."), "2.ipynb": notebook()})
    assert office.grades()["1"] == 5
    assert sql(office.folder / "grading", "SELECT version, author FROM marks") == [(1, "Ana"), (2, "Ben")]
