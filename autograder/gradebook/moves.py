"""Noting in the history how each submission's automatic score changed."""

import json
from collections import defaultdict
from dataclasses import dataclass

from autograder.collect.work import typed_digest
from autograder.gradebook.standing import Standing

# As the history has it: the work's digest, the conditions, and the score or else the status.
_State = tuple[str, str, float | str]


@dataclass(frozen=True)
class Move:
    """A submission whose automatic score or status is not what it was."""

    id: str
    before: float | str
    after: float | str
    same_work: bool


def log_moves(standing: Standing) -> list[Move]:
    """Since the last run of `grade` that finished."""
    gradebook, moves = standing.gradebook, []
    with gradebook.transaction():
        logged: dict[str, list[_State]] = defaultdict(list)
        for event in gradebook.events("result"):
            logged[event.submission].append(tuple(json.loads(event.after or "")))
        for key, counted in standing.resolution.submissions.items():
            if not (graded := standing.graded.get(counted.digest)):
                continue
            now: _State = counted.digest, graded.conditions, graded.status if graded.score is None else graded.score
            if not logged[key]:
                gradebook.log(key, "result", None, json.dumps(now))
            elif logged[key][-1] != now:
                gradebook.log(key, "result", json.dumps(logged[key][-1]), json.dumps(now))
                moves.append(_move(key, logged[key], now))
    return [move for move in moves if move.before != move.after]


def _move(submission: str, earlier: list[_State], now: _State) -> Move:
    of_this_work = [outcome for digest, _conditions, outcome in earlier if typed_digest(digest) == typed_digest(now[0])]
    same_work, before = typed_digest(earlier[-1][0]) == typed_digest(now[0]), earlier[-1][2]
    if same_work and before == "grader_error" != now[2]:
        # From before a faulty check left the work with no score.
        before = next((outcome for outcome in reversed(of_this_work) if not isinstance(outcome, str)), before)
    return Move(submission, before, now[2], same_work)
