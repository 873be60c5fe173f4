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
from autograder.gradebook.succession import Predecessor
from autograder.grading.job import Job, conditions_digest
from autograder.grading.pool import Pool
from autograder.result import Result

_SECONDS_BETWEEN_SAVES = 0.2
# A digest, with the work that it stands for, or the result of unreadable files, or nothing if it is graded already.
_Reading = tuple[str, Work | Result | None]


class Update:
    def __init__(self, assignment: Assignment, gradebook: Gradebook, submissions: list[Submission]) -> None:
        self._gradebook, self._submissions = gradebook, submissions
        self._handout = load_handout(assignment)
        self._seed = gradebook.seed()
        self._conditions = conditions_digest(assignment, self._seed)
        self._hand_ins = gradebook.hand_ins()
        self._before = {
            key: Predecessor(gradebook, key, digest, self._hand_ins[key]) for key, digest in gradebook.digests().items()
        }
        # Earlier submissions are graded again if need be, so that a whole class is always graded by the same checks.
        self._left_behind = sorted(set(gradebook.outdated(self._conditions)) - {each.id for each in submissions})
        self._unsaved: list[Callable[[], Move | None]] = []
        self._saved_at = 0.0
        self.total = len(submissions) + len(self._left_behind)
        self.moves: list[Move] = []
        # Those for which a replacement stays, though the file that it replaced came again.
        self.kept: list[str] = []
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
        given = ((each.id, self._take(each)) for each in self._submissions)
        stored = ((identifier, self._stored(identifier)) for identifier in self._left_behind)
        for identifier, (digest, content) in chain(given, stored):
            if isinstance(content, Work) and not self._gradebook.is_graded(digest, self._conditions):
                yield (identifier, content), Job(content, self._seed)
            else:
                self._record(identifier, digest, content if isinstance(content, Result) else None)
                advance()

    def _stored(self, identifier: str) -> _Reading:
        return self._before[identifier].digest, self._gradebook.work(identifier)

    def _take(self, submission: Submission) -> _Reading:
        """The work that now counts under this id."""
        before = self._before.get(submission.id)
        hand_in, (digest, content) = self._read(submission, before)
        on_purpose = len(self._submissions) == 1 and submission.source
        if before and before.replaced(digest, hand_in) and not on_purpose and self._gradebook.work(submission.id):
            self.kept.append(submission.id)
            self._hand_ins[submission.id] = before.hand_in.model_copy(update={"replaces": digest})
            return self._stored(submission.id)
        self._hand_ins[submission.id] = before.passed_on_to(digest, hand_in) if before else hand_in
        return digest, content

    def _read(self, submission: Submission, before: Predecessor | None) -> tuple[HandIn, _Reading]:
        files = whole_fingerprint(submission.entries, self._conditions)
        hand_in = submission.hand_in or HandIn.named(submission.id)
        hand_in = hand_in.model_copy(update={"files": files, "source": submission.source})
        seen = before and files and files == before.hand_in.files
        if before and seen and self._gradebook.is_graded(before.digest, self._conditions):
            typed = before.hand_in.model_dump(include={"student_id", "partner_id"})
            return hand_in.model_copy(update=typed), (before.digest, None)
        try:
            work = choose_work(submission.entries, self._handout)
        except Unreadable as problem:
            name, points = self._handout.assignment, self._handout.max_score
            result = Result(assignment=name, status="unreadable", max_score=points, problem=str(problem))
            return hand_in, (rough_fingerprint(submission.entries), result)
        return hand_in.with_ids_typed_in(work), (work.digest, work)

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
