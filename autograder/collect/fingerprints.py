"""Knowing a submission's files again without making sense of them."""

import hashlib
from contextlib import suppress

from autograder.collect.entries import Entry
from autograder.collect.work import Unreadable

_MOST_FILES = 20
_MOST_BYTES = 1 << 20


def whole_fingerprint(entries: list[Entry], conditions: str) -> str:
    """Of every byte, which costs a fraction of parsing a notebook's outputs. Empty for unusually large files."""
    entries = _visible(entries)
    if len(entries) > _MOST_FILES or sum(entry.size for entry in entries) > _MOST_FILES * _MOST_BYTES:
        return ""
    return _fingerprint(entries, conditions, None)


def rough_fingerprint(entries: list[Entry]) -> str:
    """Tells one unreadable submission from the next. Scores given by hand are stored under it, so it cannot change."""
    return _fingerprint(_visible(entries), "", _MOST_BYTES)


def _visible(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not entry.is_hidden] or entries


def _fingerprint(entries: list[Entry], salt: str, size: int | None) -> str:
    digest = hashlib.sha256((salt + repr([(str(entry.path), entry.size) for entry in entries])).encode())
    for entry in entries[:_MOST_FILES]:
        with suppress(Unreadable):
            digest.update(entry.read(size))
    return digest.hexdigest()
