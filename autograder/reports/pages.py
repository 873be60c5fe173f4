"""The self-contained web pages: one for each student, one for the class."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from autograder import i18n
from autograder.gradebook.term import Term, TermRecord
from autograder.reports import words
from autograder.reports.summary import ClassSummary
from autograder.result import Result

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).with_name("templates")


def student_page(result: Result, course_title: str) -> str:
    return environment().get_template("student.html").render(result=result, course_title=course_title)


def class_page(assignment: str, summary: ClassSummary, course_title: str) -> str:
    return environment().get_template("class.html").render(name=assignment, summary=summary, course_title=course_title)


def term_page(term: Term, record: TermRecord) -> str:
    return environment().get_template("term.html").render(term=term, record=record, course_title=term.settings.title)


def report_name(identifier: str) -> str:
    """ID.html, unless the id cannot be a file's name."""
    safe = re.sub(r'[\x00-\x1f/\\:*?"<>|]|^\.', "_", identifier).encode()[:180].decode(errors="ignore")
    return safe + ("" if safe == identifier else "-" + hashlib.sha256(identifier.encode()).hexdigest()[:8]) + ".html"


@cache
def environment(*folders: Path) -> "Environment":
    """For the reports' templates, and those in `folders`."""
    # Imported here, so that a run that writes no page does not wait for them.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    from autograder.reports.chart import Chart
    from autograder.reports.prose import markdown, prose, student_markdown, with_code

    made = Environment(
        loader=FileSystemLoader([*folders, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update(_=i18n._, language=i18n.language, Chart=Chart)
    made.filters.update(prose=prose, with_code=with_code, markdown=markdown, report_name=report_name)
    made.filters.update(points=words.points, word=words.word, grade=words.grade, who=words.who)
    made.filters.update(student_markdown=student_markdown, days_late=words.days_late, lateness=words.lateness)
    return made
