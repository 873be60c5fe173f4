"""Points given by hand: a written answer's mark, an override of a task's checks, or a whole score."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel

from autograder.i18n import _
from autograder.result import Result, TaskResult

# The task that holds the whole score of a submission that could not be graded. No real task has a space in its name.
WHOLE = "by hand"


class Item(NamedTuple):
    """A line of a question's rubric. Without points it is a reusable comment."""

    task: str
    text: str
    points: float | None

    def __str__(self) -> str:
        return self.text if self.points is None else f"{self.text} ({self.points:+g})"


Rubric = dict[int, Item]


@dataclass(frozen=True, slots=True)
class Part:
    """What a mark is given for: a task as the checks left it, or a whole submission that they could not grade."""

    answer: str | None
    max_score: float
    pending: float
    outputs_digest: str = ""
    held: bool = False


def parts_of(result: Result) -> dict[str, Part]:
    if result.status != "graded":
        return {WHOLE: Part(None, result.max_score, 0 if result.status == "missing" else result.max_score)}
    return {
        name: Part(task.typed_answer, task.max_score, task.pending, task.outputs_digest, bool(task.held))
        for name, task in result.tasks.items()
    }


class Mark(BaseModel):
    points: float | None = None
    items: tuple[int, ...] = ()
    comment: str = ""
    # What was marked: the written answer, the digest of the work around it, and the task's points then.
    answer: str | None = None
    digest: str | None = None
    out_of: float | None = None
    # None in the marks of release 0.2.0, which showed no outputs.
    outputs_digest: str | None = None
    # It stands for the removal of the mark on that answer or work.
    is_removal: bool = False

    def holds(self, answer: str | None, digest: str, most: float, outputs_digest: str = "") -> bool:
        """An answer keeps its mark while it reads and looks the same. Any other mark is for the work as it was."""
        if self.outputs_digest not in (None, outputs_digest):
            return False
        same_answer = self.answer == answer and (bool(answer) or self.digest is None)
        return (same_answer or self.digest == digest) and self.out_of in (None, most)

    def is_for(self, part: Part | None, digest: str) -> bool:
        return part is not None and self.holds(part.answer, digest, part.max_score, part.outputs_digest)

    def score(self, rubric: Rubric, most: float) -> float | None:
        """Deductions on their own count down from full marks. Comments on their own give no score."""
        parts = [part for part in (self.points, *(rubric[item].points for item in self.items)) if part is not None]
        if not parts:
            return None
        start = most if max(parts) < 0 else 0
        return round(min(max(start + sum(parts), 0), most), 6)

    def remarks(self, rubric: Rubric) -> str:
        return "\n".join(filter(None, [*(str(rubric[item]) for item in self.items), self.comment]))


class MarkVersion(NamedTuple):
    """One save of a mark. None of them is ever changed."""

    # Grows with each save in the gradebook.
    number: int
    submission: str
    task: str
    # From 1, for this submission and task.
    version: int
    mark: Mark
    # None in the marks of formats 1 and 2.
    author: str | None


def marked(result: Result, marks: dict[str, Mark], digest: str, rubric: Rubric) -> Result:
    """The result of the work with this typed digest, with these marks by task."""
    if not marks:
        return result.totalled()
    if result.status != "graded" and WHOLE in marks and marks[WHOLE].holds(None, digest, result.max_score):
        whole = TaskResult(title=_("Score given by hand"), score=0, max_score=result.max_score)
        result = result.model_copy(update={"status": "graded", "problem": None, "tasks": {WHOLE: whole}})
    tasks = {name: _marked(task, marks.get(name), digest, rubric) for name, task in result.tasks.items()}
    return result.model_copy(update={"tasks": tasks}).totalled()


def _marked(task: TaskResult, mark: Mark | None, digest: str, rubric: Rubric) -> TaskResult:
    if mark is None:
        return task
    score = mark.score(rubric, task.max_score)
    if score is not None and mark.holds(task.typed_answer, digest, task.max_score, task.outputs_digest):
        return task.model_copy(update={"score": score, "pending": 0, "held": None, "comment": mark.remarks(rubric)})
    # The points in doubt are pending, so that no grade goes out as final before the instructor has looked again.
    whole_task = task.answer is not None or mark.out_of not in (None, task.max_score)
    in_doubt = task.max_score if score is None or whole_task else round(abs(score - task.score), 6)
    return task.model_copy(update={"pending": in_doubt})
