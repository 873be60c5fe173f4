"""Bringing the gradebook up to date with a set of submissions, grading only what changed."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain

from autograder.authoring.handout import load_handout
from autograder.collect.choose import choose_work
from autograder.collect.fingerprints import rough_fingerprint, whole_fingerprint
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable, Work
from autograder.course import Assignment
from autograder.gradebook.store import Gradebook, Move
from autograder.grading.job import Job, conditions_digest
from autograder.grading.pool import Pool
from autograder.result import Result

_SECONDS_BETWEEN_SAVES = 0.2


class Update:
    def __init__(self, assignment: Assignment, gradebook: Gradebook, submissions: list[Submission]) -> None:
        self._gradebook, self._submissions = gradebook, submissions
        self._handout = load_handout(assignment)
        self._seed = gradebook.seed()
        self._conditions = conditions_digest(assignment, self._seed)
        self._hand_ins, self._digests = gradebook.hand_ins(), gradebook.digests()
        # Earlier submissions are graded again if need be, so that a whole class is always graded by the same checks.
        self._left_behind = sorted(set(gradebook.outdated(self._conditions)) - {each.id for each in submissions})
        self._unsaved: list[Callable[[], Move | None]] = []
        self._saved_at = 0.0
        self.total = len(submissions) + len(self._left_behind)
        self.moves: list[Move] = []
        self.newly_graded = 0

    def run(
        self, open_pool: Callable[[], AbstractContextManager[Pool]], advance: Callable[[], object] = object
    ) -> None:
        jobs = self._jobs(advance)
        try:
            # With nothing to grade, no library is even imported.
            if first := next(jobs, None):
                with open_pool() as pool:
                    for (identifier, work), result in pool.grade(chain([first], jobs)):
                        self.newly_graded += 1
                        self._record(identifier, work.digest, result, work)
                        advance()
        finally:
            self._save()

    def _jobs(self, advance: Callable[[], object]) -> Iterator[tuple[tuple[str, Work], Job]]:
        given = ((each.id, self._read(each)) for each in self._submissions)
        stored = ((identifier, self._gradebook.work(identifier)) for identifier in self._left_behind)
        for identifier, work in chain(given, stored):
            if work and not self._reuse_result(identifier, work.digest):
                yield (identifier, work), Job(work, self._seed)
            else:
                advance()

    def _read(self, submission: Submission) -> Work | None:
        """None if that settles it: the files are those graded before, or cannot be graded."""
        identifier, before = submission.id, self._hand_ins.get(submission.id)
        hand_in = submission.hand_in or HandIn.named(identifier)
        hand_in = hand_in.model_copy(update={"files": whole_fingerprint(submission.entries, self._conditions)})
        if before and hand_in.files and hand_in.files == before.files:
            typed = before.model_dump(include={"student_id", "partner_id"})
            self._hand_ins[identifier] = hand_in.model_copy(update=typed)
            if self._reuse_result(identifier, self._digests[identifier]):
                return None
        try:
            work = choose_work(submission.entries, self._handout)
        except Unreadable as problem:
            name, points = self._handout.assignment, self._handout.max_score
            result = Result(assignment=name, status="unreadable", max_score=points, problem=str(problem))
            self._hand_ins[identifier] = hand_in
            self._record(identifier, rough_fingerprint(submission.entries), result)
            return None
        self._hand_ins[identifier] = hand_in.with_ids_typed_in(work)
        return work

    def _reuse_result(self, identifier: str, digest: str) -> bool:
        if graded := self._gradebook.is_graded(digest, self._conditions):
            self._record(identifier, digest)
        return graded

    def _record(self, identifier: str, digest: str, result: Result | None = None, work: Work | None = None) -> None:
        hand_in = self._hand_ins[identifier]
        self._unsaved.append(
            partial(self._gradebook.record, identifier, digest, self._conditions, result, work, hand_in)
        )
        # Waiting for the disk after each one would set the pace of a machine with many cores.
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._save()

    def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        with self._gradebook.transaction():
            self.moves += filter(None, [record() for record in unsaved])
        self._saved_at = time.monotonic()
