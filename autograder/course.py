"""course.yml, and where a course keeps its files."""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, model_validator

from autograder import i18n
from autograder.errors import UserError
from autograder.settings import Settings, read_settings
from autograder.times import read_time

OLDEST_PYTHON = (3, 11)
NAME_PATTERN = r"^[a-z][a-z0-9_]*$"
AssignmentName = Annotated[str, Field(pattern=NAME_PATTERN)]
Moment = Annotated[datetime, BeforeValidator(lambda typed: read_time(str(typed)))]
OneOrMore = Annotated[list[str], BeforeValidator(lambda typed: typed if isinstance(typed, list) else [typed])]


class Limits(Settings):
    """What one submission may use. Seconds are CPU time, so a busy machine changes no grade."""

    call_seconds: PositiveFloat = 10
    submission_seconds: PositiveFloat = 180
    memory_mb: int = Field(2048, ge=128)
    scratch_mb: int = Field(64, ge=1)


class EnvironmentSettings(Settings):
    """What students' code runs on. The defaults are Colab's."""

    # A version, or the path of an interpreter.
    python: str = "3.13"
    requirements: str | None = None
    packages: OneOrMore = Field([])

    @property
    def python_version(self) -> tuple[int, ...] | None:
        return tuple(map(int, self.python.split("."))) if re.fullmatch(r"\d+(\.\d+){0,2}", self.python) else None

    @model_validator(mode="before")
    @classmethod
    def _read_the_short_forms(cls, given: Any) -> Any:
        """`environment: colab` and `environment: requirements.txt`."""
        if not isinstance(given, str):
            return given
        if given.lower() != "colab" and not given.lower().endswith(".txt"):
            raise ValueError("write `colab`, a requirements file ending in .txt, or `{python: VERSION_OR_PATH}`")
        return {} if given.lower() == "colab" else {"requirements": given}

    @model_validator(mode="after")
    def _python_is_recent(self) -> Self:
        if self.python_version and self.python_version < OLDEST_PYTHON:
            raise ValueError('students\' code needs Python 3.11 or later; write the version in quotes, as in "3.12"')
        return self


class Scale(Settings):
    max: PositiveFloat
    decimals: int = Field(2, ge=0, le=5)


class LatePolicy(Settings):
    """Percentages are of the assignment's full points. Every day that has begun counts."""

    percent_per_day: float = Field(0, ge=0, le=100)
    max_percent: float = Field(100, ge=0, le=100)
    grace_minutes: int = Field(0, ge=0, le=1_000_000)


class AssignmentSettings(Settings):
    due: Moment | None = None
    late: LatePolicy | None = None
    # Its part in the course's total, beside the other assignments' weights.
    weight: float = Field(1, ge=0)
    # Only those given here replace the course's.
    limits: Limits = Limits()
    # By student.
    extensions: dict[str, Moment] = Field({})
    # The students whose total leaves it out.
    excused: OneOrMore = Field([])
    # The title of its column in the LMS's gradebook.
    column: str | None = None
    # What the instructor settles by hand, by submission.
    owners: dict[str, OneOrMore] = Field({})
    attempts: dict[str, PositiveInt] = Field({})
    handed_in: dict[str, Moment] = Field({})


class CourseSettings(Settings):
    version: Literal[1] = 1
    title: str = ""
    language: Annotated[Literal["en", "es"], BeforeValidator(lambda code: str(code).lower())] = "en"
    limits: Limits = Limits()
    environment: EnvironmentSettings = EnvironmentSettings()
    timezone: ZoneInfo | None = None
    scale: Scale | None = None
    late: LatePolicy = LatePolicy()
    # For each student: the late days of the whole term that cost nothing, and the grades left out of the total.
    slip_days: int = Field(0, ge=0)
    drop_lowest: int = Field(0, ge=0)
    assignments: dict[AssignmentName, AssignmentSettings]

    @model_validator(mode="after")
    def _dates_can_be_compared(self) -> Self:
        for name, assignment in self.assignments.items():
            if assignment.due and not self.timezone:
                raise ValueError(f"'{name}' has a due date, so add a line such as `timezone: America/Bogota`")
            if assignment.extensions and not assignment.due:
                raise ValueError(f"'{name}' has extensions but no `due` date")
        return self

    def zoned(self, time: datetime) -> datetime:
        """A time with no zone is taken to be in the course's."""
        if not self.timezone:
            return time
        return time.astimezone(self.timezone) if time.tzinfo else time.replace(tzinfo=self.timezone)


@dataclass(frozen=True)
class Course:
    folder: Path
    settings: CourseSettings

    @classmethod
    def open(cls, folder: Path) -> "Course":
        path = folder / "course.yml"
        if not path.is_file():
            raise UserError(f"There is no course.yml in {folder.resolve()}. Name the course's folder with --course.")
        return cls(folder.resolve(), read_settings(path, CourseSettings))

    def language(self) -> AbstractContextManager[None]:
        """Within this, the engine's texts are in the course's language."""
        return i18n.in_language(self.settings.language)

    def assignment(self, name: str) -> "Assignment":
        if name not in self.settings.assignments:
            raise UserError(f"course.yml has no assignment '{name}'. It has: {', '.join(self.settings.assignments)}.")
        assignment = Assignment(self, name)
        if not assignment.source.is_file():
            raise UserError(f"course.yml lists '{name}', but {assignment.source} does not exist.")
        return assignment


@dataclass(frozen=True)
class Assignment:
    course: Course
    name: str

    @property
    def settings(self) -> AssignmentSettings:
        return self.course.settings.assignments[self.name]

    @property
    def late_policy(self) -> LatePolicy:
        return self.settings.late or self.course.settings.late

    @property
    def limits(self) -> Limits:
        return self.course.settings.limits.model_copy(update=self.settings.limits.model_dump(exclude_unset=True))

    @property
    def folder(self) -> Path:
        return self.course.folder / "solutions" / self.name

    @property
    def private_folders(self) -> tuple[Path, Path]:
        return self.folder.parent / "shared", self.folder

    @property
    def source(self) -> Path:
        return self.folder / "notebook.py"

    @property
    def released(self) -> Path:
        return self.course.folder / "assignments" / f"{self.name}.ipynb"

    def sets_aside(self, submission: str) -> bool:
        return self.settings.owners.get(submission) == []

    def private_files(self, pattern: str = "*") -> list[Path]:
        found = (path for folder in self.private_folders for path in folder.rglob(pattern))
        return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)

    def language(self) -> AbstractContextManager[None]:
        """Within this, the engine's texts and this assignment's are in the course's language."""
        return i18n.in_language(self.course.settings.language, self.private_folders)
