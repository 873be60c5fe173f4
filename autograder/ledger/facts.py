"""The ledger's records. They are only ever added to, and hold what was seen, never what follows from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from autograder.collect.people import Roster
from autograder.collect.submissions import HandIn
from autograder.course import Assignment, AssignmentSettings, LatePolicy

# The author of the decisions that are entries of that file.
COURSE_FILE = "course.yml"
DecisionKind = Literal["replace", "time", "set aside", "gone", "undo", "listed time", "copy time"]
# The earlier ones hold what a gradebook of format 2 had.
FIRST_BATCH = 3


@dataclass(frozen=True, slots=True)
class Reading:
    """What an upload's files turned out to hold."""

    # The work and its result are stored under this.
    digest: str
    # The same for uploads of one notebook, though it was run again or a newer grader reads it differently.
    version: str
    # The same for partners' copies, whichever ids they typed.
    unsigned: str
    student_id: str = ""
    partner_id: str = ""


@dataclass(frozen=True, slots=True)
class Upload:
    number: int
    # What one command was given shares a batch.
    batch: int
    submission: str
    hand_in: HandIn
    # The file or folder given to `grade`, unless an LMS laid it out.
    source: str = ""
    # A fingerprint of its files, salted with the conditions under which they were to be read.
    files: str = ""
    salt: str = ""
    # None until they have been read.
    reading: Reading | None = None

    @property
    def digest(self) -> str:
        """Empty while its files have not been read."""
        return self.reading.digest if self.reading else ""

    @property
    def version(self) -> str:
        return self.reading.version if self.reading else f"unread {self.number}"


@dataclass(frozen=True, slots=True)
class Decision:
    """About one upload, so that it cannot drift to other work. Of a kind, an author's last one stands.

    replace: the upload whose number is `value` counts in its place.
    time, set aside: `handed_in` and an empty `owners`. A `value` of None takes the decision back.
    gone: its source was given again without it, or with it once more if `value` is None.
    undo: the batch whose number is `value` is passed over. This alone is about no upload.
    listed time, copy time: what a gradebook of format 2 remembered of worksheets and partners' copies that it lost.
    """

    kind: DecisionKind
    submission: str
    upload: int | None
    value: str | None
    author: str
    # The batch that it came with, if it followed from what was given.
    batch: int | None = None


@dataclass(frozen=True)
class RosterImport:
    batch: int
    rosters: list[Roster]


@dataclass(frozen=True)
class Ledger:
    """One assignment's records, each list oldest first."""

    uploads: list[Upload] = field(default_factory=list)
    imports: list[RosterImport] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)

    @property
    def last_batch(self) -> int:
        batches = [upload.batch for upload in self.uploads[-1:]] + [added.batch for added in self.imports[-1:]]
        return max([0, *batches, *(decision.batch or 0 for decision in self.decisions)])

    @cached_property
    def next_batch(self) -> int:
        return max(FIRST_BATCH, self.last_batch + 1, *(batch + 1 for batch in self._undone))

    @property
    def _undone(self) -> set[int]:
        return {int(each.value) for each in self.decisions if each.kind == "undo" and each.value}

    def without_undone(self) -> "Ledger":
        if not (undone := self._undone):
            return self
        dropped = {upload.number for upload in self.uploads if upload.batch in undone}
        return Ledger(
            [upload for upload in self.uploads if upload.batch not in undone],
            [added for added in self.imports if added.batch not in undone],
            [each for each in self.decisions if each.batch not in undone and each.upload not in dropped],
        )

    @property
    def last_rosters(self) -> list[Roster]:
        return self.imports[-1].rosters if self.imports else []

    @property
    def rosters(self) -> list[Roster]:
        """Of each kind, those that were given last."""
        last_batch = {roster.kind: added.batch for added in self.imports for roster in added.rosters}
        return [each for added in self.imports for each in added.rosters if added.batch == last_batch[each.kind]]

    def with_rosters(self, more: Sequence[Roster]) -> "Ledger":
        """As if these had been given beside the last ones."""
        added = RosterImport(self.next_batch, [*self.last_rosters, *more])
        return replace(self, imports=[*self.imports, added]) if more else self


@dataclass(frozen=True)
class Policy:
    """What course.yml says of one assignment."""

    settings: AssignmentSettings
    late: LatePolicy
    zoned: Callable[[datetime], datetime]

    @classmethod
    def of(cls, assignment: Assignment) -> "Policy":
        return cls(assignment.settings, assignment.late_policy, assignment.course.settings.zoned)

    @property
    def lateness_costs(self) -> bool:
        return bool(self.settings.due and self.late.percent_per_day)

    def instant(self, time: datetime) -> float:
        """For comparing times, of which some have a zone and some none."""
        return self.zoned(time).timestamp()
