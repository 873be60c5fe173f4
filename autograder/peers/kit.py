"""The private folder that every package carries: a course of one assignment, a seed of its own, and this engine."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel

from autograder.authoring.handout import Handout
from autograder.course import Assignment, Course

MANIFEST = "kit.json"


class Kit(BaseModel):
    handout: Handout
    hints: dict[str, str]
    seed: int

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls.model_validate_json((folder / MANIFEST).read_bytes())

    def assignment(self, folder: Path) -> Assignment:
        # Not `Course.assignment`, which asks for the worked source.
        return Assignment(Course.open(folder), self.handout.assignment)
