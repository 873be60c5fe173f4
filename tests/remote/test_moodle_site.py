"""What a Moodle site says of its students, what it keeps back, and what its gradebook overrules."""

from datetime import timedelta

import pytest

from autograder.lms.api.pull import Pull, connect
from tests.lms.invented import notebook
from tests.remote.servers import DUE, TOKEN
from tests.remote.test_grades import GRADES, only_moodle

pytestmark = only_moodle


@pytest.fixture
def look(desk, lms, monkeypatch):
    def now():
        monkeypatch.setenv(lms.variable, TOKEN)
        pull = Pull(connect(lms.page))
        submissions = pull.fetch({}, desk.folder / "pulled", lambda: None)
        return pull.roster.people, {submission.id: submission.hand_in for submission in submissions}

    return now


def test_a_due_date_and_an_extension_are_told_apart(lms, look):
    later = DUE + timedelta(days=2)
    lms.rows[1].due, lms.extensions[502] = later, later.timestamp()
    people, _hand_ins = look()
    assert [(person.due, person.extension) for person in people[:3]] == [(DUE, None), (later, None), (DUE, later)]


def test_a_reopened_students_work_is_the_earlier_attempt_with_its_own_time(lms, look):
    lms.reopen(lms.rows[0])
    people, hand_ins = look()
    assert [(person.reopened, person.handed_in) for person in people[:2]] == [(True, None), (False, None)]
    assert hand_ins["moodle-user-500"].time == DUE


def test_the_default_group_shares_no_work(desk, lms, look):
    lms.settings["teamsubmission"] = 1
    for row in lms.rows.values():
        row.attempts.clear()
    lms.hand_in([0, 1], notebook())
    lms.hand_in([2, 3, 4, 5], notebook("1020302"))
    for n in (2, 3, 4, 5):
        lms.rows[n].group = None
    _people, hand_ins = look()
    assert {key: [owner.id for owner in each.owners] for key, each in hand_ins.items()} == {
        "moodle-user-500": ["1020300", "1020301"],
        "moodle-default-group": [],
    }
    desk.pull()
    desk.push()
    assert lms.grades() == [5, 5, 5, None, None, None]


@pytest.mark.parametrize("display", ["{grade:.2f}&nbsp;/&nbsp;{maximum:.2f}", "{percent:.0f} %"])
def test_an_overridden_grade_is_named_before_and_after_ours_is_there(desk, lms, display):
    lms.display, lms.overrides[500] = display, 2.5
    desk.pull()
    assert "(1020300). The grade is overridden in Moodle's gradebook" in desk.push()
    assert (lms.writes, lms.rows[0].comments) == (4, [])
    lms.overrides = {505: 4.9, 502: None}
    said = desk.push()
    assert "(1020305). The grade is overridden" in said and "(1020302). The grade is overridden" in said
    assert "1 to send, 2 already there" in said


@pytest.mark.parametrize("display", ["{grade:.0f}&nbsp;/&nbsp;{maximum:.0f}", "{percent:.2f} %", "B+", "4.0"])
def test_the_way_a_grade_is_displayed_is_no_override(desk, lms, display):
    lms.display = display
    desk.settle("late: {percent_per_day: 3}")
    desk.pull()
    desk.push()
    assert lms.rows[2].grade == 4.7 and "0 to send, 5 already there" in desk.push()


def test_a_token_that_may_not_use_rest_gets_the_remedy(desk, lms):
    lms.may_use_rest = False
    said = desk.pull(fails=True)
    assert "webservice/rest:use" in said and "core_course_get_course_module" in said


def test_an_unconfirmed_account_stops_nobody_else(desk, lms):
    lms.unconfirmed.add(503)
    assert "confirm the account" in desk.pull()
    assert "(1020303). The LMS refused (usernotconfirmed)" in desk.push()
    assert lms.grades() == GRADES


def test_a_student_behind_a_filter_is_held_until_it_is_cleared(desk, lms):
    lms.filtered_out.add(502)
    assert "clear every filter" in desk.pull(fails=True)
    assert "clear every filter" in desk.push()
    assert lms.grades() == [5, 5, None, None, 0, 5]
    lms.filtered_out.clear()
    desk.pull()
    desk.push()
    assert lms.grades() == GRADES


def test_hidden_id_numbers_are_named_and_a_list_supplies_them(desk, lms):
    assert "shows no ID numbers" not in desk.pull("--out", "elsewhere")
    lms.shows_id_numbers = False
    assert "shows no ID numbers" in desk.pull()
    (desk.folder / "ids.csv").write_text("ID,Email\n" + "".join(f"{1020300 + n},u{n}@example.edu\n" for n in range(6)))
    assert "shows no ID numbers" not in desk.pull("--roster", "ids.csv")
    desk.push()
    assert lms.grades() == GRADES
