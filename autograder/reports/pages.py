"""The self-contained web pages: one for each student, one for the class."""

import hashlib
import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder import i18n
from autograder.reports import words
from autograder.reports.chart import Chart
from autograder.reports.summary import ClassSummary
from autograder.result import Result

TEMPLATES = Path(__file__).with_name("templates")


def student_page(result: Result, course_title: str) -> str:
    return _environment().get_template("student.html").render(result=result, course_title=course_title)


def class_page(assignment: str, summary: ClassSummary, course_title: str) -> str:
    return _environment().get_template("class.html").render(name=assignment, summary=summary, course_title=course_title)


def report_name(identifier: str) -> str:
    """ID.html, unless the id cannot be a file's name."""
    safe = re.sub(r'[\x00-\x1f/\\:*?"<>|]|^\.', "_", identifier).encode()[:180].decode(errors="ignore")
    return safe + ("" if safe == identifier else "-" + hashlib.sha256(identifier.encode()).hexdigest()[:8]) + ".html"


def _prose(text: str) -> Markup:
    """Text whose `backquoted` parts are code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(_=i18n._, language=i18n.language, Chart=Chart)
    environment.filters.update(points=words.points, word=words.word, prose=_prose, report_name=report_name)
    environment.filters.update(grade=words.grade, who=words.who, days_late=words.days_late, lateness=words.lateness)
    return environment
