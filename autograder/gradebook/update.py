"""Bringing the gradebook up to date with a set of submissions, grading only what changed."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from itertools import chain

from autograder.authoring.handout import Handout, load_handout
from autograder.collect.choose import choose_work
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable, Work
from autograder.course import Assignment
from autograder.gradebook.store import Gradebook, Move
from autograder.grading.job import Job, conditions_digest
from autograder.grading.pool import Pool
from autograder.result import Result

_SECONDS_BETWEEN_SAVES = 0.2


class Update:
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self._gradebook = gradebook
        self._handout: Handout = load_handout(assignment)
        self._seed = gradebook.seed()
        self._conditions = conditions_digest(assignment, self._seed)
        self._hand_ins = gradebook.hand_ins()
        self._unsaved: list[Callable[[], Move | None]] = []
        self._saved_at = 0.0
        self.moves: list[Move] = []
        self.newly_graded = 0

    def left_behind(self, submissions: list[Submission]) -> list[str]:
        """Earlier submissions that need grading again, so that a whole class is always graded by the same checks."""
        return sorted(set(self._gradebook.outdated(self._conditions)) - {submission.id for submission in submissions})

    def run(
        self,
        submissions: list[Submission],
        open_pool: Callable[[], AbstractContextManager[Pool]],
        advance: Callable[[], object] = object,
    ) -> None:
        self._advance = advance
        stored = ((identifier, self._gradebook.work(identifier)) for identifier in self.left_behind(submissions))
        jobs = self._jobs(chain(self._read(submissions), stored))
        try:
            # With nothing to grade, no library is even imported.
            if first := next(jobs, None):
                with open_pool() as pool:
                    for (identifier, work), result in pool.grade(chain([first], jobs)):
                        self.newly_graded += 1
                        self._record(identifier, work.digest, result, work)
        finally:
            self._save()

    def _read(self, submissions: list[Submission]) -> Iterator[tuple[str, Work]]:
        for submission in submissions:
            self._hand_ins[submission.id] = hand_in = submission.hand_in or HandIn.named(submission.id)
            try:
                work = choose_work(submission.entries, self._handout)
                self._hand_ins[submission.id] = hand_in.with_ids_typed_in(work)
                yield submission.id, work
            except Unreadable as problem:
                name, points = self._handout.assignment, self._handout.max_score
                result = Result(assignment=name, status="unreadable", max_score=points, problem=str(problem))
                self._record(submission.id, _digest_of_files(submission), result)

    def _jobs(self, works: Iterator[tuple[str, Work | None]]) -> Iterator[tuple[tuple[str, Work], Job]]:
        for identifier, work in works:
            if work and self._gradebook.is_graded(digest := work.digest, self._conditions):
                self._record(identifier, digest)
            elif work:
                yield (identifier, work), Job(work, self._seed)

    def _record(self, identifier: str, digest: str, result: Result | None = None, work: Work | None = None) -> None:
        hand_in = self._hand_ins[identifier]
        self._unsaved.append(
            partial(self._gradebook.record, identifier, digest, self._conditions, result, work, hand_in)
        )
        # Waiting for the disk after each one would set the pace of a machine with many cores.
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._save()
        self._advance()

    def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        with self._gradebook.transaction():
            self.moves += filter(None, [record() for record in unsaved])
        self._saved_at = time.monotonic()


def _digest_of_files(submission: Submission) -> str:
    """Tells one unreadable submission from the next, so that a score given by hand does not pass to another."""
    digest = hashlib.sha256(repr([(str(entry.path), entry.size) for entry in submission.entries]).encode())
    for entry in submission.entries[:20]:
        with suppress(Unreadable):
            digest.update(entry.read(1 << 20))
    return digest.hexdigest()
