"""Google Classroom's folder and Otter's zips, whose names do not say whose they are."""

import re
from collections import Counter
from contextlib import suppress

from autograder.authoring.handout import Handout
from autograder.collect.choose import choose_work
from autograder.collect.people import fold
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable

# The time in this name is the student's own clock's, so it is not used.
_OTTER = r".+_\d{4}_\d\d_\d\dT\d\d_\d\d_\d\d_\d{6}"


def identify(submissions: list[Submission], handout: Handout) -> None:
    """Rename such submissions after the id typed in them, since Drive numbers its copies anew in each download."""
    copy = re.compile(rf"(copy of |copia de )*{handout.assignment}( ?\(\d+\))*|{_OTTER}", re.IGNORECASE)
    unnamed = [each for each in submissions if not (each.hand_in or each.displaced) and copy.fullmatch(each.id)]
    if [each.id for each in unnamed] == [handout.assignment]:
        return
    seen: Counter[str] = Counter()
    for submission in unnamed:
        with suppress(Unreadable):
            if typed := fold(HandIn().with_ids_typed_in(choose_work(submission.entries, handout)).student_id):
                seen[typed] += 1
                submission.id = f"typed-{typed}" + (f"-{seen[typed]}" if seen[typed] > 1 else "")
                submission.hand_in = HandIn()
