"""What to send to an LMS, and sending it. The gradebook's history tells our grades there from a teacher's."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field

from pydantic import BaseModel

from autograder.course import Assignment
from autograder.gradebook.finals import Final, Finals
from autograder.gradebook.standing import Standing
from autograder.gradebook.store import Gradebook
from autograder.lms.api.model import Feedback, Participant, Remote
from autograder.lms.api.pull import Pull
from autograder.lms.api.site import Refused
from autograder.lms.outgoing import comment, out_of, report, unlisted


class _Sent(BaseModel):
    grade: float
    text: str
    report_digest: str
    # A record is made before sending too, in case the answer never comes.
    confirmed: bool = False


@dataclass(frozen=True)
class Change:
    # Left out of comparisons, since the addresses of their files are signed anew each time.
    student: Participant = field(compare=False)
    final: Final = field(compare=False)
    record: _Sent
    with_feedback: bool
    summary: str


class Push:
    """`changes` is what would be sent, and `held` who is left alone and why."""

    def __init__(
        self, remote: Remote, assignment: Assignment, gradebook: Gradebook, automatic_only: bool, overwrite: bool
    ) -> None:
        self._remote, self._overwrite, now = remote, overwrite, Pull(remote)
        self._finals = Finals(Standing(assignment, gradebook, [now.roster]), automatic_only)
        self._history, self._outdated = _history(gradebook), self._changed_since_pull(now)
        self._deducts, self.remarks = remote.deducts_for_lateness(), self._finals.remarks
        self.held: dict[str, list[str]] = defaultdict(list)
        self.changes: list[Change] = []
        self.unchanged = 0
        groups: dict[object, list[Participant]] = defaultdict(list)
        for student in now.students:
            together = student.graded_with and not student.excused
            groups[("group", student.graded_with) if together else student.user].append(student)
        for members in groups.values():
            self._plan(members)
        if labels := unlisted(self._finals, now.roster.people):
            self.held["Graded, but not among this assignment's students in the LMS."] = labels

    def _changed_since_pull(self, now: Pull) -> set[str]:
        """The submissions that were handed in, replaced or withdrawn, and the keys of their owners."""
        graded = {key: counted.original.hand_in for key, counted in self._finals.resolution.submissions.items()}
        seen = {
            (upload.submission, time)
            for upload in self._finals.standing.ledger.uploads
            for time in (upload.hand_in.time, *upload.hand_in.attempts)
        }
        found = set()
        for identifier, members in now.teams.items():
            known = graded.get(identifier)
            # Work with no time did not come from a pull.
            if not known or (known.time and (identifier, max(members[0].attempts)) not in seen):
                found |= {member.person.keys[0] for member in members}
        present = {student.person.keys[0] for student in now.students if student.attempts}
        pulled = {key: each.owners for key, each in graded.items() if each.system == self._remote.system and each.time}
        return found | {key for key, owners in pulled.items() if present.isdisjoint(each.keys[0] for each in owners)}

    def _plan(self, graded_together: list[Participant]) -> None:
        verdicts = [self._decide(student) for student in graded_together]
        grades = {None if isinstance(verdict, str) else verdict.record.grade for verdict in verdicts}
        for student, verdict in zip(graded_together, verdicts, strict=True):
            if isinstance(verdict, str):
                self.held[verdict].append(student.person.label)
            elif len(grades) > 1:
                reason = "The grade would reach their whole group. Set the LMS to grade each student individually."
                self.held[reason].append(student.person.label)
            elif verdict.with_feedback or not _same(student.grade, verdict.record.grade):
                self.changes.append(verdict)
            else:
                self.unchanged += 1

    def _decide(self, student: Participant) -> Change | str:
        """What the student should have in the LMS, or why they are left alone."""
        final, history = self._finals.of(student.person), self._history[self._place(student)]
        if student.excused:
            return "Excused in the LMS."
        if not final or self._outdated & {student.person.keys[0], final.result.submission}:
            return "The work was handed in, replaced or withdrawn since it was pulled. Run `pull` again."
        if (grade := out_of(final.result, self._remote.maximum)) is None:
            return str(final.obstacle)
        if final.result.penalty and self._deducts:
            return "Both course.yml and the LMS deduct for lateness. Switch one of them off."
        ours = any(_same(student.grade, each) for each in [grade, *(sent.grade for sent in history)])
        if student.grade is not None and not ours and not self._overwrite:
            return "The LMS has another grade, which `push` did not put there. --overwrite replaces it."
        digest = hashlib.sha256(report(self._finals, final).encode()).hexdigest()
        record = _Sent(grade=grade, text=comment(self._finals.detailed(final)), report_digest=digest)
        last = history[-1] if history else record
        same = (last.text, last.report_digest) == (record.text, digest)
        with_feedback = not (same and (last.confirmed or self._remote.shows(student, record.text)))
        before = "none" if student.grade is None else f"{student.grade:g}"
        summary = f"{student.person.label}: {before} -> {grade:g}" + ", feedback" * with_feedback
        return Change(student, final, record, with_feedback, summary)

    def send(self, change: Change) -> None:
        place, record, log = self._place(change.student), change.record, self._finals.gradebook.log
        earlier = [sent.text for sent in self._history[place]]
        feedback = Feedback(record.text, report(self._finals, change.final), earlier)
        log(place, "push", str(change.student.grade), record.model_dump_json())
        found = self._remote.send(change.student.user, record.grade, feedback if change.with_feedback else None)
        # Moodle reports success for a grade that is locked or overridden in its gradebook.
        if not _same(found, record.grade):
            raise Refused(f"The LMS shows {found} after {record.grade:g} was sent. Is the grade locked or overridden?")
        log(place, "push", None, record.model_copy(update={"confirmed": True}).model_dump_json())

    def _place(self, student: Participant) -> str:
        return f"{self._remote.page}#{student.user}"


def _history(gradebook: Gradebook) -> dict[str, list[_Sent]]:
    """For each place, the last that is known to have arrived, and all that may have arrived since."""
    found: dict[str, list[_Sent]] = defaultdict(list)
    for event in gradebook.events("push"):
        place, sent = event.submission, _Sent.model_validate_json(event.after or "")
        found[place] = [sent] if sent.confirmed else [*found[place], sent]
    return found


def _same(found: float | None, grade: float) -> bool:
    """An LMS may keep only two decimals."""
    return found is not None and abs(found - grade) < 0.006
