"""The state of one run of `review`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Response, current_app

from autograder.course import Course
from autograder.gradebook.opening import open_gradebook
from autograder.i18n import _
from autograder.result import AnswerPart
from autograder.review.background import BackgroundJobs
from autograder.review.class_index import ClassIndex, SubmissionSummary


class Review:
    def __init__(self, course: Course, out: Path, hide_names: bool, marker: str) -> None:
        self.course, self.out, self.hide_names, self.marker = course, out, hide_names, marker
        self.background = BackgroundJobs(course.folder, out)
        self._indexes: dict[str, ClassIndex] = {}
        self._turn = threading.Lock()

    def graded(self) -> list[str]:
        """The assignments that have submissions."""
        with open_gradebook(self.out, "") as gradebook:
            return [name for name in self.course.settings.assignments if not gradebook.of(name).is_empty()]

    @contextmanager
    def class_index(self, name: str) -> Iterator[ClassIndex]:
        """For one request at a time: the indexes are shared."""
        with self._turn, open_gradebook(self.out, name) as gradebook:
            assignment = self._indexes[name].assignment if name in self._indexes else self.course.assignment(name)
            with assignment.language():
                if name in self._indexes:
                    self._indexes[name].bring_up_to_date(gradebook)
                else:
                    self._indexes[name] = ClassIndex(assignment, gradebook)
                yield self._indexes[name]

    def label(self, submission: SubmissionSummary) -> str:
        return _("Submission {key}").format(key=submission.key[:6]) if self.hide_names else ", ".join(submission.people)

    def shown(self, text: str, submission: SubmissionSummary) -> str:
        return submission.without_names(text) if self.hide_names else text

    def shown_parts(self, parts: list[AnswerPart], submission: SubmissionSummary) -> list[AnswerPart]:
        return [
            part if part.kind == "figure" else AnswerPart(kind=part.kind, content=self.shown(part.content, submission))
            for part in parts
        ]

    def in_order(self, keys: list[str]) -> list[str]:
        """By id, unless that would tell whose a hidden submission is."""
        return sorted(keys) if self.hide_names else keys


def review() -> Review:
    found: Review = current_app.extensions["review"]
    return found


def plain(text: str, status: int = 200) -> Response:
    return Response(text, status, mimetype="text/plain")
