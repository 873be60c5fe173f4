"""One student's attempts, grades and comments, as `mod_assign_get_submission_status` gives them."""

import html
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from autograder.lms.api.model import File, same_grade
from autograder.lms.sheets import number


@dataclass(frozen=True)
class Attempt:
    # From 0.
    number: int
    # "new", "draft", "submitted" or "reopened". The first and the last are empty.
    state: str
    time: datetime
    files: list[File]
    grade: float | None
    comment: str
    feedback_files: list[File]


class Status:
    def __init__(self, answer: dict[str, Any]) -> None:
        last, feedback = answer.get("lastattempt", {}), answer.get("feedback", {})
        submission = last.get("teamsubmission") or last.get("submission") or {}
        self.latest = _attempt(submission, feedback.get("grade", {}), feedback.get("plugins", []))
        # Newest first.
        self.attempts = [self.latest] + [
            _attempt(each.get("submission", {}), each.get("grade", {}), each.get("feedbackplugins", []))
            for each in answer.get("previousattempts", ())
        ]
        self.extension = time_of(last.get("extensionduedate"))
        self.in_default_group = "teamsubmission" in last and "submissiongroup" not in last
        # Such as "77.00 / 100.00", "77.00 %" or "C+", and empty for none.
        self.in_gradebook = " ".join(html.unescape(feedback.get("gradefordisplay") or "").split())

    @property
    def graded(self) -> Attempt | None:
        """The attempt whose grade stands. The gradebook keeps an earlier attempt's until a later one is saved."""
        candidates = self.attempts if self.in_gradebook else [self.latest]
        return next((attempt for attempt in candidates if attempt.grade is not None), None)

    @property
    def grade(self) -> float | None:
        return self.graded.grade if self.graded else None

    @property
    def graded_before_reopening(self) -> Attempt | None:
        """It takes new feedback without touching the open attempt, but a new grade there misses the gradebook."""
        return self.graded if self.latest.state == "reopened" and self.latest.grade is None else None

    def attempt_to_save(self, grade: float) -> Attempt:
        earlier = self.graded_before_reopening
        return earlier if earlier and same_grade(earlier.grade, grade) else self.latest

    def gradebook_differs(self, maximum: float) -> bool:
        """As it does when the grade is overridden there. A letter cannot be compared."""
        if self.grade is None or not self.in_gradebook:
            return self.grade is not None or bool(self.in_gradebook)
        shown = re.search(r"(\d+(?:[.,](\d+))?) ?([/%])", self.in_gradebook)
        if not shown:
            return False
        expected = 100 * self.grade / maximum if shown[3] == "%" else self.grade
        rounding = 0.51 * 10.0 ** -len(shown[2] or "")
        return abs((number(shown[1]) or 0) - expected) > rounding


def time_of(timestamp: int | None) -> datetime | None:
    """Moodle writes 0 for none."""
    return datetime.fromtimestamp(timestamp, UTC) if timestamp else None


def _attempt(submission: dict[str, Any], grading: dict[str, Any], feedback: list[dict[str, Any]]) -> Attempt:
    # Moodle writes -1 for no grade.
    grade = float(grading.get("grade") or -1)
    comments = [plugin["editorfields"][0]["text"] for plugin in feedback if plugin["type"] == "comments"]
    return Attempt(
        number=submission.get("attemptnumber", 0),
        state=submission.get("status", "new"),
        time=datetime.fromtimestamp(submission.get("timemodified", 0), UTC),
        files=_files(submission.get("plugins", [])),
        grade=grade if grade >= 0 else None,
        comment="".join(comments),
        feedback_files=_files(feedback),
    )


def _files(plugins: list[dict[str, Any]]) -> list[File]:
    return [
        File(file["fileurl"], (file["filepath"] + file["filename"]).lstrip("/"), file["filesize"], file["fileurl"])
        for plugin in plugins
        if plugin["type"] == "file"
        for area in plugin["fileareas"]
        for file in area.get("files", ())
    ]
