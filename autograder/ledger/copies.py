"""Partners who both upload their notebook have handed in one piece of work."""

from collections import defaultdict
from dataclasses import replace

from autograder.ledger.attempts import Arrival, Attempt
from autograder.ledger.awards import Awards
from autograder.ledger.facts import Policy
from autograder.ledger.histories import History, unsigned


class Copies:
    def __init__(self, histories: dict[str, History], awards: Awards) -> None:
        self._awards = awards
        # By work and student: the attempts, earlier ones too, that hold this work and are theirs or name them.
        self._naming: dict[tuple[str, str], list[tuple[History, Attempt]]] = defaultdict(list)
        self._holders: dict[str, list[History]] = defaultdict(list)
        self._gone: dict[str, list[History]] = defaultdict(list)
        for history in histories.values():
            self._holders[history.unsigned].append(history)
            if history.is_gone:
                self._gone[history.unsigned].append(history)
        for history in (each for each in histories.values() if each.people):
            for attempt in history.attempts.numbered:
                if unsigned(attempt) in self._holders and not attempt.doubt:
                    for person in [*history.people, *awards.partners(history, attempt.work.reading)]:
                        self._naming[unsigned(attempt), person.id].append((history, attempt))

    def _of(self, history: History) -> list[tuple[History, Attempt]]:
        naming = (self._naming.get((history.unsigned, owner.id), ()) for owner in history.owners.people)
        return [(other, attempt) for copies in naming for other, attempt in copies if other is not history]

    def earlier_names(self, history: History) -> list[History]:
        """The files with this work that left their folder, as they do when they are renamed."""
        return [] if history.is_gone else self._gone.get(history.unsigned, [])

    def has_new_name(self, history: History) -> bool:
        return history.is_gone and len(self._holders[history.unsigned]) > len(self._gone[history.unsigned])

    def first_arrival(self, history: History, policy: Policy) -> Arrival:
        """The work came in when the first copy did."""
        own = history.counted.arrival
        if own.late is False:
            return own
        others = [attempt.arrival for _other, attempt in self._of(history) if not attempt.arrival.doubt]
        others += [Arrival(history.copy_time)] if history.copy_time else []
        if own.late and any(other.late is False for other in others):
            return Arrival(late=False)
        times = [other.time for other in others if other.time]
        if not times or (own.time and policy.instant(own.time) <= min(map(policy.instant, times))):
            return own
        first = min(times, key=policy.instant)
        is_in_time = policy.settings.due and policy.instant(first) <= policy.instant(policy.settings.due)
        # A copy of unknown time may have been earlier still.
        return Arrival(first) if own.time or own.late or is_in_time else replace(own, time=first)

    def shared(self, history: History) -> list[tuple[History, Attempt]]:
        """The copies whose owners this work names in turn, so that nobody gets another's marks by naming them."""
        named = [*history.people, *self._awards.partners(history, history.counted.work.reading)]
        ids = {person.id for person in named}
        return [copy for copy in self._of(history) if any(person.id in ids for person in copy[0].people)]
