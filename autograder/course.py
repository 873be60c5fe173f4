"""course.yml, and where a course keeps its files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PositiveFloat

from autograder import i18n
from autograder.errors import UserError
from autograder.settings import Settings, read_settings

NAME_PATTERN = r"^[a-z][a-z0-9_]*$"
AssignmentName = Annotated[str, Field(pattern=NAME_PATTERN)]


class Limits(Settings):
    """What one submission may use. Seconds are CPU time, so a busy machine changes no grade."""

    call_seconds: PositiveFloat = 10
    submission_seconds: PositiveFloat = 180
    memory_mb: int = Field(2048, ge=128)
    scratch_mb: int = Field(64, ge=1)


class AssignmentSettings(Settings):
    pass


class CourseSettings(Settings):
    version: Literal[1] = 1
    title: str = ""
    language: Annotated[Literal["en", "es"], BeforeValidator(lambda code: str(code).lower())] = "en"
    limits: Limits = Limits()
    assignments: dict[AssignmentName, AssignmentSettings]


@dataclass(frozen=True)
class Course:
    folder: Path
    settings: CourseSettings

    @classmethod
    def open(cls, folder: Path) -> "Course":
        path = folder / "course.yml"
        if not path.is_file():
            raise UserError(f"There is no course.yml in {folder.resolve()}. Name the course's folder with --course.")
        course = cls(folder.resolve(), read_settings(path, CourseSettings))
        i18n.use(course.settings.language)
        return course

    def assignment(self, name: str) -> "Assignment":
        if name not in self.settings.assignments:
            raise UserError(f"course.yml has no assignment '{name}'. It has: {', '.join(self.settings.assignments)}.")
        assignment = Assignment(self, name)
        if not assignment.source.is_file():
            raise UserError(f"course.yml lists '{name}', but {assignment.source} does not exist.")
        assignment.speak()
        return assignment


@dataclass(frozen=True)
class Assignment:
    course: Course
    name: str

    @property
    def settings(self) -> AssignmentSettings:
        return self.course.settings.assignments[self.name]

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

    def private_files(self, pattern: str = "*") -> list[Path]:
        found = (path for folder in self.private_folders for path in folder.rglob(pattern))
        return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)

    def speak(self) -> None:
        """Put this assignment's catalogues in use."""
        i18n.use(self.course.settings.language, self.private_folders)
