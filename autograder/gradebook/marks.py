"""Points given by hand: a written answer's mark, or an override of a task's checks."""

from pydantic import BaseModel

from autograder.gradebook.store import Gradebook
from autograder.result import Result, TaskResult


class Mark(BaseModel):
    points: float
    comment: str = ""
    # The written answer that was marked. The mark holds for no other.
    answer: str | None = None


def read_marks(gradebook: Gradebook, identifier: str) -> dict[str, Mark]:
    query = "SELECT task, record FROM marks WHERE assignment = ? AND submission = ?"
    rows = gradebook.db.execute(query, (gradebook.assignment, identifier))
    return {task: Mark.model_validate_json(record) for task, record in rows}


def set_mark(gradebook: Gradebook, identifier: str, task: str, mark: Mark) -> None:
    with gradebook.transaction():
        before, record = read_marks(gradebook, identifier).get(task), mark.model_dump_json()
        row = (gradebook.assignment, identifier, task, record)
        gradebook.db.execute("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)", row)
        gradebook.log(identifier, f"mark of {task}", before.model_dump_json() if before else None, record)


def marked_result(gradebook: Gradebook, identifier: str) -> Result:
    result, marks = gradebook.result(identifier), read_marks(gradebook, identifier)
    tasks = {name: _marked(task, marks.get(name)) for name, task in result.tasks.items()}
    return result.model_copy(update={"tasks": tasks}).totalled()


def _marked(task: TaskResult, mark: Mark | None) -> TaskResult:
    if mark is None or mark.answer != task.answer:
        return task
    return task.model_copy(update={"score": mark.points, "pending": 0, "comment": mark.comment})
