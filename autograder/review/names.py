"""Hiding who wrote something."""

import re
from collections.abc import Iterable


def without_names(text: str, people: Iterable[str]) -> str:
    """The text less these names and ids. A word under three letters could as well be code."""
    text = re.sub(r"(?m)^((?:student|partner)_id *=).*", r"\1 •••", text)
    words = {
        word
        for person in people
        for word in re.findall(r"[^\W_]{3,}", person)
        # The "del" of "María del Mar" is in every answer.
        if person.islower() or not word.islower()
    }
    forms = "|".join({form for word in words for form in (word, word.title())})
    return re.sub(rf"(?<![^\W_])(?:{forms})(?![^\W_])", "•••", text) if words else text
