"""Finding what a student wrote under each question."""

from autograder.authoring.handout import Handout
from autograder.collect.fields import read_field
from autograder.collect.work import Work
from autograder.result import TaskResult


def written_answers(work: Work, handout: Handout) -> dict[str, TaskResult]:
    """Each question's answer, with its points pending unless its place was left as released."""
    answers = {}
    for identifier, task in handout.tasks.items():
        if not task.name:
            answer = read_field(work, f"answer_{identifier}")
            pending = task.points if answer or handout.added_texts(work.texts) else 0
            answers[identifier] = TaskResult(
                title=task.title, score=0, max_score=task.points, answer=answer, pending=pending
            )
    return answers
