"""What becomes of a submission's hand-in when files come again under its id."""

from autograder.collect.submissions import HandIn
from autograder.gradebook.matching import Credit
from autograder.gradebook.store import Gradebook

_THE_LMS_SAYS = ("system", "owners", "time", "late", "feedback_name", "attempts", "newer_than")


class Predecessor:
    """What the gradebook holds for one submission."""

    def __init__(self, gradebook: Gradebook, identifier: str, digest: str, hand_in: HandIn) -> None:
        self._gradebook, self._identifier = gradebook, identifier
        self.digest, self.hand_in = digest, hand_in

    def replaced(self, digest: str, hand_in: HandIn) -> bool:
        """Whether this is the work in whose place the instructor gave the present one."""
        mine = self.hand_in
        if not mine.source or hand_in.source == mine.source or digest == self.digest:
            return False
        # A file first given beside the LMS's download replaced work that was never read.
        return digest == mine.replaces if mine.replaces else bool(mine.system) and not hand_in.source

    def passed_on_to(self, digest: str, hand_in: HandIn) -> HandIn:
        mine, changed = self.hand_in, digest != self.digest
        if not hand_in.source:
            # Its time may come from a worksheet, which then has to be a newer one.
            credit = Credit.model_validate_json(self._gradebook.credit(self._identifier) or "{}")
            return hand_in.model_copy(update={"newer_than": credit.handed_in if changed else mine.newer_than})
        replaces = mine.replaces or (self.digest if changed and hand_in.source != mine.source else "")
        # A file given in the place of an LMS's is as late as that was, and its feedback goes the same way.
        inherited = {name: getattr(mine, name) for name in _THE_LMS_SAYS if mine.system and not hand_in.system}
        return hand_in.model_copy(update=inherited | {"replaces": "" if replaces == digest else replaces})
