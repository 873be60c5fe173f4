"""What a student gets in the LMS, by file or through its API: a grade on its scale, a comment and a report."""

import hashlib
import html
import re
from collections.abc import Iterable

from autograder.collect.people import Person
from autograder.gradebook.finals import Final, Finals
from autograder.gradebook.grades import rounded
from autograder.i18n import _
from autograder.reports.words import lateness, points
from autograder.result import Result


def out_of(result: Result, maximum: float | None) -> float | None:
    """From the points, and not from the grade, which is rounded already."""
    if result.share is None or not maximum or maximum == result.max_grade:
        return result.grade
    return rounded(result.share * maximum, 2)


def left_out(finals: Finals) -> list[str]:
    """Who has no grade and why, and what is still to be settled."""
    reasons: dict[str, list[str]] = {}
    for final in finals.students.values():
        if final.obstacle:
            reasons.setdefault(final.obstacle, []).append(final.person.label)
    line, name = _("{assignment}: no grade for {students}. {why}"), finals.assignment.name
    lines = [line.format(assignment=name, students=", ".join(who), why=why) for why, who in reasons.items()]
    return lines + [remark for remarks in finals.resolution.remarks.values() for remark in remarks] + finals.remarks


def unlisted(finals: Finals, people: Iterable[Person]) -> list[str]:
    """Those who have a grade, but are not among the LMS's `people`."""
    listed = {final.person.id for person in people if (final := finals.of(person))}
    return [final.person.label for key, final in finals.students.items() if key not in listed and not final.obstacle]


def report(finals: Finals, final: Final) -> str:
    # Not above, since reading a download has no use for templates.
    from autograder.reports.pages import student_page

    return student_page(finals.detailed(final), finals.assignment.course.settings.title)


def comment(result: Result) -> str:
    """A student's feedback in a few lines of plain text."""
    lines = [_("Points by task:")]
    for task in result.tasks.values():
        lines.append(f"{task.title}: {points(task.score)} / {points(task.max_score)}. {task.comment}".strip())
        lines += dict.fromkeys(f"· {check.hint}" for check in task.checks if check.hint)
    return "\n".join(filter(None, [*lines, lateness(result)]))


def html_comment(result: Result, existing: str = "") -> str:
    """The same as HTML, unless the LMS holds a comment that somebody else wrote, or edited."""
    return existing if existing and not is_our_comment(existing) else sealed_comment(result)


def sealed_comment(result: Result) -> str:
    """As HTML that ends with a code, by which an untouched one is known again whatever the LMS does to its markup."""
    text = comment(result)
    return html.escape(text).replace("\n", "<br>") + f" [#{_seal(text)}]"


def is_our_comment(existing: str) -> bool:
    # An LMS gives it back as markup, or as plain text in which `<` and `>` are the comment's own.
    for text in (re.sub(r"<[^<>]*>", "", existing), existing):
        body, _mark, seal = html.unescape(text).rpartition("[#")
        if _letters_and_digits(seal) == _seal(body):
            return True
    return False


def _seal(text: str) -> str:
    return hashlib.sha256(_letters_and_digits(text).encode()).hexdigest()[:6]


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text))
