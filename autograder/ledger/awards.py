"""Which submission counts for each student: their own if they have any, else one that names them as a partner."""

from collections import defaultdict

from autograder.collect.people import Person, alike, fold
from autograder.i18n import _
from autograder.ledger.facts import Policy, Reading
from autograder.ledger.histories import History
from autograder.ledger.ownership import Proof, Students
from autograder.ledger.remarks import Remarks
from autograder.ledger.rosters import Rosters


class Awards:
    def __init__(
        self, histories: dict[str, History], students: Students, rosters: Rosters, policy: Policy, remarks: Remarks
    ) -> None:
        self._histories, self._students, self._rosters = histories, students, rosters
        self._policy, self._remarks = policy, remarks
        # By student: the submission that counts, or why it is not known which does.
        self.counting: dict[str, str] = {}
        self.held: dict[str, str] = {}
        # By student: all the submissions that are their own.
        self._own: dict[str, list[History]] = defaultdict(list)
        # By submission: other work that names its owner as a partner.
        self.rivals: dict[str, str] = {}
        for history in histories.values():
            self._remark_on_owners(history)
            for person in history.owners.people:
                self._own[person.id].append(history)
        for student, own in self._own.items():
            self._choose_own(student, own)
        self._have_files = {person.id for history in histories.values() for person in history.uploaders}
        self.enrolled = rosters.enrolled(self._have_files | self._own.keys())
        self._hold_for_missing_files()
        self._share_with_partners()

    def _remark_on_owners(self, history: History) -> None:
        self._remarks.add_unknown(history.owners.unknown)
        if not history.owners.people and history.owners.proof != Proof.BY_HAND and not history.is_gone:
            message = _("{submission} matches no student (name: '{name}', id typed in it: '{typed}').")
            typed = self._students.typed_ids(history.counted.work.reading)[0]
            self._remarks.add("unmatched", message, submission=history.id, name=_given_name(history), typed=typed)

    def _choose_own(self, student: str, own: list[History]) -> None:
        """The best proved counts, and of those the latest, if the sources give times for all."""
        present = [history for history in own if not history.is_gone] or own
        strongest = min(history.owners.proof for history in present)
        best = [history for history in present if history.owners.proof == strongest]
        times = {each.id: self._policy.instant(time) for each in best if (time := each.counted.arrival.time)}
        if len(times) == len(best) and strongest == Proof.BY_SOURCE:
            best = [history for history in best if times[history.id] == max(times.values())]
        # Of one work that came two ways, the way that tells its time.
        self._award(student, sorted(best, key=lambda history: history.id not in times))
        if student in self.counting and len(present) > 1:
            message = _("{student} has several submissions ({all}); {submission} counts.")
            ids, label = ", ".join(history.id for history in own), self._label(student)
            self._remarks.add("attempts", message, student=label, all=ids, submission=self.counting[student])

    def _award(self, student: str, candidates: list[History]) -> None:
        """The first counts if all hold the same work."""
        if len({history.unsigned for history in candidates}) == 1:
            self.counting[student] = candidates[0].id
            return
        self.held[student] = _("More than one submission may be theirs.")
        message = _("{student} has no grade until you say which of these is theirs: {all}.")
        ids = ", ".join(sorted(history.id for history in candidates))
        self._remarks.add("conflicts", message, student=self._label(student), all=ids)

    def _hold_for_missing_files(self) -> None:
        """Whoever handed in work that we lack is neither absent nor graded on a partner's."""
        for student in self.enrolled - self._have_files - self._own.keys():
            for row in self._rosters.worksheet_rows(self._students.directory.people[student])[-1:]:
                if row.person.reopened:
                    self.held[student] = _(
                        "Their attempt was reopened, so the download lacks their work. Grade an earlier download, "
                        "use `pull`, or leave their grade as it is in the LMS."
                    )
                elif row.person.handed_in:
                    self.held[student] = _(
                        "The worksheet shows a hand-in, but no work that was graded is known to be theirs. "
                        "Grade a new download, or say under `owners` which is."
                    )

    def _share_with_partners(self) -> None:
        own = dict(self.counting)
        if not self._students.has_roster:
            self._learn_typed_ids(own)
        named: dict[str, list[History]] = defaultdict(list)
        for history in (self._histories[key] for key in sorted(set(own.values()))):
            if history.owners.proof == Proof.BY_HAND:
                continue
            self._remark_on_typed_ids(history)
            for partner in self.partners(history, history.counted.work.reading):
                if partner.id in own:
                    self._note_rival(history, self._histories[own[partner.id]], partner)
                elif partner.id not in self.held:
                    named[partner.id].append(history)
        unmatched = [each for each in self._histories.values() if not each.owners.people and _given_name(each)]
        unmatched = [each for each in unmatched if each.owners.proof != Proof.BY_HAND]
        for student, submissions in named.items():
            # Unmatched work under this student's name may be their own, which being named must not replace.
            name = self._students.directory.people[student].name
            self._award(student, submissions + [each for each in unmatched if name and alike(name, _given_name(each))])
        self._hold_doubtful_teams(own)

    def _learn_typed_ids(self, own: dict[str, str]) -> None:
        """Partners know each other by the ids they type, not by a file's name or the LMS's number."""
        directory = self._students.directory
        for student, submission in own.items():
            typed = self._students.typed_ids(self._histories[submission].counted.work.reading)[0]
            if typed and not directory.find(typed):
                person = directory.people[student]
                directory.add(person.model_copy(update={"keys": [*person.keys, typed]}))

    def partners(self, history: History, reading: Reading | None) -> list[Person]:
        """The owners' team-mates, and those whose ids are typed in this reading of their work."""
        owners = history.people
        found = [mate for owner in owners if not owner.team_in_doubt for mate in self._rosters.team_of(owner)]
        if not self._is_anothers(history, reading):
            student_id, partner_id = self._students.typed_ids(reading)
            found += filter(None, [self._students.directory.find(student_id), self._students.named(partner_id)])
        mine = {person.id for person in owners}
        return list({person.id: person for person in found if person.id not in mine}.values())

    def names_a_stranger(self, history: History) -> bool:
        partner_id = self._students.typed_ids(history.counted.work.reading)[1]
        return bool(partner_id) and not self._students.named(partner_id)

    def _is_anothers(self, history: History, reading: Reading | None) -> Person | None:
        """The student whose id is typed in it, if it names none of its owners."""
        student, partner = map(self._students.directory.find, self._students.typed_ids(reading))
        typed = {person.id for person in (student, partner) if person}
        return student if typed.isdisjoint(person.id for person in history.people) else None

    def _remark_on_typed_ids(self, history: History) -> None:
        reading = history.counted.work.reading
        if self.names_a_stranger(history):
            partner_id = self._students.typed_ids(reading)[1]
            message = _(
                "{submission} names the partner '{id}', which is no id in the roster. "
                "If the LMS hides the ids that students type, add a list that has them with --roster."
            )
            self._remarks.add("conflicts", message, submission=history.id, id=partner_id)
        if other := self._is_anothers(history, reading):
            message = _("{submission} has the id of {student} in it, and counts only for whoever handed it in.")
            self._remarks.add("conflicts", message, submission=history.id, student=other.label)

    def _note_rival(self, naming: History, own: History, partner: Person) -> None:
        if naming.unsigned != own.unsigned:
            message = _("{submission} is said to be {student}'s too, who handed in other work and keeps it.")
            self._remarks.add("conflicts", message, submission=naming.id, student=partner.label)
            if own.owners.proof != Proof.BY_HAND:
                self.rivals.setdefault(own.id, naming.id)

    def _hold_doubtful_teams(self, own: dict[str, str]) -> None:
        """For those without work, whose team has some only if its name is taken at its word."""
        people = self._students.directory.people
        with_work = {fold(people[student].team) for student in own} - {""}
        for person in (people[student] for student in sorted(self.enrolled - self.counting.keys())):
            if fold(person.team) not in with_work:
                continue
            if person.team_in_doubt:
                why = _(
                    "Their team, '{team}', may be a way of saying that they have none. "
                    "Correct the roster, or say under `owners` which work is theirs."
                )
            elif len(self._rosters.team_of(person)) == 1:
                why = _(
                    "Their team, '{team}', has its work only on another list. Say under `owners` if that is theirs."
                )
            else:
                continue
            self.held.setdefault(person.id, why.format(team=person.team))

    def _label(self, student: str) -> str:
        return self._students.directory.people[student].label


def _given_name(history: History) -> str:
    owners = history.counted.original.hand_in.owners
    return owners[0].name if owners else ""
