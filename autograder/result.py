"""The record of one graded submission. Every report and export reads it, and none computes a grade."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

Status = Literal["graded", "unreadable", "missing", "grader_error"]
Outcome = Literal["passed", "failed", "blocked"]


class Series(BaseModel):
    label: str
    x: list[float]
    y: list[float]
    style: Literal["line", "points"] = "line"


class Figure(BaseModel):
    title: str
    x_label: str
    y_label: str
    series: list[Series]


class Comparison(BaseModel):
    """One measure of the student's model, beside the same measure of a library's."""

    measure: str
    student: float | None
    library: str
    expected: float


class CheckResult(BaseModel):
    id: str
    title: str
    outcome: Outcome
    score: float
    max_score: float
    message: str = ""
    hint: str | None = None
    mistake: str | None = None
    hidden: bool = False


class AnswerPart(BaseModel):
    """A figure's content is a raster image's data URI. "omitted" stands for whatever cannot be shown."""

    kind: Literal["text", "code", "output", "figure", "omitted"]
    content: str = ""


class TaskResult(BaseModel):
    title: str
    score: float
    max_score: float
    checks: list[CheckResult] = []
    comparisons: list[Comparison] = []
    figures: list[Figure] = []
    # Only a written question has an answer.
    answer: str | None = None
    # The answer piece by piece, if it is more than text.
    answer_parts: list[AnswerPart] = []
    # Changes with the answer's outputs and figures, which the digest of what was typed does not cover.
    outputs_digest: str = ""
    pending: float = 0
    comment: str = ""
    # For the instructor alone: why the grader could not establish this score. An override settles it.
    held: str | None = None

    @property
    def parts(self) -> list[AnswerPart]:
        """Of the answer, also if it is only text."""
        return self.answer_parts or ([AnswerPart(kind="text", content=self.answer)] if self.answer else [])

    @property
    def typed_answer(self) -> str | None:
        """What a mark is tied to, beside `outputs_digest`: the answer less its outputs, unless it has nothing else."""
        return "\n\n".join(part.content for part in self.answer_parts if part.kind in ("text", "code")) or self.answer


class Result(BaseModel):
    version: Literal[1] = 1
    assignment: str
    submission: str = ""
    # Those for whom it counts.
    students: list[str] = []
    # Their names, where a roster or the LMS gave them.
    names: list[str] = []
    status: Status
    score: float | None = None
    max_score: float
    pending: float = 0
    handed_in: datetime | None = None
    late: bool = False
    # None if the LMS says that it was late, but not by how much.
    days_late: int | None = 0
    # Those of them that the student's slip days excuse.
    slip_days: int = 0
    # Points that lateness takes from `score`.
    penalty: float = 0
    # The final grade, on the course's scale. None until nothing is left to mark or to settle.
    grade: float | None = None
    max_grade: float | None = None
    # For the instructor alone: what must be settled before there is a grade.
    held: str | None = None
    tasks: dict[str, TaskResult] = {}
    problem: str | None = None
    notes: list[str] = []

    @property
    def share(self) -> float | None:
        """The final grade before any scale or rounding, from 0 to 1."""
        return None if self.grade is None or self.score is None else (self.score - self.penalty) / self.max_score

    def totalled(self) -> "Result":
        """This result with its score and pending points added up from its tasks."""
        if self.status != "graded":
            return self
        score = round(sum((task.score for task in self.tasks.values()), 0.0), 6)
        pending = sum((task.pending for task in self.tasks.values()), 0.0)
        return self.model_copy(update={"score": score, "pending": pending})

    def brief(self) -> "Result":
        """Without its checks, figures, answers and notes, so that a large class fits in memory."""
        emptied: dict[str, object] = {"checks": (), "figures": (), "comparisons": (), "answer_parts": ()}
        emptied["answer"] = None
        tasks = {name: task.model_copy(update=emptied) for name, task in self.tasks.items()}
        return self.model_copy(update={"tasks": tasks, "notes": ()})
