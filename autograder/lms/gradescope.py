"""Gradescope: the export of all submissions."""

from datetime import UTC

import yaml

from autograder.collect.people import Person
from autograder.collect.sources import Tops
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable
from autograder.errors import UserError
from autograder.times import read_timestamp

_METADATA = "submission_metadata.yml"


def layout(tops: Tops) -> dict[str, Submission | None]:
    if _METADATA not in tops:
        return {}
    found: dict[str, Submission | None] = {_METADATA: None}
    try:
        for top, facts in yaml.load(tops[_METADATA][0].read(), yaml.CBaseLoader).items():
            owners = sorted(filter(None, map(_person, facts[":submitters"])), key=lambda person: person.id)
            hand_in = _hand_in(owners, facts[":created_at"])
            # Gradescope's own number changes with each attempt.
            found[top] = Submission(owners[0].id if owners else top, tops.get(top, []), hand_in)
    except (yaml.YAMLError, Unreadable, ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(f"{_METADATA} is not as Gradescope writes it ({error}). Export it again.") from error
    return found


def _hand_in(owners: list[Person], created_at: str) -> HandIn:
    try:
        time = read_timestamp(created_at)
    except ValueError:
        return HandIn(system="gradescope", owners=owners, unread_time=created_at or ":created_at")
    return HandIn(system="gradescope", owners=owners, time=time.replace(tzinfo=time.tzinfo or UTC))


def _person(submitter: dict[str, str]) -> Person | None:
    keys = [key for field in (":sid", ":email") if (key := submitter.get(field))]
    return Person(id=keys[0], name=submitter.get(":name", ""), keys=keys) if keys else None
