"""A sentence vector from its tokens' vectors."""

from collections.abc import Sequence

import numpy as np

from rasa_kor_ner.text.tokens import CONTENT_TAGS, Token

# One mean would blur what is asked for, which comes early in Korean, with what is to be done, which comes last.
_POOL_SHARES = np.array([1, 1, 0.7, 0.7], np.float32) / np.float32(np.sqrt(2.98))
POOLS = len(_POOL_SHARES)


def pooling_weights(tokens: Sequence[Token], vectors: np.ndarray) -> np.ndarray:
    """Return each token's weight in four means: of the early words, the late words, the nouns and the rest."""
    rows = []
    for at, token in enumerate(tokens):
        weight = 1.0 if token.pos in CONTENT_TAGS else 0.3
        lateness = (at + 0.01) / (len(tokens) - 0.98)
        is_noun = token.pos[0] == "N"
        rows.append((weight * (1 - lateness), weight * lateness, is_noun, weight * (not is_noun)))
    weights = np.array(rows, np.float32).reshape(-1, POOLS).T
    means = weights @ vectors
    # Words without a vector count towards the length, so that the few known ones do not speak for them.
    missing = weights * ~vectors.any(axis=1)
    lengths = np.sqrt((means * means).sum(axis=1) + (missing * missing).sum(axis=1))
    return weights * (_POOL_SHARES / np.maximum(lengths, np.float32(1e-6)))[:, None]


def sentence_vector(tokens: Sequence[Token], vectors: np.ndarray) -> np.ndarray:
    """Return the four means side by side, as one row of length at most 1."""
    return (pooling_weights(tokens, vectors) @ vectors).reshape(1, -1)
