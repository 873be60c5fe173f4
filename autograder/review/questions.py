"""An assignment's written questions and model answers, as HTML whose formulas a browser draws unaided."""

from dataclasses import dataclass
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.authoring.source import read_source
from autograder.course import Assignment
from autograder.i18n import _


@dataclass(frozen=True)
class Question:
    title: str
    prompt: Markup
    model_answer: Markup


def read_questions(assignment: Assignment) -> dict[str, Question]:
    assignment.speak()
    return {
        cell.heading.question: Question(
            _(cell.heading.title), as_html(_(cell.without_answers())), as_html(_(cell.model_answer))
        )
        for cell in read_source(assignment.source)
        if cell.heading.question
    }


def as_html(markdown: str) -> Markup:
    parser = MarkdownIt("js-default").use(dollarmath_plugin, double_inline=True, renderer=_formula)
    return Markup(parser.render(markdown))


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter's errors share no base class.
        return Markup("<code>{}</code>").format(latex)
