"""Errors whose message is written for the user: the bad value, its consequence and the fix."""

import tarfile
import zlib
from collections.abc import Iterable
from difflib import get_close_matches

ARCHIVE_DAMAGE = (tarfile.TarError, zlib.error, EOFError, OSError, ValueError)
"""What unpacking a truncated or corrupt model archive raises."""


class KorNerError(Exception):
    """Input that cannot be used."""


class StoredDataError(KorNerError):
    """A saved model, index or cache that is damaged or was written by an incompatible release."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return the sentence that follows "unknown name" in a message."""
    names = list(choices)
    if close := get_close_matches(word, names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(names[:30])}." if names else "Remove it."
