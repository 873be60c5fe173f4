import html

import pytest

from autograder.lms.outgoing import html_comment
from autograder.result import Result, TaskResult


def scoring(points):
    task = TaskResult(title="Año & <b>", score=points, max_score=8)
    return Result(assignment="scale", status="graded", max_score=8, tasks={"task": task})


OURS = html_comment(scoring(2))
# Moodle's worksheet drops the tags and then decodes the entities.
DOWNLOADED = html.unescape(OURS.replace("<br>", ""))


@pytest.mark.parametrize(
    "existing", ["", OURS, f"<p>{OURS.replace('<br>', '<br />')}</p>\n", OURS.replace("<br>", "\n"), DOWNLOADED]
)
def test_our_own_comment_is_replaced(existing):
    assert "Año & <b>: 7 / 8" in html.unescape(html_comment(scoring(7), existing))


@pytest.mark.parametrize("existing", ["See me.", f"{OURS} See me.", f"See me. {OURS}", OURS.replace("2 / 8", "3 / 8")])
def test_a_teachers_words_are_kept(existing):
    assert html_comment(scoring(7), existing) == existing
