"""Bringing the gradebook up to date with a set of submissions, grading only what changed."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain

from autograder.authoring.handout import load_handout
from autograder.collect.fingerprints import rough_fingerprint, whole_fingerprint
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable, Work
from autograder.course import Assignment
from autograder.gradebook.store import Gradebook, Move
from autograder.gradebook.succession import Version, succeed
from autograder.grading.job import Job, conditions_digest
from autograder.grading.pool import Pool
from autograder.result import Result

_SECONDS_BETWEEN_SAVES = 0.2
# The work; or the result of unreadable files; or nothing, for files that are graded already.
_Content = Work | Result | None


class Update:
    def __init__(self, assignment: Assignment, gradebook: Gradebook, submissions: list[Submission]) -> None:
        self._gradebook, self._submissions = gradebook, submissions
        self._handout = load_handout(assignment)
        self._seed = gradebook.seed()
        self._conditions = conditions_digest(assignment, self._seed)
        hand_ins = gradebook.hand_ins()
        self._versions = {key: Version(digest, hand_ins[key]) for key, digest in gradebook.digests().items()}
        self._at_start, self._graded_under = dict(self._versions), gradebook.conditions_by_id()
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
                        self._record(identifier, result, work)
                        advance()
        finally:
            self._save()

    def _jobs(self, advance: Callable[[], object]) -> Iterator[tuple[tuple[str, Work], Job]]:
        given = ((each.id, self._take(each)) for each in self._submissions)
        stored = ((identifier, self._gradebook.work(identifier)) for identifier in self._left_behind)
        for identifier, content in chain(given, stored):
            digest = self._versions[identifier].digest
            if isinstance(content, Work) and not self._gradebook.is_graded(digest, self._conditions):
                yield (identifier, content), Job(content, self._seed)
            else:
                self._record(identifier, content if isinstance(content, Result) else None)
                advance()

    def _take(self, submission: Submission) -> _Content:
        """Settle which work now counts under this id."""
        if submission.displaced:
            self._succeed(submission.id, self._read(submission.displaced)[0], named_alone=False)
        given, content = self._read(submission)
        counting = self._succeed(submission.id, given, len(self._submissions) == 1 or bool(submission.displaced))
        if counting.digest == given.digest:
            return content
        if replacement := self._gradebook.work_of(counting.digest):
            self.kept.append(submission.id)
            self._versions[submission.id] = Version(counting.digest, counting.hand_in.with_ids_typed_in(replacement))
            return replacement
        # The replacement was unreadable.
        self._versions[submission.id] = given
        return content

    def _succeed(self, identifier: str, given: Version, named_alone: bool) -> Version:
        if before := self._versions.get(identifier):
            stored = before.digest != given.digest and self._gradebook.work_of(before.digest)
            given = succeed(before, given, named_alone, was_in_doubt=bool(stored and stored.doubt))
        self._versions[identifier] = given
        return given

    def _follow_new_reading(self, submission: Submission, typed: str) -> None:
        """Files that a newer grader reads differently are the same upload, with the same time and replacement."""
        if not (before := self._at_start.get(submission.id)):
            return
        hand_in, entries = before.hand_in, submission.entries
        known = hand_in.replaces or before.typed
        if typed in (known, before.typed):
            return
        was_graded_as_is = hand_in.files and not hand_in.replaces
        if known == rough_fingerprint(entries) or (
            was_graded_as_is and hand_in.files == whole_fingerprint(entries, self._graded_under[submission.id])
        ):
            renamed = HandIn.model_validate_json(hand_in.model_dump_json().replace(known, typed))
            self._versions[submission.id] = Version(before.digest, renamed)
            self._unsaved.append(partial(self._gradebook.rename_upload, submission.id, known, typed))

    def _read(self, submission: Submission) -> tuple[Version, _Content]:
        files, before = whole_fingerprint(submission.entries, self._conditions), self._versions.get(submission.id)
        hand_in = submission.hand_in or HandIn.named(submission.id)
        hand_in = hand_in.model_copy(update={"files": files, "source": submission.source})
        seen = before and files and files == before.hand_in.files
        if before and seen and self._gradebook.is_graded(before.digest, self._conditions):
            typed = before.hand_in.model_dump(include={"student_id", "partner_id"})
            return Version(before.digest, hand_in.model_copy(update=typed)), None
        # Not above, since a rerun reads no notebook.
        from autograder.collect.choose import choose_work

        try:
            work = choose_work(submission.entries, self._handout)
        except Unreadable as problem:
            name, points = self._handout.assignment, self._handout.max_score
            result = Result(assignment=name, status="unreadable", max_score=points, problem=str(problem))
            return Version(rough_fingerprint(submission.entries), hand_in), result
        version = Version(work.digest, hand_in.with_ids_typed_in(work))
        self._follow_new_reading(submission, version.typed)
        return version, work

    def _record(self, identifier: str, result: Result | None, work: Work | None = None) -> None:
        digest, hand_in = version = self._versions[identifier]
        stored = self._at_start.get(identifier), self._graded_under.get(identifier)
        if self._at_start and stored != (version, self._conditions):
            self._gradebook.keep_copy()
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
