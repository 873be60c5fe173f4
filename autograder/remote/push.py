"""What to send to an LMS, and sending it. The gradebook's history tells our grades there from a teacher's."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass

from pydantic import BaseModel

from autograder.gradebook.finals import Final, Finals
from autograder.gradebook.store import Gradebook
from autograder.lms.upload import comment, out_of
from autograder.remote.model import Feedback, Remote, Student
from autograder.remote.pull import teams
from autograder.remote.site import Refused
from autograder.reports.pages import student_page


class _Sent(BaseModel):
    grade: float
    text: str
    report_digest: str
    # A record is made before sending too, in case the answer never comes.
    confirmed: bool = False


@dataclass(frozen=True)
class Change:
    student: Student
    submission: str
    record: _Sent
    with_feedback: bool

    def __str__(self) -> str:
        before = "none" if self.student.grade is None else f"{self.student.grade:g}"
        return f"{self.student.person.label}: {before} -> {self.record.grade:g}" + ", feedback" * self.with_feedback


class Push:
    """`changes` is what would be sent, and `held` who is left alone and why."""

    def __init__(self, page: str, remote: Remote, students: list[Student], finals: Finals, overwrite: bool) -> None:
        self._page, self._remote, self._finals, self._overwrite = page, remote, finals, overwrite
        self._history = _history(finals.gradebook)
        self._deducts, self._outdated = remote.deducts_for_lateness(), _outdated(remote, students, finals)
        self.held: dict[str, list[str]] = defaultdict(list)
        self.changes: list[Change] = []
        self.unchanged = 0
        groups: dict[object, list[tuple[Student, Change | str]]] = defaultdict(list)
        for student in students:
            together = ("group", student.graded_with) if student.graded_with and not student.excused else student.user
            groups[together].append((student, self._decide(student, finals.of(student.person))))
        for members in groups.values():
            grades = {None if isinstance(verdict, str) else verdict.record.grade for _student, verdict in members}
            for student, verdict in members:
                if isinstance(verdict, str):
                    self.held[verdict].append(student.person.label)
                elif len(grades) > 1:
                    reason = "The grade would reach their whole group. Set the LMS to grade each student individually."
                    self.held[reason].append(student.person.label)
                elif verdict.with_feedback or not _same(student.grade, verdict.record.grade):
                    self.changes.append(verdict)
                else:
                    self.unchanged += 1
        listed = {final.person.id for student in students if (final := finals.of(student.person))}
        for final in finals.students.values():
            if final.person.id not in listed and not final.obstacle:
                self.held["Graded, but not among this assignment's students in the LMS."].append(final.person.label)

    def _decide(self, student: Student, final: Final | None) -> Change | str:
        if student.excused:
            return "Excused in the LMS."
        if not final or self._outdated & {student.person.keys[0], final.result.submission}:
            return "The work was handed in, replaced or withdrawn since it was pulled. Run `pull` again."
        result, history = final.result, self._history[f"{self._page}#{student.user}"]
        if (grade := result.grade) is None:
            return str(final.obstacle)
        if result.penalty and self._deducts:
            return "Both course.yml and the LMS deduct for lateness. Switch one of them off."
        grade = out_of(grade, result.max_grade, self._remote.maximum)
        ours = any(_same(student.grade, each) for each in [grade, *(sent.grade for sent in history)])
        if student.grade is not None and not ours and not self._overwrite:
            return "The LMS has another grade, which `push` did not put there. --overwrite replaces it."
        text, report = self._feedback(result.submission)
        record = _Sent(grade=grade, text=text, report_digest=hashlib.sha256(report.encode()).hexdigest())
        last = history[-1] if history else record
        same = (last.text, last.report_digest) == (text, record.report_digest)
        delivered = same and (last.confirmed or self._remote.shows(student, text))
        return Change(student, result.submission, record, not delivered)

    def _feedback(self, submission: str) -> tuple[str, str]:
        whole = self._finals.whole(submission)
        return comment(whole), student_page(whole, self._finals.assignment.course.settings.title)

    def send(self, change: Change) -> None:
        user, record, log = change.student.user, change.record, self._finals.gradebook.log
        place = f"{self._page}#{user}"
        earlier = [sent.text for sent in self._history[place]]
        feedback = Feedback(*self._feedback(change.submission), earlier) if change.with_feedback else None
        log(place, "push", str(change.student.grade), record.model_dump_json())
        self._remote.send(user, record.grade, feedback)
        # Moodle reports success for a grade that is locked or overridden in its gradebook.
        if not _same(found := self._remote.grade_of(user), record.grade):
            raise Refused(f"The LMS shows {found} after {record.grade:g} was sent. Is the grade locked or overridden?")
        log(place, "push", None, record.model_copy(update={"confirmed": True}).model_dump_json())


def _history(gradebook: Gradebook) -> dict[str, list[_Sent]]:
    """For each user, the last that is known to have arrived, and all that may have arrived since."""
    found: dict[str, list[_Sent]] = defaultdict(list)
    query = "SELECT submission, after FROM history WHERE assignment = ? AND what = 'push' ORDER BY rowid"
    for user, record in gradebook.db.execute(query, (gradebook.assignment,)):
        sent = _Sent.model_validate_json(record)
        found[user] = [sent] if sent.confirmed else [*found[user], sent]
    return found


def _outdated(remote: Remote, students: list[Student], finals: Finals) -> set[str]:
    """The submissions that were handed in, replaced or withdrawn since `pull`, and the keys of their owners."""
    graded, found = finals.matching.hand_ins, set()
    for identifier, members in teams(students).items():
        known = graded.get(identifier)
        # Work with no time is a file that the instructor put in its place.
        if not known or (known.time and max(members[0].attempts) not in (known.time, *known.attempts)):
            found |= {member.person.keys[0] for member in members}
    present = {student.person.keys[0] for student in students if student.attempts}
    pulled = {key: each.owners for key, each in graded.items() if each.system == remote.system and each.time}
    return found | {key for key, owners in pulled.items() if present.isdisjoint(each.keys[0] for each in owners)}


def _same(found: float | None, grade: float) -> bool:
    """An LMS may keep only two decimals."""
    return found is not None and abs(found - grade) < 0.006
