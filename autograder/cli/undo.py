"""`autograder undo`."""

from autograder.cli.options import HERE, OUT, AssignmentName, CourseFolder, OutFolder

_MOST_NAMED = 10


def undo(name: AssignmentName, course: CourseFolder = HERE, out: OutFolder = OUT) -> None:
    """Take back the submissions and rosters that the last `grade` or `pull` added."""
    from autograder.application.undoing import undo_last_batch
    from autograder.course import Course
    from autograder.gradebook.opening import open_gradebook
    from autograder.i18n import _
    from autograder.reports.terminal import remarks, show_lines

    assignment = Course.open(course).assignment(name)
    with assignment.language(), open_gradebook(out, name) as gradebook:
        undone = undo_last_batch(assignment, gradebook)
        named = [*undone.rosters, *undone.submissions[:_MOST_NAMED], *["…"] * (len(undone.submissions) > _MOST_NAMED)]
        message = _("Took back {count} submission(s) and {rosters} roster(s): {all}. Grade them again to restore them.")
        counts = {"count": len(undone.submissions), "rosters": len(undone.rosters)}
        show_lines(remarks(), [message.format(all=", ".join(named), **counts)])
