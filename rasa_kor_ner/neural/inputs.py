"""What both networks read: hashed features as table rows, in batches of sentences of one length."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rasa_kor_ner.tagging.window_features import INSIDE, TOKEN_TEMPLATES, windows
from rasa_kor_ner.text.tokens import Token


def word_keys(tokens: Sequence[Token]) -> np.ndarray:
    """Return the hashes of each token's text, lemma, tag and outer syllables, which tell nothing of its neighbours."""
    return windows([[token] for token in tokens], [], 1).token_keys[TOKEN_TEMPLATES.index(INSIDE)]


def recurring_keys(keys: np.ndarray) -> np.ndarray:
    """Return the sorted hashes that occur twice or more, and one besides so that no table is empty."""
    distinct, counts = np.unique(keys, return_counts=True)
    return np.union1d(distinct[counts >= 2], distinct[:1])


def same_length_batches(
    members: np.ndarray, lengths: np.ndarray, size: int, random: np.random.Generator
) -> Sequence[np.ndarray]:
    """Deal sentence numbers into shuffled batches of at most `size`. `lengths` is indexed by those numbers."""
    members = random.permutation(members)
    batches = []
    for length in np.unique(lengths[members]):
        group = members[lengths[members] == length]
        batches += np.array_split(group, -(-len(group) // size))
    return [batches[at] for at in random.permutation(len(batches))]
