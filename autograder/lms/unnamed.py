"""Files whose names do not say whose they are: the handout's own, Google Classroom's copies and Otter's zips."""

import re
from collections import defaultdict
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

    by_typed_id: dict[str, list[tuple[Submission, str]]] = defaultdict(list)
    for submission in unnamed:
        with suppress(Unreadable):
            work = choose_work(submission.entries, handout)
            if typed := fold(typed_ids(work)[0]):
                by_typed_id[typed].append((submission, work.digest))
    for typed, sharing in by_typed_id.items():
        for submission, digest in sharing:
            # By content and not by a count, so that an entry under `owners` cannot pass to the other file.
            submission.id = f"typed-{typed}" + (f"-{digest[:6]}" if len(sharing) > 1 else "")
            submission.hand_in = HandIn()
