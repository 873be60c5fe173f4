"""Bringing the gradebook up to date with a set of submissions, grading only what changed."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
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


class Update:
    def __init__(self, assignment: Assignment, gradebook: Gradebook, advance: Callable[[], None]) -> None:
        self._gradebook, self._advance = gradebook, advance
        self._handout: Handout = load_handout(assignment)
        self._seed = gradebook.seed()
        self._conditions = conditions_digest(assignment, self._seed)
        self._hand_ins = gradebook.hand_ins()
        self.moves: list[Move] = []
        self.newly_graded = 0

    def left_behind(self, submissions: list[Submission]) -> list[str]:
        """Earlier submissions that need grading again, so that a whole class is always graded by the same checks."""
        return sorted(set(self._gradebook.outdated(self._conditions)) - {submission.id for submission in submissions})

    def run(self, submissions: list[Submission], open_pool: Callable[[], AbstractContextManager[Pool]]) -> None:
        stored = ((identifier, self._gradebook.work(identifier)) for identifier in self.left_behind(submissions))
        jobs = self._jobs(chain(self._read(submissions), stored))
        # With nothing to grade, no library is even imported.
        if first := next(jobs, None):
            with open_pool() as pool:
                for (identifier, work), result in pool.grade(chain([first], jobs)):
                    self.newly_graded += 1
                    self._record(identifier, work.digest, result, work)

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
        if move := self._gradebook.record(identifier, digest, self._conditions, result, work, hand_in):
            self.moves.append(move)
        self._advance()


def _digest_of_files(submission: Submission) -> str:
    """Tells one unreadable submission from the next, so that a score given by hand does not pass to another."""
    digest = hashlib.sha256(repr([(str(entry.path), entry.size) for entry in submission.entries]).encode())
    for entry in submission.entries[:20]:
        with suppress(Unreadable):
            digest.update(entry.read(1 << 20))
    return digest.hexdigest()
