"""Known mistakes and correct variants, each kept as a small edit of the reference."""

from pydantic import Field

from autograder.course import Assignment
from autograder.errors import UserError
from autograder.settings import Settings, read_settings


class Edit(Settings):
    old: str
    new: str


class Variant(Settings):
    task: str
    about: str
    edits: list[Edit] = Field(min_length=1)

    def apply(self, reference: str, label: str) -> str:
        for edit in self.edits:
            if (count := reference.count(edit.old)) != 1:
                raise UserError(f"{label}: {edit.old!r} occurs {count} times in the cell of '{self.task}', not once.")
            reference = reference.replace(edit.old, edit.new)
        return reference


class Mistake(Variant):
    """Its hint is `hint`, or that of the mistake `same_as`. With neither, it must be caught and left unnamed."""

    hint: str | None = None
    same_as: str | None = None


def read_mistakes(assignment: Assignment) -> dict[str, Mistake]:
    path = assignment.folder / "mistakes.yml"
    return read_settings(path, dict[str, Mistake]) if path.exists() else {}


def read_hints(assignment: Assignment) -> dict[str, str]:
    return {identifier: mistake.hint for identifier, mistake in read_mistakes(assignment).items() if mistake.hint}


def read_variants(assignment: Assignment) -> dict[str, Variant]:
    path = assignment.folder / "variants.yml"
    return read_settings(path, dict[str, Variant]) if path.exists() else {}
