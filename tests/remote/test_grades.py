"""`push` changes what it means to, once, and nothing else."""

from datetime import timedelta

import pytest
import typer
from flask import Response, request

from tests.lms import invented
from tests.lms.invented import WRONG, notebook
from tests.lms.test_round_trips import uploaded
from tests.remote.servers import DUE

GRADES = [5, 5, 4, None, 0, 5]
only_canvas = pytest.mark.parametrize("lms", ["Canvas"], indirect=True)
only_moodle = pytest.mark.parametrize("lms", ["Moodle"], indirect=True)


def test_it_shows_and_asks_and_can_be_repeated(desk, lms):
    desk.pull()
    assert "still to be marked" in desk.run("push", "scale", "--yes")
    for answer in ("n\n", "\n", ""):
        said = desk.run("push", "scale", "--automatic-only", answer=answer, fails=True)
        assert "(1020302): none -> 4, feedback" in said and "(1020303). Nothing was handed in" in said
    assert lms.writes == 0
    desk.run("push", "scale", "--automatic-only", answer="y\n")
    assert "0 to send, 5 already there" in desk.push()
    assert (lms.grades(), lms.writes) == (GRADES, 5)
    assert "Code: 0 / 8" in lms.rows[4].comments[0] and "Days late: 2" in lms.rows[2].comments[0]


def test_a_grade_given_while_it_asks_is_kept(desk, lms, monkeypatch):
    desk.pull()
    monkeypatch.setattr(typer, "confirm", lambda *_, **__: setattr(lms.rows[5], "grade", 1.0))
    assert "changed while" in desk.run("push", "scale", "--automatic-only", fails=True)
    assert lms.writes == 0


def test_our_grades_are_replaced_and_a_teachers_only_on_request(desk, lms):
    lms.settings |= {"points_possible": 100, "grade": 100}
    lms.rows[0].grade, lms.rows[3].grade = 0.0, 30.0
    desk.pull()
    desk.push()
    lms.rows[5].grade = 90.0
    desk.settle("late: {percent_per_day: 25}")
    assert "--overwrite" in desk.push()
    assert lms.grades() == [0, 100, 50, 30, 0, 90]
    lms.rows[4].grade = 64.0
    assert "(1020304): 64 -> 0, lowers the grade" in desk.push("--overwrite")
    assert lms.grades() == [100, 100, 50, 30, 0, 100]
    assert len(lms.rows[5].comments) == 1


@only_moodle
def test_a_teachers_comments_and_files_stay(desk, lms):
    mine, row = '<img src="@@PLUGINFILE@@/a.png">', lms.rows[2]
    row.comments, row.attached = [mine], {"notes.pdf": b"%PDF"}
    desk.pull()
    desk.push()
    row.comments.append("<p>See me.</p>")
    desk.settle("late: {percent_per_day: 25}")
    desk.push()
    ours = "<p>Points by task:<br>Code: 8 / 8.<br>Days late: 2. Points deducted: 4.</p>"
    assert (row.comments, row.attached) == ([f"{mine}<p>See me.</p>{ours}"], {"notes.pdf": b"%PDF"})


def test_lateness_costs_once(desk, lms):
    lms.deducts = True
    desk.pull()
    assert "(1020302). Both course.yml and the LMS deduct" in desk.push()
    assert lms.grades() == [5, 5, None, None, 0, 5]
    desk.settle("late: {percent_per_day: 0}")
    desk.push()
    assert lms.rows[2].grade == 5 and "0 to send" in desk.push()


def test_a_due_date_of_their_own_counts_even_if_given_after_pull(desk, lms):
    desk.pull()
    lms.rows[2].due = DUE + timedelta(days=1)
    desk.push()
    assert lms.rows[2].grade == 4.5


@only_moodle
def test_an_extension_counts(desk, lms):
    lms.extensions[502] = (DUE + timedelta(days=2)).timestamp()
    desk.pull()
    desk.push()
    assert lms.grades() == [5, 5, 5, None, 0, 5]
    assert "0 to send, 5 already there" in desk.push()


def test_work_that_changed_since_pull_is_held(desk, lms):
    desk.pull()
    lms.hand_in([0], notebook(partner="1020301", code=WRONG), DUE + timedelta(seconds=5))
    lms.hand_in([3], notebook())
    lms.rows[5].attempts.clear()
    desk.push()
    assert lms.grades() == [None, None, 4, None, 0, None]
    assert "several attempts" in desk.pull()
    desk.push()
    assert lms.grades() == [0, 0, 4, 5, 0, None]
    desk.settle(f"attempts: {{{'canvas-500' if 'CANVAS' in lms.variable else 'moodle-user-500'}: 1}}")
    desk.pull()
    desk.push()
    assert lms.grades()[:2] == [5, 5]


def test_a_group_is_one_submission(desk, lms):
    lms.settings["group_category_id"] = 3
    lms.hand_in([3, 4], notebook())
    assert "of 4 needed grading" in desk.pull()
    desk.push()
    assert lms.grades() == [5, 5, 4, 5, 5, 5]
    assert [len(lms.rows[n].comments) for n in (3, 4)] == [1, 1]


@only_canvas
def test_one_file_handed_in_by_two_keeps_each_ones_time(desk, lms):
    lms.rows[3].attempts = [(DUE, lms.rows[2].attempts[0][1])]
    desk.pull()
    desk.push()
    assert lms.grades()[2:4] == [4, 5]


@only_canvas
def test_a_grade_does_not_reach_a_teachers_through_the_group(desk, lms):
    lms.settings["group_category_id"] = 3
    lms.hand_in([3, 4], notebook())
    lms.rows[4].grade = 2.0
    desk.pull()
    assert "whole group" in desk.push()
    assert lms.grades()[3:5] == [None, 2]
    lms.settings["grade_group_students_individually"] = True
    desk.push()
    assert lms.grades()[3:5] == [5, 2]


@only_canvas
def test_the_excused_stay_so_and_a_partners_automatic_zero_goes(desk, lms):
    lms.rows[5].excused, lms.rows[1].grade, lms.rows[1].by_policy = True, 0.0, True
    desk.pull()
    assert "Excused" in desk.push()
    assert lms.grades() == [5, 5, 4, None, 0, None]
    desk.push("--overwrite")
    assert lms.rows[5].excused


def test_a_locked_grade_is_named_and_the_others_go(desk, lms):
    desk.pull()
    lms.rows[2].locked = True
    assert "(1020302): The LMS" in desk.push(fails=True)
    assert lms.grades() == [5, 5, None, None, 0, 5]
    lms.rows[2].locked = False
    assert "1 to send" in desk.push()
    assert lms.grades() == GRADES


@pytest.mark.parametrize("hook", ["fault", "lose"])
def test_it_resumes_whether_or_not_the_last_request_arrived(desk, lms, hook):
    def fail():
        saving = request.method == "PUT" or "save" in request.form.get("wsfunction", "")
        return Response(status=504) if saving and "502" in (request.path[-3:], request.form.get("userid")) else None

    desk.pull()
    setattr(lms, hook, fail)
    assert "status 504" in desk.push(fails=True)
    setattr(lms, hook, lambda: None)
    desk.push()
    assert lms.grades() == GRADES
    assert [str(row.comments).count("Points by task") for row in lms.rows.values()] == [1, 1, 1, 0, 1, 1]


def test_an_assignment_that_takes_no_points_gets_none(desk, lms):
    desk.pull()
    lms.settings["grading_type"], lms.method = "pass_fail", "rubric"
    assert "Nothing was sent" in desk.push(fails=True)
    assert lms.writes == 0


def test_export_fills_in_the_lms_file_after_pull(desk, lms):
    (desk.folder / "lms.csv").write_bytes(invented.moodle_roster(invented.students(6)))
    desk.pull()
    desk.run("export", "scale", "--format", "moodle", "--roster", "lms.csv", "--automatic-only", "--to", "up.csv")
    expected = {str(1020300 + n): grade for n, grade in enumerate(GRADES) if grade is not None}
    assert uploaded(desk.folder / "up.csv", "Número de ID", "Calificación") == expected
