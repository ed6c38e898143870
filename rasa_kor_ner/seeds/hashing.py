"""Hashes of text that NumPy computes for millions of strings at once, and that can be joined like the strings."""

from collections.abc import Sequence

import numpy as np

MAX_LENGTH = 20
"""Letters beyond these do not count."""

_POWERS = np.cumprod(np.full(MAX_LENGTH + 1, 0x9E3779B97F4A7C15, np.uint64))
_SHIFTS = np.concatenate([np.ones(1, np.uint64), _POWERS])


def letters_of(texts: Sequence[str]) -> np.ndarray:
    """Return a row of code points for each text, padded with zeros."""
    return np.array(texts, f"<U{MAX_LENGTH}").view("<u4").reshape(len(texts), MAX_LENGTH)


def hash_of(letters: np.ndarray) -> np.ndarray:
    return letters @ _POWERS[:MAX_LENGTH]


def joined(left: np.ndarray, left_length: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Return the hashes of the concatenated texts."""
    return left + _SHIFTS[left_length] * right
