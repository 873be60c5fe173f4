"""Which work counts when files come again under a submission's id."""

from typing import NamedTuple

from autograder.collect.submissions import HandIn
from autograder.collect.work import typed_digest

_THE_LMS_SAYS = ("system", "owners", "time", "late", "feedback_name", "attempts")


class Version(NamedTuple):
    digest: str
    hand_in: HandIn

    @property
    def typed(self) -> str:
        return typed_digest(self.digest)


def succeed(old: Version, new: Version, named_alone: bool, was_in_doubt: bool) -> Version:
    """A file that the instructor gave in another's place counts whenever that other comes again."""
    before, given = old.hand_in, new.hand_in
    replacements = dict(before.replacements)
    on_purpose = given.source and (named_alone or given.source == before.source)
    digest, changes = new.digest, {}
    if new.typed in replacements and not on_purpose:
        digest, changes = replacements[new.typed], {"replaces": new.typed, "source": before.source, "files": ""}
    elif given.source and (before.system or before.replaces or given.source != before.source):
        original = before.replaces or old.typed
        replacements.pop(original, None)
        # The same notebook, given without its rival or with its data, takes the upload's place too.
        if new.typed != original or named_alone or was_in_doubt or before.replaces == old.typed:
            replacements[original], changes = new.digest, {"replaces": original}
        if before.system:
            # It is as late as the LMS's was, and its feedback goes the same way.
            changes |= {name: getattr(before, name) for name in _THE_LMS_SAYS}
    elif new.typed == old.typed:
        changes = {"replaces": before.replaces}
    return Version(digest, given.model_copy(update={**changes, "replacements": replacements}))
