"""Writing the final grades of an assignment or of the whole term. The gradebook is only read."""

from collections.abc import Callable, Iterable, Sequence

from autograder.collect.people import Roster
from autograder.course import Assignment, Course
from autograder.errors import UserError
from autograder.gradebook.finals import Finals
from autograder.gradebook.standing import Standing
from autograder.gradebook.store import Gradebook
from autograder.gradebook.term import Term
from autograder.i18n import _
from autograder.lms.destination import Destination
from autograder.lms.formats import TABLES
from autograder.lms.outgoing import left_out
from autograder.reports.publish import publish, publish_term
from autograder.reports.table import term_rows

# Is told who is left out, and why.
Tell = Callable[[Iterable[str]], None]


def final_grades(
    assignment: Assignment, gradebook: Gradebook, rosters: Sequence[Roster], automatic_only: bool, tell: Tell
) -> Finals:
    """The reports are brought up to date with course.yml too. `rosters` count for this export alone."""
    if gradebook.is_empty():
        raise UserError(f"{gradebook.folder} holds no grades for {assignment.name}. Run `autograder grade` first.")
    with assignment.language():
        stored = Standing(assignment, gradebook)
        finals = Finals(Standing(assignment, gradebook, rosters) if rosters else stored, automatic_only)
        publish(stored)
        tell(left_out(finals))
    return finals


def export_term(
    course: Course,
    gradebook: Gradebook,
    file_format: str,
    to: Destination,
    rosters: Sequence[Roster],
    automatic_only: bool,
    tell: Tell,
) -> None:
    """A table with each student's grades and total, and a page for each student."""
    if worksheets := [roster.name for roster in rosters if roster.kind == "worksheet"]:
        message = _("{file} is one assignment's worksheet. Give it to `grade`, or name that assignment.")
        raise UserError(message.format(file=worksheets[0]))
    graded = [name for name in course.settings.assignments if not gradebook.of(name).is_empty()]
    if not graded:
        raise UserError(f"{gradebook.folder} holds no grades for this course. Run `autograder grade` first.")
    every = [
        final_grades(course.assignment(name), gradebook.of(name), rosters, automatic_only, tell) for name in graded
    ]
    with course.language():
        term = Term(course, every)
        to.write(TABLES[file_format](term_rows(term)))
        folder = publish_term(term, gradebook.folder)
        line = _("No total for {student}. {why}")
        tell(line.format(student=each.person.label, why=each.obstacle) for each in term.students if each.obstacle)
        for name in term.assignments:
            if labels := ", ".join(each.person.label for each in term.students if name in each.zeros):
                line = _("{assignment} counts as zero for {students}. To leave it out, list them under its `excused`.")
                tell([line.format(assignment=name, students=labels)])
        tell([_("A page for each student is in {folder}.").format(folder=folder)])
