"""An export changes the grades it means to, and nothing else."""

import shutil
from itertools import islice

import pytest
from openpyxl import load_workbook

from autograder.errors import UserError
from autograder.result import Result, TaskResult
from tests.lms.invented import COURSE, WRONG, QuickPool, notebook, table
from tests.lms.moodle_files import read_table

WORKSHEET = ["Identifier", "Full name", "Username", "Grade", "Maximum grade", "Last modified (grade)"]


def canvas(*columns, cell=""):
    rows = [[f"S, {n}", n, f"u{n}", "A", *[cell] * len(columns)] for n in range(1, 6)]
    possible = ["    Points Possible", "", "", "", *["100.00"] * len(columns)]
    return table([["Student", "ID", "SIS Login ID", "Section", *columns], possible, *rows])


def test_only_final_grades_go_out_and_the_rest_are_named(office):
    works = [notebook(), notebook(answer="unmarked"), "%PDF", notebook(code=WRONG)]
    office.grade({f"s_{n}_90{n}_a.ipynb": work for n, work in enumerate(works, 1)}, canvas("Scale (7)", "Quiz (8)"))
    assert office.export("canvas")[2:] == [["S, 1", "1", "u1", "A", "80"], ["S, 4", "4", "u4", "A", "0"]]
    for reason in ("(u2). Answers or overrides", "(u3). a.ipynb is a PDF", "(u5). Nothing", "maximum of 100"):
        assert reason in office.said
    assert [row[-1] for row in office.export("canvas", "--automatic-only")[2:]] == ["100", "100", "0"]
    assert [row[3] for row in office.export("csv")[1:]] == ["4", "", "", "0", ""]


@pytest.mark.parametrize("roster", [canvas("Taller 1 (7)", "Taller 2 (8)"), canvas("Taller 2 (8)", cell="3.00")])
def test_a_column_is_not_guessed_among_several_or_over_grades(office, roster):
    office.grade({"s_1_901_a.ipynb": notebook()}, roster)
    with pytest.raises(UserError, match="--column"):
        office.export("canvas")
    assert office.export("canvas", "--column", "taller 2")[0][-1] == "Taller 2 (8)"


def test_an_excused_student_stays_excused(office):
    office.grade({"s_1_901_a.ipynb": notebook()}, canvas("Scale (7)", cell="EX"))
    with pytest.raises(UserError, match="nothing was written"):
        office.export("canvas")
    assert not (office.folder / "up.csv").exists()


def test_the_worksheet_keeps_comments_and_moodles_guard(office):
    rows = [
        [*WORKSHEET, "Feedback comments"],
        ["Participant 1", "=1+1 \\", "a", "", "5,00", "martes, 9 de marzo de 2027, 08:52", "Mine"],
        ["Participant 2", "B", "b", "1,00", "5,00", "-", "Points by task:<br>old [#cb91d3]"],
    ]
    office.settle("late: {percent_per_day: 5}", "handed_in: {moodle-1: 2027-03-10}")
    office.grade({f"A_{n}_assignsubmission_file/a.ipynb": notebook() for n in (1, 2)}, table(rows))
    assert office.export("moodle")[1:] == [
        ["Participant 2", "B", "b", "4", "5,00", "-", "Points by task:<br>Code: 8 / 8.<br>Why: 0 / 2. [#54c7af]"],
    ]
    assert read_table(office.folder / "up-without-comments.csv") == [
        WORKSHEET,
        ["Participant 1", "'=1+1 &#92;", "a", "3,8", "5,00", "2027-03-09T08:52:00-05:00"],
    ]


def test_the_wrong_file_is_refused(office):
    roster = table([WORKSHEET, ["Participant 1", "A", "a", "", "5", "-"]])
    office.grade({"A_1_assignsubmission_file/a.ipynb": notebook()}, roster)
    (office.folder / "other.csv").write_bytes(roster.replace(b"Participant 1", b"Participant 9"))
    with pytest.raises(UserError, match="another assignment"):
        office.export("moodle", "--roster", "other.csv")
    with pytest.raises(UserError, match="as Canvas exports it"):
        office.export("canvas")
    with pytest.raises(UserError, match="inputs"):
        office.run("export", "scale", "--roster", "roster.csv", "--to", "roster.csv")


def test_blackboard_takes_a_comment_and_its_own_decimal_mark(office):
    header = ["Nombre de usuario", "Scale [Puntos totales: 4 Puntuación] |9", "Feedback to Learner", "Feedback Format"]
    office.grade({"a.ipynb": notebook()}, table([header, ["a", "", "", ""]]))
    assert office.export("blackboard")[1] == [
        "a",
        "3,2",
        "Points by task:<br>Code: 8 / 8.<br>Why: 0 / 2. [#54c7af]",
        "SMART_TEXT",
    ]


def test_the_whole_course_in_a_workbook_whose_names_stay_text(office):
    shutil.copytree(office.folder / "solutions/scale", office.folder / "solutions/second")
    (office.folder / "course.yml").write_text(COURSE + "  second:\n")
    office.grade({"007.ipynb": notebook()}, "ID,Name\n007,=1+1\n8,Eva\n")
    (office.folder / "8.ipynb").write_text(notebook(code=WRONG))
    office.run("grade", "second", "8.ipynb")
    office.run("export", "--to", "all.xlsx")
    sheet = load_workbook(office.folder / "all.xlsx").active
    assert list(sheet.values) == [
        ("student", "name", "scale", "second", "total"),
        ("007", "=1+1", 4, None, 2),
        ("8", "Eva", None, 0, 0),
    ]
    assert sheet["B2"].data_type == "s"


def test_work_handed_in_again_since_grading_gets_no_grade(office):
    roster = table([[*WORKSHEET, "Last modified (submission)"], ["P 1", "A", "a", "", "5", "-", "8 March 2027, 8:00"]])
    office.grade({"A_1_assignsubmission_file/a.ipynb": notebook()}, roster)
    (office.folder / "newer.csv").write_bytes(roster.replace(b"8 March", b"9 March"))
    assert office.export("csv", "--roster", "newer.csv")[1][3] == ""
    assert "a newer time" in office.said


def test_a_corrected_check_is_mentioned_and_half_a_regrade_is_refused(office, monkeypatch):
    office.grade({"a.ipynb": notebook(), "b.ipynb": notebook(code=WRONG), "c.ipynb": "%PDF"})
    before = office.export("csv")
    assert "autograder grade" not in office.said
    with next(office.folder.glob("solutions/scale/test_*.py")).open("a") as checks:
        checks.write("# Corrected.\n")
    assert office.export("csv") == before
    assert "stand until you run `autograder grade scale`" in office.said
    with monkeypatch.context() as cut_short:
        cut_short.setattr(QuickPool, "grade", lambda pool, jobs, whole=QuickPool.grade: islice(whole(pool, jobs), 1))
        office.run("grade", "scale")
    with pytest.raises(UserError, match="part of the way"):
        office.export("csv")
    office.run("grade", "scale")
    assert office.export("csv") == before
    assert "autograder grade" not in office.said


def test_pages_show_names_as_text_and_backquotes_as_code(office):
    office.settle("handed_in: {1: 2027-03-10 08:00}")
    office.grade({"1.ipynb": notebook(), "stray.ipynb": notebook()}, "ID,Name\n1,<b>Ana\n2,Eva\n")
    report = (office.folder / "grading/scale/reports/1.html").read_text()
    for text in ("&lt;b&gt;Ana (1)", "Grade: 3.5 / 5", "Days late: 1. Points deducted: 1."):
        assert text in report
    page = (office.folder / "grading/scale/index.html").read_text()
    for text in ("<code>owners</code>", "stray matches no student", "<li>Eva (2)</li>"):
        assert text in page


@pytest.mark.parametrize(
    ("maximum", "grade"), [("1,000.00", "800"), ("1.000,00", "800"), ("1 000,00", "800"), ("10,000", "8")]
)
def test_canvas_maximum_is_read_in_any_locale(office, maximum, grade):
    office.grade({"s_1_901_a.ipynb": notebook()}, canvas("Scale (7)").replace(b"100.00", f'"{maximum}"'.encode()))
    assert office.export("canvas")[2][-1] == grade


def test_a_maximum_is_never_guessed_nor_contradicted(office):
    office.grade({"s_1_901_a.ipynb": notebook()}, canvas("Scale (7)").replace(b"100.00", b""))
    with pytest.raises(UserError, match=r"does not say what 'Scale \(7\)' is out of.*--out-of"):
        office.export("canvas")
    assert not (office.folder / "up.csv").exists()
    assert office.export("canvas", "--out-of", 20)[2][-1] == "16"
    (office.folder / "whole.csv").write_bytes(canvas("Scale (7)"))
    with pytest.raises(UserError, match=r"is out of 100. Leave out --out-of"):
        office.export("canvas", "--roster", "whole.csv", "--out-of", 20)
    with pytest.raises(UserError, match="for an LMS's own file"):
        office.export("csv", "--out-of", 20)


def test_a_grade_is_rounded_once(office, monkeypatch):
    def six_of_eight(_pool, jobs):
        tasks = {"standardise": TaskResult(title="Code", score=6, max_score=8)}
        tasks["test_data"] = TaskResult(title="Why", score=0, max_score=2, answer="a", pending=2)
        return [(key, Result(assignment="scale", status="graded", max_score=10, tasks=tasks)) for key, _job in jobs]

    monkeypatch.setattr(QuickPool, "grade", six_of_eight)
    office.grade({"s_1_901_a.ipynb": notebook()}, canvas("Scale (7)"))
    assert office.export("canvas", "--automatic-only")[2][-1] == "75"
    (office.folder / "up.csv").unlink()
    assert office.export("csv", "--automatic-only")[1][3] == "3.8"


def test_each_lowered_grade_is_named_with_both_values(office):
    works = {"s_1_901_a.ipynb": notebook(), "s_2_902_a.ipynb": notebook(code=WRONG)}
    office.grade(works, canvas("Scale (7)", cell="62.50"))
    office.export("canvas")
    assert "lowers the grade of S, 2 (u2) from 62.5 to 0." in office.said
    assert office.said.count("lowers") == 1


@pytest.mark.parametrize(
    ("maximum", "grade"),
    [
        ("Total Pts: 1,000", "800"),
        ("Total Pts: 1,125", "900"),
        ("Total Pts: 3.125", "2.5"),
        ("Total Pts: 1,002.5", "802"),
        ("Puntos totales: 1.000", "800"),
        ("Puntos totales: 1,000", "800"),
        ("Puntos totales: 2,5", "2"),
    ],
)
def test_blackboard_groups_thousands(office, maximum, grade):
    office.grade({"a.ipynb": notebook()}, table([["Username", f"Scale [{maximum} Score] |9"], ["a", ""]]))
    assert office.export("blackboard")[1] == ["a", grade]
