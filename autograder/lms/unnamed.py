"""Files whose names do not say whose they are: the handout's own, Google Classroom's copies and Otter's zips."""

import re
from collections import Counter
from contextlib import suppress

from autograder.authoring.handout import Handout
from autograder.collect.fields import typed_ids
from autograder.collect.people import fold
from autograder.collect.submissions import HandIn, Submission
from autograder.collect.work import Unreadable

# The time in this name is the student's own clock's, so it is not used.
_OTTER = r".+_\d{4}_\d\d_\d\dT\d\d_\d\d_\d\d_\d{6}"
# What Drive, browsers and file managers put around a name.
_BEFORE = r"(copy of|c[oó]pia de|copia di|copie de|kopie von) "
_AFTER = r" ?\(\d+\)|( |-)\d\d?|( - | |-)(copy|c[oó]pia|copie|kopie) ?\d*|\.ipynb"


def identify(submissions: list[Submission], handout: Handout) -> None:
    """Rename such submissions after the id typed in them, since Drive numbers its copies anew in each download."""
    pattern = rf"({_BEFORE})*({handout.assignment}|untitled\d*)({_AFTER}){{0,6}}".replace(" ", "[ _]")
    copy = re.compile(f"{pattern}|{_OTTER}", re.IGNORECASE)
    unnamed = [each for each in submissions if not each.hand_in and copy.fullmatch(each.id)]
    if not unnamed:
        return
    # Not above, since a rerun reads no notebook.
    from autograder.collect.choose import choose_work

    seen: Counter[str] = Counter()
    for submission in unnamed:
        with suppress(Unreadable):
            if typed := fold(typed_ids(choose_work(submission.entries, handout))[0]):
                seen[typed] += 1
                submission.id = f"typed-{typed}" + (f"-{seen[typed]}" if seen[typed] > 1 else "")
                submission.hand_in = HandIn()
