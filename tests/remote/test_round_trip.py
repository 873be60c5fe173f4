"""From the LMS, through the real command and grader, to every grade and report with the right student."""

import os
import re

import pytest

from tests.gradebooks import give, standing_in
from tests.lms import invented
from tests.lms.test_round_trips import uploaded
from tests.remote.servers import TOKEN


@pytest.mark.slow
def test_a_class_of_120(course, lms):
    everyone, token = invented.students(120), {"env": os.environ | {lms.variable: TOKEN}}
    (course.folder / "course.yml").write_text(invented.COURSE)
    everyone[5].notebook = everyone[5].notebook.replace(
        "def standardise", f"import os\\nif {lms.variable!r} not in os.environ:\\n  def standardise"
    )
    lms.enrol(everyone)
    lms.fault = lambda: ("", 429, {"Retry-After": "0"}) if len(lms.seen) % 17 == 0 else None
    course.run("pull", "scale", lms.page, "--jobs", 1, **token)
    assert "0 to send" in course.run("push", "scale", "--yes", **token).stderr

    with standing_in(course.folder) as standing:
        for s in (s for s in everyone if s.uploads):
            submission = standing.resolution.counting[s.id]
            give(standing, submission, "test_data", points=s.mark, answer=f"answer #{s.n}#", digest=None)
    assert "100 sent and read back" in course.run("push", "scale", input="y\n", **token).stderr
    assert lms.grades() == [s.grade for s in everyone]
    for s, row in zip(everyone, lms.rows.values(), strict=True):
        assert re.findall(r"#(\d+)#", str(row.attached)) == [str(s.author)] * (not s.absent)
        assert ("Days late: 2" in str(row.comments)) == s.late

    assert "0 of 80 needed grading" in course.run("pull", "scale", **token).stderr
    assert "0 to send, 100 already there" in course.run("push", "scale", **token).stderr
    assert lms.writes == 100
    course.run("export", "scale", "--to", "up.csv")
    assert uploaded(course.folder / "up.csv", "student", "grade") == {s.id: s.grade for s in everyone}
    assert not any(TOKEN.encode() in path.read_bytes() for path in course.folder.rglob("*") if path.is_file())
