"""Making sense of an upload's files."""

from collections.abc import Sequence

from autograder.authoring.handout import Handout
from autograder.collect.choose import choose_work
from autograder.collect.entries import Entry
from autograder.collect.fields import typed_ids, unsigned_digest
from autograder.collect.fingerprints import rough_fingerprint, whole_fingerprint
from autograder.collect.work import Unreadable, Work, typed_digest
from autograder.ledger.facts import Reading, Upload
from autograder.result import Result


def read_upload(entries: list[Entry], handout: Handout, earlier: Sequence[Upload]) -> tuple[Reading, Work | Result]:
    """Its reading, with the work, or with the result that says why there is none. `earlier` are under the same id."""
    try:
        work = choose_work(entries, handout)
    except Unreadable as problem:
        digest, points = rough_fingerprint(entries), handout.max_score
        result = Result(assignment=handout.assignment, status="unreadable", max_score=points, problem=str(problem))
        return Reading(digest, _version(digest, entries, earlier), digest), result
    digest = work.digest
    return Reading(
        digest, _version(typed_digest(digest), entries, earlier), unsigned_digest(work), *typed_ids(work)
    ), work


def _version(typed: str, entries: list[Entry], earlier: Sequence[Upload]) -> str:
    """Files that a newer grader reads differently are still the same upload, with its time and its replacement."""
    readings = [upload.reading for upload in earlier if upload.reading]
    if not readings:
        return typed
    if same := next((each for each in readings if typed in (each.version, typed_digest(each.digest))), None):
        return same.version
    fingerprints = {whole_fingerprint(entries, salt) for salt in {upload.salt for upload in earlier}} - {""}
    when_unreadable = rough_fingerprint(entries)
    for upload in earlier:
        if upload.reading and (upload.files in fingerprints or upload.version == when_unreadable):
            return upload.version
    return typed
