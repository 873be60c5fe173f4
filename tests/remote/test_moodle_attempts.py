"""Where Moodle reopens attempts, `push` spends none and lowers no grade unless the instructor has agreed."""

from datetime import timedelta

import pytest
from flask import Response, request

from tests.lms.invented import WRONG, notebook
from tests.remote.servers import DUE
from tests.remote.test_grades import GRADES, only_moodle

pytestmark = only_moodle


@pytest.fixture
def automatic(desk, lms):
    lms.settings |= {"attemptreopenmethod": "automatic", "maxattempts": 4}
    desk.pull()


def attempts(lms):
    return [len(row.attempts) for row in lms.rows.values()]


def test_yes_alone_opens_no_attempt(desk, lms, automatic):
    said = desk.push()
    assert "(1020305). Saving the grade would open their next attempt" in said
    assert lms.writes == 0


def test_the_question_covers_the_next_attempt_but_not_a_partners_empty_one(desk, lms, automatic):
    said = desk.run("push", "scale", "--automatic-only", answer="y\n")
    assert "(1020302): none -> 4, feedback, opens the next attempt" in said.partition("Send them?")[0]
    assert "(1020301). Saving the grade would use up an attempt" in said
    assert (lms.grades(), attempts(lms)) == ([5, None, 4, None, 0, 5], [2, 0, 2, 0, 2, 2])


def test_a_corrected_grade_uses_up_an_attempt_only_on_request(desk, lms, automatic):
    desk.push("--use-attempts")
    assert "0 to send, 5 already there" in desk.push("--use-attempts")
    desk.settle("late: {percent_per_day: 0}")
    assert "(1020302). Saving the grade would use up" in desk.run("push", "scale", "--automatic-only", answer="y\n")
    assert (lms.rows[2].grade, attempts(lms)[2]) == (4, 2)
    assert "4 -> 5, feedback, uses up an attempt" in desk.push("--use-attempts")
    assert (lms.rows[2].grade, attempts(lms)[2]) == (5, 3)


def test_new_feedback_goes_to_the_graded_attempt_and_costs_none(desk, lms, automatic):
    desk.push("--use-attempts")
    lms.closed[505, 0].comments.insert(0, "<p>See me.</p>")
    settings = desk.folder / "course.yml"
    settings.write_text("title: Renamed\n" + settings.read_text())
    assert "5 sent" in desk.push()
    assert (lms.grades(), attempts(lms)) == (GRADES, [2, 2, 2, 0, 2, 2])
    assert lms.closed[505, 0].comments == ["<p>See me.</p><p>Points by task:<br>Code: 8 / 8.</p>"]
    assert "Renamed" in str(lms.closed[505, 0].attached)


def test_a_request_that_is_retried_opens_one_attempt(desk, lms, automatic):
    losses = [Response(status=504)]
    lms.lose = lambda: losses.pop() if losses and "save" in request.form.get("wsfunction", "") else None
    desk.push("--use-attempts")
    assert (lms.writes, lms.grades(), attempts(lms)) == (6, GRADES, [2, 2, 2, 0, 2, 2])


def test_until_pass_concerns_only_a_failing_grade(desk, lms):
    lms.settings["maxattempts"], lms.grade_to_pass = 3, 4
    desk.pull()
    assert "(1020304). Saving the grade would open" in desk.push()
    assert lms.grades() == [5, 5, 4, None, None, 5]


@pytest.mark.parametrize(("limit", "opens"), [(-1, True), (1, False)])
def test_nothing_is_held_where_no_attempt_can_be_lost(desk, lms, automatic, limit, opens):
    lms.settings["maxattempts"] = limit
    assert ("opens the next attempt" in desk.push()) == opens
    assert lms.grades() == GRADES


def test_a_groups_attempts_are_used_up_only_on_request(desk, lms, automatic):
    lms.settings["teamsubmission"] = 1
    lms.rows[4].attempts.clear()
    lms.hand_in([3, 4], notebook())
    desk.pull()
    desk.run("push", "scale", "--automatic-only", answer="y\n")
    assert lms.grades()[3:5] == [None, None]
    assert "(1020304): none -> 5, feedback, uses up an attempt" in desk.push("--use-attempts")
    assert (lms.grades()[3:5], attempts(lms)[3:5]) == ([5, 5], [3, 3])


def test_an_earlier_attempts_grade_is_the_one_that_would_be_lowered(desk, lms):
    lms.rows[5].grade = 3.2
    lms.reopen(lms.rows[5])
    lms.hand_in([5], notebook(code=WRONG))
    desk.pull()
    assert "(1020305). The LMS has another grade" in desk.push()
    assert lms.rows[5].grade == 3.2
    assert "(1020305): 3.2 -> 0, lowers the grade" in desk.push("--overwrite")


def test_new_work_is_graded_even_if_it_earns_the_same(desk, lms):
    desk.pull()
    desk.push()
    lms.reopen(lms.rows[5])
    lms.hand_in([5], notebook("1020305", answer="again"), DUE - timedelta(seconds=1))
    desk.pull()
    assert "(1020305): 5 -> 5, feedback" in desk.push()
    assert 505 not in lms.not_graded_since_reopening
