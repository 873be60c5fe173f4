"""Points given by hand: a written answer's mark, an override of a task's checks, or a whole score."""

from typing import NamedTuple

from pydantic import BaseModel

from autograder.collect.work import typed_digest
from autograder.gradebook.store import Gradebook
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

    def holds(self, answer: str | None, digest: str, most: float, outputs_digest: str = "") -> bool:
        """An answer keeps its mark while it reads and looks the same. Any other mark is for the work as it was."""
        if self.outputs_digest not in (None, outputs_digest):
            return False
        same_answer = self.answer == answer and (bool(answer) or self.digest is None)
        return (same_answer or self.digest == digest) and self.out_of in (None, most)

    def score(self, rubric: Rubric, most: float) -> float | None:
        """Deductions on their own count down from full marks. Comments on their own give no score."""
        parts = [part for part in (self.points, *(rubric[item].points for item in self.items)) if part is not None]
        if not parts:
            return None
        start = most if max(parts) < 0 else 0
        return round(min(max(start + sum(parts), 0), most), 6)

    def remarks(self, rubric: Rubric) -> str:
        return "\n".join(filter(None, [*(str(rubric[item]) for item in self.items), self.comment]))


def read_marks(gradebook: Gradebook, identifier: str) -> dict[str, Mark]:
    query = "SELECT task, record FROM marks WHERE assignment = ? AND submission = ?"
    rows = gradebook.db.execute(query, (gradebook.assignment, identifier))
    return {task: Mark.model_validate_json(record) for task, record in rows}


def class_marks(gradebook: Gradebook, task: str) -> dict[str, Mark]:
    query = "SELECT submission, record FROM marks WHERE assignment = ? AND task = ?"
    rows = gradebook.db.execute(query, (gradebook.assignment, task))
    return {identifier: Mark.model_validate_json(record) for identifier, record in rows}


def set_mark(gradebook: Gradebook, identifier: str, task: str, mark: Mark | None) -> None:
    """None removes the mark."""
    with gradebook.transaction():
        before, rubric = read_marks(gradebook, identifier).get(task), read_rubric(gradebook)
        if mark == before:
            return
        key = (gradebook.assignment, identifier, task)
        if mark:
            gradebook.db.execute("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)", (*key, mark.model_dump_json()))
        else:
            gradebook.db.execute("DELETE FROM marks WHERE assignment = ? AND submission = ? AND task = ?", key)
        gradebook.log(identifier, f"mark of {task}", _described(before, rubric), _described(mark, rubric))


def read_rubric(gradebook: Gradebook) -> Rubric:
    query = "SELECT id, task, text, points FROM rubric WHERE assignment = ? ORDER BY id"
    return {number: Item(*fields) for number, *fields in gradebook.db.execute(query, (gradebook.assignment,))}


def set_item(gradebook: Gradebook, number: int | None, item: Item) -> None:
    """Add an item, or change one for everyone who has it."""
    with gradebook.transaction():
        if number is not None and (before := read_rubric(gradebook)[number]) != item:
            for identifier, mark in class_marks(gradebook, item.task).items():
                if number in mark.items:
                    gradebook.log(identifier, f"rubric of {item.task}", str(before), str(item))
        row = (number, gradebook.assignment, *item)
        gradebook.db.execute("INSERT OR REPLACE INTO rubric VALUES (?, ?, ?, ?, ?)", row)


def remove_item(gradebook: Gradebook, number: int) -> bool:
    """False, and nothing is removed, while a mark has the item."""
    with gradebook.transaction():
        if any(number in mark.items for mark in class_marks(gradebook, read_rubric(gradebook)[number].task).values()):
            return False
        gradebook.db.execute("DELETE FROM rubric WHERE id = ?", (number,))
    return True


def work_digest(gradebook: Gradebook, identifier: str) -> str:
    query = "SELECT digest FROM submissions WHERE assignment = ? AND id = ?"
    return typed_digest(gradebook.db.execute(query, (gradebook.assignment, identifier)).fetchone()[0])


def marked_result(gradebook: Gradebook, identifier: str) -> Result:
    result, marks = gradebook.result(identifier), read_marks(gradebook, identifier)
    if not marks:
        return result.totalled()
    digest, rubric = work_digest(gradebook, identifier), read_rubric(gradebook)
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


def _described(mark: Mark | None, rubric: Rubric) -> str | None:
    if mark is None:
        return None
    return "\n".join(filter(None, ["" if mark.points is None else f"{mark.points:g}", mark.remarks(rubric)]))
