"""Each student's grade as it may leave the gradebook, or why it may not."""

from collections.abc import Iterable
from dataclasses import dataclass

from autograder.authoring.handout import load_handout
from autograder.collect.people import Person
from autograder.collect.submissions import HandIn
from autograder.course import Assignment
from autograder.errors import UserError
from autograder.gradebook.marks import WHOLE
from autograder.gradebook.standing import Share, Standing
from autograder.grading.job import checks_digest
from autograder.i18n import _
from autograder.result import Result


@dataclass(frozen=True)
class Final:
    person: Person
    # None for a student who is absent, or whose submission is in dispute.
    share: Share | None
    # Without checks and figures; `Finals.detailed` has them.
    result: Result

    @property
    def hand_in(self) -> HandIn | None:
        return self.share.counted.original.hand_in if self.share else None

    @property
    def obstacle(self) -> str | None:
        """Why there is no grade to send."""
        if self.result.grade is not None:
            return None
        return self.result.problem or self.result.held or _("Answers or overrides are still to be marked in `review`.")


class Finals:
    """`students` has everyone who is on a roster or handed in work. Send only those with no `obstacle`."""

    def __init__(self, standing: Standing, automatic_only: bool = False) -> None:
        self.standing, self._automatic_only = standing, automatic_only
        self.assignment, self.gradebook, self.resolution = standing.assignment, standing.gradebook, standing.resolution
        _refuse_ungraded(standing)
        self.remarks = _compare_checks(standing)
        shares = [share for share in standing.shares() if not standing.is_left_out(share.counted)]
        results = {share.id: standing.result(share, automatic_only).brief() for share in shares}
        _refuse_other_points(self.assignment, results.values(), automatic_only)
        served = {person.id: share for share in shares for person in share.students}
        unserved = standing.without_work()
        self.students: dict[str, Final] = {}
        for person in self.resolution.directory.people.values():
            if share := served.get(person.id):
                self.students[person.id] = Final(person, share, results[share.id])
            elif person.id in unserved:
                self.students[person.id] = Final(person, None, unserved[person.id])
        self.unowned = [result for result in results.values() if not result.students]

    def detailed(self, final: Final) -> Result:
        """With its checks, figures and answers."""
        return self.standing.result(final.share, self._automatic_only) if final.share else final.result

    def of(self, person: Person) -> Final | None:
        """The standing of someone from an LMS's list, by the first of their keys that is known."""
        found = self.resolution.directory.find(*person.keys)
        return self.students.get(found.id) if found else None


def _refuse_ungraded(standing: Standing) -> None:
    """Work that came after the last whole run of `grade` must not leave with the older work's grade, or with none."""
    if waiting := [each for each in standing.needing_grades if each.digest not in standing.graded]:
        message = _("Work is not graded yet ({count}, such as {submission}), so no grade goes out. Run `{command}`.")
        command = f"autograder grade {standing.assignment.name}"
        if not all(each.digest for each in waiting):
            message = _(
                "Grading stopped before it had read all the files ({count} are left, such as {submission}), so no "
                "grade goes out. Run the same `grade` or `pull` again, or take those files back with `undo`."
            )
        raise UserError(message.format(count=len(waiting), submission=waiting[0].id, command=command))


def _compare_checks(standing: Standing) -> list[str]:
    assignment, gradebook = standing.assignment, standing.gradebook
    graded = [standing.graded[each.digest] for each in standing.needing_grades]
    conditions, command = {each.conditions for each in graded if each.has_work}, f"autograder grade {assignment.name}"
    if len(conditions) > 1:
        raise UserError(f"Regrading stopped part of the way through the class. Finish it with `{command}`.")
    if any(conditions.intersection(earlier) for earlier in gradebook.seed_changes()):
        message = _("These grades are from before `reseed`. They stand until you run `{command}`.")
        return [message.format(command=command)]
    # Not a refusal: editing a shared file must not force a regrade of every finished assignment.
    message = _("The checks' files or the grader changed after grading. These grades stand until you run `{command}`.")
    return [message.format(command=command) for each in conditions if not each.startswith(checks_digest(assignment))]


def _refuse_other_points(assignment: Assignment, results: Iterable[Result], automatic_only: bool) -> None:
    tasks = load_handout(assignment).tasks
    points = {name: task.points for name, task in tasks.items() if task.name or not automatic_only}
    for result in results:
        graded_out_of = {name: task.max_score for name, task in result.tasks.items() if name != WHOLE}
        if graded_out_of and graded_out_of != points:
            raise UserError(f"The tasks' points changed after grading. Run `autograder grade {assignment.name}`.")
