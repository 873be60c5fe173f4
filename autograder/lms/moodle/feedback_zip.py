"""Where a report goes in the zip for Moodle's "Upload multiple feedback files"."""

import re

from autograder.collect.people import fold
from autograder.gradebook.finals import Final


def report_path(name: str, number: str) -> str:
    """Moodle reads only the number, which must follow the first `_`."""
    name = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
    return f"{name}_{number}_assignsubmission_file/report.html"


def path_for(final: Final, by_groups: bool) -> str | None:
    """None where Moodle has no number that leads to this student."""
    person, numbers = final.person, final.person.keys_in("moodle")
    # In group work Moodle takes any number for a group's, so a participant's would lead to other people.
    if numbers and not by_groups:
        return report_path(person.name, numbers[0].removeprefix("moodle-"))
    hand_in = final.hand_in
    if not hand_in or hand_in.system != "moodle" or not hand_in.feedback_name:
        return None
    if by_groups and fold(person.group) != fold(hand_in.owners[0].name):
        return None
    return hand_in.feedback_name
