"""Which work counts when files come again under a submission's id."""

from typing import NamedTuple

from autograder.collect.submissions import HandIn

_THE_LMS_SAYS = ("system", "owners", "time", "late", "feedback_name", "attempts")


class Version(NamedTuple):
    digest: str
    hand_in: HandIn


def succeed(old: Version, new: Version, named_alone: bool) -> Version:
    """A file that the instructor gave in another's place counts whenever that other comes again."""
    before, given = old.hand_in, new.hand_in
    replacements = dict(before.replacements)
    on_purpose = given.source and (named_alone or given.source == before.source)
    digest, changes = new.digest, {}
    if new.digest in replacements and not on_purpose:
        digest, changes = replacements[new.digest], {"replaces": new.digest, "source": before.source, "files": ""}
    elif given.source and (before.system or before.replaces or given.source != before.source):
        original = before.replaces or old.digest
        replacements.pop(original, None)
        if new.digest != original:
            replacements[original], changes = new.digest, {"replaces": original}
        if before.system:
            # It is as late as the LMS's was, and its feedback goes the same way.
            changes |= {name: getattr(before, name) for name in _THE_LMS_SAYS}
    elif new.digest == old.digest:
        changes = {"replaces": before.replaces}
    return Version(digest, given.model_copy(update={**changes, "replacements": replacements}))
