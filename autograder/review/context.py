"""The state of one run of `review`, and the part of it that a request is about."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from flask import Response, abort, current_app, g

from autograder.course import Course
from autograder.gradebook.store import Gradebook, open_gradebook
from autograder.i18n import _
from autograder.review.chores import Chores
from autograder.review.desk import Desk, Paper


@dataclass
class Review:
    course: Course
    out: Path
    chores: Chores
    hide_names: bool = False
    desks: dict[str, Desk] = field(default_factory=dict)

    def graded(self) -> list[str]:
        """The assignments that have submissions."""
        with open_gradebook(self.out, "") as gradebook:
            found = {row[0] for row in gradebook.db.execute("SELECT DISTINCT assignment FROM submissions")}
        return [name for name in self.course.settings.assignments if name in found]

    def open(self, name: str, until: ExitStack) -> tuple[Desk, Gradebook]:
        if name not in self.desks:
            self.desks[name] = Desk(self.course.assignment(name))
        gradebook = until.enter_context(open_gradebook(self.out, name))
        self.desks[name].assignment.speak()
        self.desks[name].refresh(gradebook)
        return self.desks[name], gradebook


def review() -> Review:
    found: Review = current_app.extensions["review"]
    return found


def open_desk(name: str) -> tuple[Desk, Gradebook]:
    if name not in review().course.settings.assignments:
        abort(404)
    return review().open(name, g.resources)


def open_paper(name: str, key: str) -> tuple[Desk, Gradebook, Paper]:
    desk, gradebook = open_desk(name)
    return desk, gradebook, desk.papers.get(key) or abort(404)


def label(paper: Paper) -> str:
    return _("Submission {key}").format(key=paper.key[:6]) if review().hide_names else ", ".join(paper.people)


def shown(text: str, paper: Paper) -> str:
    return paper.veiled(text) if review().hide_names else text


def in_order(keys: list[str]) -> list[str]:
    """By id, unless that would tell whose a hidden paper is."""
    return sorted(keys) if review().hide_names else keys


def plain(text: str, status: int = 200) -> Response:
    return Response(text, status, mimetype="text/plain")
