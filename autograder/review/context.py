"""The state of one run of `review`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Response, current_app

from autograder.course import Course
from autograder.gradebook.store import open_gradebook
from autograder.i18n import _
from autograder.result import AnswerPart
from autograder.review.chores import Chores
from autograder.review.desk import Desk, Paper


class Review:
    def __init__(self, course: Course, out: Path, hide_names: bool) -> None:
        self.course, self.out, self.hide_names = course, out, hide_names
        self.chores = Chores(course.folder, out)
        self._desks: dict[str, Desk] = {}
        self._turn = threading.Lock()

    def graded(self) -> list[str]:
        """The assignments that have submissions."""
        with open_gradebook(self.out, "") as gradebook:
            found = {row[0] for row in gradebook.db.execute("SELECT DISTINCT assignment FROM submissions")}
        return [name for name in self.course.settings.assignments if name in found]

    @contextmanager
    def desk(self, name: str) -> Iterator[Desk]:
        """For one request at a time: the desks are shared."""
        with self._turn, open_gradebook(self.out, name) as gradebook:
            if name not in self._desks:
                self._desks[name] = Desk(self.course.assignment(name))
            with self._desks[name].assignment.language():
                self._desks[name].open(gradebook)
                yield self._desks[name]

    def label(self, paper: Paper) -> str:
        return _("Submission {key}").format(key=paper.key[:6]) if self.hide_names else ", ".join(paper.people)

    def shown(self, text: str, paper: Paper) -> str:
        return paper.veiled(text) if self.hide_names else text

    def shown_parts(self, parts: list[AnswerPart], paper: Paper) -> list[AnswerPart]:
        return [
            part if part.kind == "figure" else AnswerPart(kind=part.kind, content=self.shown(part.content, paper))
            for part in parts
        ]

    def in_order(self, keys: list[str]) -> list[str]:
        """By id, unless that would tell whose a hidden paper is."""
        return sorted(keys) if self.hide_names else keys


def review() -> Review:
    found: Review = current_app.extensions["review"]
    return found


def plain(text: str, status: int = 200) -> Response:
    return Response(text, status, mimetype="text/plain")
