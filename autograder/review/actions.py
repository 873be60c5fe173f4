"""What the pages' forms do. Each answers with a line of text for the form to show."""

import re
from typing import NoReturn

from flask import Blueprint, Response, abort, request

from autograder.gradebook.marks import Item, Mark
from autograder.i18n import _
from autograder.reports.words import points
from autograder.review.class_index import ClassIndex, SubmissionSummary
from autograder.review.context import plain, review

actions = Blueprint("actions", __name__)


@actions.post("/_names")
def toggle_names() -> Response:
    review().hide_names = "hide" in request.form
    return plain("")


@actions.post("/<name>/submission/<key>/mark/<task>")
def mark(class_index: ClassIndex, submission: SubmissionSummary, task: str) -> Response:
    part, new, score = submission.parts.get(task), None, None
    if "remove" not in request.form:
        if part is None or request.form["digest"] != submission.digest:
            _refuse(_("New work was graded after this page was opened. Reload it to see that work."))
        rubric, ticked = class_index.rubric_of(task), request.form.getlist("item")
        items = tuple(number for number in rubric if str(number) in ticked)
        if len(items) != len(ticked):
            _refuse(_("The rubric has changed. Reload the page."))
        given, comment = _points(0, part.max_score), _text("comment")
        if part.answer is None and (given is None or not comment):
            _refuse(_("Give both the points and the reason."))
        if given is not None or items or comment:
            new = Mark(points=given, items=items, comment=comment)
            new.answer, new.digest, new.out_of = part.answer, submission.digest, part.max_score
            new.outputs_digest = part.outputs_digest
            score = new.score(rubric, part.max_score)
    class_index.standing.marks.give(submission.counted, task, part, new, review().marker)
    review().background.publish(class_index.name)
    if part is None or score is None:
        return plain(_("Saved, with no points yet"))
    return plain(_("Saved: {score} / {most}").format(score=points(score), most=points(part.max_score)))


@actions.post("/<name>/rubric/<task>/")
@actions.post("/<name>/rubric/<task>/<int:number>")
def rubric_item(class_index: ClassIndex, task: str, number: int | None = None) -> Response:
    if task not in class_index.questions or number not in [None, *class_index.rubric_of(task)]:
        _refuse(_("The rubric has changed. Reload the page."))
    if number is not None and "remove" in request.form:
        if not class_index.standing.marks.remove_item(number):
            _refuse(_("Some marks have this item. Untick it there first, or change it."))
    else:
        most = class_index.handout.tasks[task].points
        text = _text("text") or _refuse(_("Write the item's text."))
        class_index.standing.marks.set_item(number, Item(task, text, _points(-most, most)), review().marker)
        review().background.publish(class_index.name)
    return plain("")


def _text(field: str) -> str:
    return request.form.get(field, "").replace("\r\n", "\n").strip()


def _points(least: float, most: float) -> float | None:
    if not (typed := _text("points").replace(",", ".").replace("−", "-")):
        return None
    # Two decimals at most, so that "1,000" is never read as one.
    if not re.fullmatch(r"[+-]?(\d+\.?|\d*\.\d\d?)", typed) or not least <= float(typed) <= most:
        message = _("Points must be a number from {least} to {most}, with two decimals at most.")
        _refuse(message.format(least=points(least), most=points(most)))
    return float(typed) or 0.0


def _refuse(reason: str) -> NoReturn:
    abort(plain(_("Not saved. {reason}").format(reason=reason), 422))
