"""What Moodle's importers would do with our files harms no grade, attempt, comment or other student."""

import zipfile

import pytest

from autograder.errors import UserError
from tests.lms.invented import WRONG, notebook, table
from tests.lms.moodle_files import GRADED_AT, ON_TIME, folder, read_table, worksheet

OURS = "Points by task:old [#cb91d3]"


def grade(office, *students):
    office.grade({folder(f"Student {n}", n): notebook() for n in range(1, len(students) + 1)}, worksheet(*students))


def grades(rows):
    return {row[2]: row[rows[0].index("Grade")] for row in rows[1:]}


def reports(office):
    with zipfile.ZipFile(office.folder / "up-feedback.zip") as archive:
        return sorted(archive.namelist())


def gradebook_export(title="Assignment: Scale (Real)", cell="-"):
    header = ["First name", "Last name", "ID number", title, "Course total (Real)", "Last downloaded from this course"]
    return table([header, ["Student", "1", "1001", cell, cell, "1804600000"]])


def test_a_row_that_may_have_a_teachers_comment_carries_no_comment_cell(office):
    words, picture = {"comment": "See these notes.   Fix voting", "graded_at": GRADED_AT}, {"graded_at": GRADED_AT}
    only_opened, ours = {"graded_at": ON_TIME}, {"comment": OURS, "graded_at": GRADED_AT}
    grade(office, words, picture, only_opened, ours, {})
    first, second = office.export("moodle"), read_table(office.folder / "up-without-comments.csv")
    assert grades(first) == {"1003": "80", "1004": "80", "1005": "80"}
    assert all("Code: 8 / 8" in row[-1] for row in first[1:])
    assert grades(second) == {"1001": "80", "1002": "80"}
    assert second[0] == first[0][:-1] and {len(row) for row in second} == {len(second[0])}
    assert "No comment for Student 1 (1001), Student 2 (1002)," in office.said
    assert "Upload up-without-comments.csv too" in office.said
    assert len(reports(office)) == 5


def test_one_file_does_where_nobody_gets_a_comment(office):
    grade(office, {"comment": "Mine"}, {})
    office.export("moodle")
    assert "--no-comments" in office.said
    rows = office.export("moodle", "--no-comments")
    assert grades(rows) == {"1001": "80", "1002": "80"} and "Feedback comments" not in rows[0]
    assert "each grade closes an attempt" in office.said
    assert not (office.folder / "up-without-comments.csv").exists()
    with pytest.raises(UserError, match="two files"):
        office.run("export", "scale", "--format", "moodle", "--to", "/dev/null")


def test_a_locked_or_overridden_grade_is_named_and_gets_no_row(office):
    grade(office, {"can_change": "No", "grade": "50.00"}, {})
    assert grades(office.export("moodle")) == {"1002": "80"}
    assert "Left out: Student 1 (1001), whose grade here is 80. The grade is locked or overridden" in office.said
    assert reports(office) == ["Student 2_2_assignsubmission_file/report.html"]


def test_the_cause_is_given_when_every_row_is_left_out(office):
    grade(office, {"can_change": "No"})
    with pytest.raises(UserError, match=r"(?s)locked or overridden.*nothing was written"):
        office.export("moodle")


def test_a_reopened_attempt_gets_no_row_and_then_nobody_gets_a_comment(office):
    office.settle("handed_in: {moodle-1: 2027-03-09 20:00}")
    grade(office, {"status": "Reopened - 6 days late -  - ", "handed_in": GRADED_AT}, {})
    rows = office.export("moodle")
    assert grades(rows) == {"1002": "80"} and "Feedback comments" not in rows[0]
    assert "Left out: Student 1 (1001), whose grade here is 80. A new attempt is open" in office.said


def test_the_gradebook_export_is_filled_only_to_a_known_maximum(office):
    office.grade({folder("Student 1", 1): notebook("1001")}, gradebook_export(cell="98.00"))
    with pytest.raises(UserError, match="--out-of"):
        office.export("moodle")
    assert office.export("moodle", "--out-of", 100)[1][3] == "80"
    assert "lowers the grade of Student 1 (1001) from 98 to 80" in office.said and "as overridden" in office.said


def test_an_earlier_worksheet_gives_the_assignments_maximum_and_no_other(office):
    grade(office, {"maximum": "20.00"})
    (office.folder / "book.csv").write_bytes(gradebook_export())
    assert office.export("moodle", "--roster", "book.csv")[1][3] == "16"
    assert "out of 20.00, as roster.csv says" in office.said
    assert office.export("moodle", "--roster", "book.csv", "--out-of", 10)[1][3] == "8"
    (office.folder / "book.csv").write_bytes(gradebook_export("Scale (Real)"))
    with pytest.raises(UserError, match="--out-of"):
        office.export("moodle", "--roster", "book.csv")


def test_groups_get_their_own_grades_and_reports_and_the_default_group_is_not_one(office):
    # Participant 1 is in the default group, and 1 is also the number of a group.
    sheet = worksheet(*({"group": name} for name in ["Default group", "Default group", "R&D_2", "R&D_2"]))
    files = {"Default group_assignsubmission_file/a.ipynb": notebook("1001")}
    office.grade(files | {folder("Ramp;D 2", 1): notebook(code=WRONG)}, sheet)
    assert grades(office.export("moodle")) == {"1001": "80", "1003": "0", "1004": "0"}
    assert reports(office) == ["R D 2_1_assignsubmission_file/report.html"]
    assert "No report for Student 1 (1001):" in office.said
