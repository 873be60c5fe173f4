"""Adding what a command was given to the ledger, all at once and before any of it is read or graded."""

from collections.abc import Sequence
from dataclasses import replace

from autograder.collect.fingerprints import whole_fingerprint
from autograder.collect.people import Roster
from autograder.collect.submissions import HandIn, Submission
from autograder.gradebook.store import Gradebook
from autograder.ledger.attempts import originals
from autograder.ledger.decisions import course_file_entries, is_same_entry
from autograder.ledger.facts import COURSE_FILE, Decision, Policy, Upload
from autograder.ledger.resolve import resolve


class Recording:
    """Whatever only repeats the ledger's last word on something adds no row."""

    def __init__(self, gradebook: Gradebook, policy: Policy, author: str) -> None:
        """Make it within the transaction in which it is used."""
        self._gradebook, self._policy, self._author = gradebook, policy, author
        self.ledger = gradebook.ledger()
        self.before = resolve(self.ledger, policy).submissions
        # By submission: the upload that the instructor sees, and so the one that a new decision is about.
        self._shown = {key: counted.original for key, counted in self.before.items()}
        self._last = {_place(each): each for each in originals(self.ledger.uploads, self.ledger.decisions)}

    def add(self, given: Sequence[tuple[Submission, str]], rosters: Sequence[Roster], salt: str) -> list[Upload]:
        """`given` has each submission with the fingerprint of its files. Returns their uploads."""
        if rosters and list(rosters) != self.ledger.last_rosters:
            self._before_a_change()
            self._gradebook.add_rosters(self.ledger.next_batch, rosters)
        uploads, shown_before = [], dict(self._shown)
        for submission, files in given:
            hand_in = submission.hand_in or HandIn.named(submission.id)
            upload = Upload(0, self.ledger.next_batch, submission.id, hand_in, submission.source, files, salt)
            shown = self._shown.get(submission.id)
            # A file given by itself, or under the id of an LMS's submission, takes the place of what is there.
            if shown and submission.source and (submission.is_alone or _is_from_an_lms(shown)):
                uploads.append(self._add_replacement(shown, upload))
            else:
                uploads.append(self._add_original(upload))
        self._note_what_is_gone([submission for submission, _files in given])
        self._add_course_file_entries(self._shown | shown_before)
        return uploads

    def _add_original(self, upload: Upload) -> Upload:
        if not (recorded := _repeated(upload, self._last.get(_place(upload)))):
            self._before_a_change()
            recorded = self._gradebook.add_upload(upload)
        self._shown[upload.submission] = recorded
        return recorded

    def _add_replacement(self, original: Upload, upload: Upload) -> Upload:
        counted = self.before.get(upload.submission)
        if counted and counted.original.number == original.number and (recorded := _repeated(upload, counted.work)):
            return recorded
        self._before_a_change()
        upload = self._gradebook.add_upload(upload)
        decision = Decision(
            "replace", upload.submission, original.number, str(upload.number), self._author, upload.batch
        )
        self._gradebook.add_decision(decision)
        return upload

    def _note_what_is_gone(self, given: list[Submission]) -> None:
        """A file that a folder no longer holds may have been renamed, or have had another's id typed in it."""
        ids, sources = {each.id for each in given}, {each.source for each in given if each.source and not each.is_alone}
        noted = {each.submission: each.value for each in self.ledger.decisions if each.kind == "gone"}
        for submission, upload in self._shown.items():
            source = None if submission in ids else upload.source
            if source != noted.get(submission) and (source is None or source in sources):
                self._before_a_change()
                decision = Decision("gone", submission, upload.number, source, self._author, self.ledger.next_batch)
                self._gradebook.add_decision(decision)

    def _add_course_file_entries(self, shown: dict[str, Upload]) -> None:
        """Each new one is tied to the upload that counted when it was typed, or else to the first that came."""
        entries = course_file_entries(self._policy)
        recorded = {(each.kind, each.submission): each for each in self.ledger.decisions if each.author == COURSE_FILE}
        for kind, submission in sorted(entries.keys() | recorded.keys()):
            value, before = entries.get((kind, submission)), recorded.get((kind, submission))
            if submission in shown and not (before and is_same_entry(before, value)):
                self._before_a_change()
                self._gradebook.add_decision(Decision(kind, submission, shown[submission].number, value, COURSE_FILE))

    def _before_a_change(self) -> None:
        if self.ledger.uploads:
            self._gradebook.keep_copy()


def fingerprinted(submissions: Sequence[Submission], salt: str) -> list[tuple[Submission, str]]:
    return [(submission, whole_fingerprint(submission.entries, salt)) for submission in submissions]


def _place(upload: Upload) -> object:
    return upload.submission, upload.hand_in.time, upload.hand_in.sequence


def _is_from_an_lms(upload: Upload) -> bool:
    return bool(upload.hand_in.system or upload.hand_in.time or upload.hand_in.unread_time)


def _repeated(upload: Upload, earlier: Upload | None) -> Upload | None:
    """The earlier one, if this is the same again. Unusually large files have no fingerprint to tell by."""
    is_same = earlier and upload.files and upload == replace(earlier, number=0, batch=upload.batch, reading=None)
    return earlier if is_same else None
