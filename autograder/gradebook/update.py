"""Bringing the gradebook up to date with a set of submissions, grading only what changed."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain

from autograder.authoring.handout import load_handout
from autograder.collect.people import Roster
from autograder.collect.submissions import Submission
from autograder.collect.work import Work
from autograder.course import Assignment
from autograder.gradebook.recording import Recording, fingerprinted
from autograder.gradebook.store import Gradebook
from autograder.grading.job import Job, conditions_digest
from autograder.grading.pool import Pool
from autograder.ledger.facts import Policy, Upload
from autograder.ledger.resolve import resolve

_SECONDS_BETWEEN_SAVES = 0.2


class Update:
    """Making one records the submissions and the rosters in the ledger. `run` reads and grades them."""

    def __init__(
        self,
        assignment: Assignment,
        gradebook: Gradebook,
        submissions: Sequence[Submission],
        rosters: Sequence[Roster] = (),
        author: str = "",
    ) -> None:
        self._gradebook, self._policy, self._handout = gradebook, Policy.of(assignment), load_handout(assignment)
        self._seed = gradebook.seed()
        self._conditions = conditions_digest(assignment, self._seed)
        given = fingerprinted(submissions, self._conditions)
        with gradebook.transaction():
            recording = Recording(gradebook, self._policy, author)
            self.uploads = recording.add(given, rosters, self._conditions)
        self._submissions, self._graded = submissions, gradebook.graded()
        self._earlier: dict[str, list[Upload]] = defaultdict(list)
        for upload in recording.ledger.uploads:
            self._earlier[upload.submission].append(upload)
        # Earlier submissions are graded again if need be, so that a whole class is always graded by the same checks.
        outdated = {key for key, counted in recording.before.items() if self._is_outdated(counted.digest)}
        self._unfinished = outdated | {submission.id for submission in submissions}
        self.total, self.newly_graded = len(self._unfinished), 0
        # The digests that this run has dealt with, since several uploads can hold one work.
        self._taken: set[str] = set()
        self._unsaved: list[Callable[[], None]] = []
        self._saved_at = 0.0

    def run(
        self, open_pool: Callable[[], AbstractContextManager[Pool]], advance: Callable[[], object] = object
    ) -> None:
        def finish(submission: str) -> None:
            if submission in self._unfinished:
                self._unfinished.remove(submission)
                advance()

        jobs = self._jobs(finish)
        try:
            # With nothing to grade, no library is even imported.
            if first := next(jobs, None):
                with open_pool() as pool:
                    for (submission, digest), result in pool.grade(chain([first], jobs)):
                        self.newly_graded += 1
                        self._write(partial(self._gradebook.set_result, digest, self._conditions, result))
                        finish(submission)
        finally:
            self._save()

    def _jobs(self, finish: Callable[[str], None]) -> Iterator[tuple[tuple[str, str], Job]]:
        for submission, digest, work in chain(self._newest_given(), self._counted()):
            if digest not in self._taken and self._is_outdated(digest):
                self._taken.add(digest)
                if self._gradebook.has_result(digest, self._conditions):
                    self._write(partial(self._gradebook.set_result, digest, self._conditions))
                elif work := work or self._gradebook.work(digest):
                    yield (submission, digest), Job(work, self._seed)
                    continue
            finish(submission)

    def _newest_given(self) -> Iterator[tuple[str, str, Work | None]]:
        """Each as soon as it is read, since it nearly always counts, and the workers need not wait for the rest."""
        newest = {upload.submission: upload for upload in self.uploads}
        for upload, submission in zip(self.uploads, self._submissions, strict=True):
            digest, work = (upload.reading.digest, None) if upload.reading else self._read(upload, submission)
            if upload is newest[submission.id]:
                yield submission.id, digest, work

    def _counted(self) -> Iterator[tuple[str, str, None]]:
        self._save()
        for key, counted in resolve(self._gradebook.ledger(), self._policy).submissions.items():
            if counted.digest not in self._taken:
                yield key, counted.digest, None

    def _read(self, upload: Upload, submission: Submission) -> tuple[str, Work | None]:
        # Not above, since a rerun reads no notebook.
        from autograder.gradebook.reading import read_upload

        reading, content = read_upload(submission.entries, self._handout, self._earlier[submission.id])

        def store() -> None:
            self._gradebook.add_reading(upload, reading)
            if isinstance(content, Work):
                self._gradebook.add_work(reading.digest, content)
            else:
                self._gradebook.set_result(reading.digest, self._conditions, content)

        self._write(store)
        return reading.digest, content if isinstance(content, Work) else None

    def _is_outdated(self, digest: str) -> bool:
        if not (graded := self._graded.get(digest)):
            return True
        return graded.has_work and (graded.conditions, graded.status) != (self._conditions, "graded")

    def _write(self, change: Callable[[], None]) -> None:
        if self._graded:
            self._gradebook.keep_copy()
        self._unsaved.append(change)
        # Waiting for the disk after each one would set the pace of a machine with many cores.
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._save()

    def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        with self._gradebook.transaction():
            for change in unsaved:
                change()
        self._saved_at = time.monotonic()
