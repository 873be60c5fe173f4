"""Taking back what the last `grade` or `pull` was given."""

from dataclasses import dataclass

from autograder.application.grading import login_name
from autograder.course import Assignment
from autograder.errors import UserError
from autograder.gradebook.standing import Standing
from autograder.gradebook.store import Gradebook
from autograder.i18n import _
from autograder.ledger.facts import FIRST_BATCH, Decision
from autograder.reports.publish import publish, remove_reports


@dataclass(frozen=True)
class Undone:
    submissions: list[str]
    rosters: list[str]


def undo_last_batch(assignment: Assignment, gradebook: Gradebook) -> Undone:
    """The ledger keeps its rows, and gains one that says to pass them over. Marks stay."""
    with assignment.language():
        with gradebook.transaction():
            ledger = gradebook.ledger()
            if (batch := ledger.last_batch) < FIRST_BATCH:
                raise UserError(
                    _("Nothing that was given for '{name}' can be taken back.").format(name=assignment.name)
                )
            gradebook.add_decision(Decision("undo", "", None, str(batch), login_name()))
        submissions = sorted({upload.submission for upload in ledger.uploads if upload.batch == batch})
        rosters = [roster.name for added in ledger.imports if added.batch == batch for roster in added.rosters]
        publish(standing := Standing(assignment, gradebook))
        remove_reports(standing, set(submissions) - standing.resolution.submissions.keys())
    return Undone(submissions, rosters)
