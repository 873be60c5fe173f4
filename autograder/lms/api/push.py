"""What to send to an LMS, and sending it. The gradebook's history tells our grades there from a teacher's."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field

from pydantic import BaseModel

from autograder.course import Assignment
from autograder.gradebook.finals import Final, Finals
from autograder.gradebook.standing import Standing
from autograder.gradebook.store import Gradebook
from autograder.i18n import _
from autograder.lms.api.model import Feedback, Participant, Remote, same_grade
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


@dataclass(frozen=True)
class Consent:
    """What the instructor has agreed to."""

    # They will read the changes and be asked.
    is_asked: bool
    overwrite: bool
    use_attempts: bool


class Push:
    """`changes` is what would be sent, and `held` who is left alone and why."""

    def __init__(
        self, remote: Remote, assignment: Assignment, gradebook: Gradebook, automatic_only: bool, consent: Consent
    ) -> None:
        self._remote, self._consent, now = remote, consent, Pull(remote)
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
        gone = {key: owners for key, owners in pulled.items() if key not in now.teams}
        return found | {key for key, owners in gone.items() if present.isdisjoint(each.keys[0] for each in owners)}

    def _plan(self, graded_together: list[Participant]) -> None:
        verdicts = [self._decide(student) for student in graded_together]
        grades = {None if isinstance(verdict, str) else verdict.record.grade for verdict in verdicts}
        for student, verdict in zip(graded_together, verdicts, strict=True):
            if isinstance(verdict, str):
                self.held[verdict].append(student.person.label)
            elif len(grades) > 1:
                reason = "The grade would reach their whole group. Set the LMS to grade each student individually."
                self.held[reason].append(student.person.label)
            elif verdict.with_feedback or not same_grade(student.grade, verdict.record.grade):
                self.changes.append(verdict)
            else:
                self.unchanged += 1

    def _decide(self, student: Participant) -> Change | str:
        """What the student should have in the LMS, or why they are left alone."""
        final, history = self._finals.of(student.person), self._history[self._place(student)]
        if student.excused:
            return "Excused in the LMS."
        if student.unread:
            return student.unread
        if not final or self._outdated & {student.person.keys[0], final.result.submission}:
            return "The work was handed in, replaced or withdrawn since it was pulled. Run `pull` again."
        if (grade := out_of(final.result, self._remote.maximum)) is None:
            return str(final.obstacle)
        if student.obstacle:
            return student.obstacle
        if final.result.penalty and self._deducts:
            return "Both course.yml and the LMS deduct for lateness. Switch one of them off."
        ours = any(same_grade(student.grade, each) for each in [grade, *(sent.grade for sent in history)])
        if student.grade is not None and not ours and not self._consent.overwrite:
            return "The LMS has another grade, which `push` did not put there. --overwrite replaces it."
        digest = hashlib.sha256(report(self._finals, final).encode()).hexdigest()
        record = _Sent(grade=grade, text=comment(self._finals.detailed(final)), report_digest=digest)
        last = history[-1] if history else record
        same = (last.text, last.report_digest) == (record.text, digest)
        delivered = same and (last.confirmed or self._remote.shows(student, record.text))
        with_feedback = not delivered or student.grade_is_for_older_work
        is_news = with_feedback or not same_grade(student.grade, grade)
        if is_news and (reason := self._attempt_at_stake(student, grade)):
            return reason
        return Change(student, final, record, with_feedback, _summary(student, grade, with_feedback))

    def _attempt_at_stake(self, student: Participant, grade: float) -> str | None:
        following = student.next_attempt
        if not following or not following.follows(grade) or not following.limited or self._consent.use_attempts:
            return None
        if following.wastes_one:
            return _(
                "Saving the grade would use up an attempt that holds no finished work. Set the assignment to grant "
                "attempts manually, or give --use-attempts."
            )
        if self._consent.is_asked:
            return None
        return _("Saving the grade would open their next attempt. Leave out --yes, or give --use-attempts.")

    def send(self, change: Change) -> None:
        place, record, log = self._place(change.student), change.record, self._finals.gradebook.log
        earlier = [sent.text for sent in self._history[place]]
        feedback = Feedback(record.text, report(self._finals, change.final), earlier)
        log(place, "push", str(change.student.grade), record.model_dump_json())
        found = self._remote.send(change.student.user, record.grade, feedback if change.with_feedback else None)
        # Moodle reports success for a grade that is locked or overridden in its gradebook.
        if not same_grade(found, record.grade):
            message = _(
                "The LMS shows {found} after {grade:g} was sent, though it may have taken the feedback. "
                "See whether the grade is locked or overridden in its gradebook."
            )
            raise Refused(message.format(found=_shown(found), grade=record.grade))
        log(place, "push", None, record.model_copy(update={"confirmed": True}).model_dump_json())

    def _place(self, student: Participant) -> str:
        return f"{self._remote.page}#{student.user}"


def _summary(student: Participant, grade: float, with_feedback: bool) -> str:
    parts = [f"{student.person.label}: {_shown(student.grade)} -> {grade:g}"]
    if student.grade is not None and student.grade > grade and not same_grade(student.grade, grade):
        parts.append(_("lowers the grade"))
    if with_feedback:
        parts.append(_("feedback"))
    if (following := student.next_attempt) and following.follows(grade):
        wastes_one = following.wastes_one and following.limited
        parts.append(_("uses up an attempt") if wastes_one else _("opens the next attempt"))
    if student.awaits_posting:
        parts.append(_("hidden until you post it in the LMS's gradebook"))
    return ", ".join(parts)


def _shown(grade: float | None) -> str:
    return _("none") if grade is None else f"{grade:g}"


def _history(gradebook: Gradebook) -> dict[str, list[_Sent]]:
    """For each place, the last that is known to have arrived, and all that may have arrived since."""
    found: dict[str, list[_Sent]] = defaultdict(list)
    for event in gradebook.events("push"):
        place, sent = event.submission, _Sent.model_validate_json(event.after or "")
        found[place] = [sent] if sent.confirmed else [*found[place], sent]
    return found
