"""Work also counts for a team-mate or a partner named in it, unless they handed in their own."""

from collections import defaultdict

from autograder.collect.people import Person, alike, fold
from autograder.gradebook.owners import Ownership
from autograder.i18n import _


def share_with_partners(work: Ownership) -> None:
    own, named = dict(work.counting), defaultdict(list)
    if not work.has_roster:
        # Partners know each other by the ids they type, not by a file's name or the LMS's number.
        for student, identifier in own.items():
            if (typed := work.hand_ins[identifier].student_id) and not work.directory.find(typed):
                work.directory.add(work.directory.people[student].model_copy(update={"keys": [typed]}))
    for identifier in sorted(set(own.values()) - work.by_hand.keys()):
        for partner in _partners(work, identifier):
            if partner.id not in own and partner.id not in work.disputed:
                named[partner.id].append(identifier)
            elif partner.id in own:
                work.naming[own[partner.id]].append(identifier)
                if work.digests[own[partner.id]] != work.digests[identifier]:
                    message = _("{submission} is said to be {student}'s too, who handed in other work and keeps it.")
                    work.remark("conflicts", message, submission=identifier, student=partner.label)
    unmatched = {
        identifier: hand_in.owners[0].name
        for identifier, hand_in in work.hand_ins.items()
        if hand_in.owners and not work.owners[identifier] and identifier not in work.by_hand
    }
    for student, submissions in named.items():
        # Unmatched work under this student's name may be their own, which being named must not replace.
        name = work.directory.people[student].name
        work.award(student, submissions + [key for key, given in unmatched.items() if name and alike(name, given)])


def _partners(work: Ownership, identifier: str) -> list[Person]:
    hand_in, owners = work.hand_ins[identifier], work.owners[identifier]
    mine = {person.id for person in owners}
    partners = {mate.id: mate for owner in owners for mate in work.groups.get(fold(owner.team), ())}
    first, second = work.directory.find(hand_in.student_id), work.person(hand_in.partner_id)
    if hand_in.partner_id and not second:
        message = _("{submission} names the partner '{id}', which is no id in the roster.")
        work.remark("conflicts", message, submission=identifier, id=hand_in.partner_id)
    if first and first.id not in mine and not (second and second.id in mine):
        message = _("{submission} has the id of {student} in it, and counts only for whoever handed it in.")
        work.remark("conflicts", message, submission=identifier, student=first.label)
    else:
        partners |= {person.id: person for person in (first, second) if person}
    return [person for person in partners.values() if person.id not in mine]
