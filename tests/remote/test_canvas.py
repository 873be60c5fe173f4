"""Where Canvas shows what `push` sends."""

from datetime import timedelta

import pytest

from tests.lms.invented import notebook
from tests.remote.servers import DUE

pytestmark = pytest.mark.parametrize("lms", ["Canvas"], indirect=True)


def test_feedback_goes_on_the_latest_attempt(desk, lms):
    for hours in (1, 2):
        lms.hand_in([5], notebook(lms.rows[5].id), DUE + timedelta(hours=hours))
    desk.pull()
    desk.push()
    assert lms.commented_attempts[505] == [3]
    # The partner handed in nothing, so has no attempt to name.
    assert lms.commented_attempts[500] == lms.commented_attempts[501] == [1]


@pytest.mark.parametrize("manually", [True, False])
def test_the_preview_says_whose_grade_stays_hidden(desk, lms, manually):
    lms.settings["post_manually"] = manually
    lms.posted.add(500)
    desk.pull()
    said = " ".join(desk.push().split())
    hidden = [row for row in lms.rows.values() if row.grade is not None and row.user not in lms.posted]
    assert said.count("hidden until you post it") == len(hidden) == (4 if manually else 0)
