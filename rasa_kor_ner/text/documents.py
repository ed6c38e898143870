"""Document vectors, which the recommender ranks by and the clusters are made of.

A weighted mean of word vectors knows which words are alike, but not which belong to one subject, and knows no
names. The documents themselves teach both, in three steps whose cost is linear in the number of words.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from rasa_kor_ner.text.contrast import subject_vectors
from rasa_kor_ner.text.pretrained import unit_rows
from rasa_kor_ner.text.terms import rarity

DIMENSIONS = 96
_RARITY_POWER = 0.9
_THEMES = (8, 12, 16, 24, 32)
_THEME_WEIGHT = 0.7
# With this many words in all, what the documents teach weighs as much as the word vectors do.
_EVEN_TRUST_WORDS = 20_000
_FULL_TRUST = 0.95


def document_vectors(counts: sparse.csr_matrix, word_vectors: np.ndarray) -> np.ndarray:
    """Return a unit vector for each row of term counts; it is zero for a document with nothing to go by.

    `word_vectors` has a row for each term, zero where the term is unknown.
    """
    filled = np.flatnonzero(counts.getnnz(axis=1))
    vectors = np.zeros((counts.shape[0], DIMENSIONS), np.float32)
    if not len(filled):
        return vectors
    counts = counts[filled]
    rows = _weighted(counts, rarity(counts) ** _RARITY_POWER)
    mixed = unit_rows(
        np.hstack([_centred(rows @ subject_vectors(rows, word_vectors)), _THEME_WEIGHT * _themes(counts)])
    )
    mixed = _shared_through_terms(rows, mixed)
    trust = counts.nnz / (counts.nnz + _EVEN_TRUST_WORDS)
    if trust < _FULL_TRUST:
        mixed = np.hstack([trust * mixed, (1 - trust) * _centred(rows @ word_vectors)])
    axes = np.linalg.eigh(mixed.T @ mixed)[1][:, -DIMENSIONS:]
    vectors[filled, : axes.shape[1]] = unit_rows(mixed @ axes)
    return vectors


def _weighted(counts: sparse.csr_matrix, weights: np.ndarray) -> sparse.csr_matrix:
    """Return rows of length 1, in which repeating a term adds less and less."""
    rows = counts.astype(np.float32)
    rows.data = np.sqrt(rows.data) * weights[rows.indices]
    return normalize(rows, copy=False)


def _themes(counts: sparse.csr_matrix) -> np.ndarray:
    """Latent semantic analysis, which needs no word vectors and so covers names and jargon."""
    shared = _weighted(counts.sign(), rarity(counts))[:, counts.getnnz(axis=0) > 1]
    if not shared.nnz:
        return np.zeros((counts.shape[0], 0), np.float32)
    _, _, axes = randomized_svd(shared, min(_THEMES[-1], *shared.shape), n_iter=7, random_state=0)
    themes = shared @ axes.T
    # Several numbers of themes together are steadier than any one.
    return unit_rows(np.hstack([_centred(themes[:, :count]) for count in _THEMES]))


def _shared_through_terms(rows: sparse.csr_matrix, vectors: np.ndarray) -> np.ndarray:
    """Give each term the vectors of its documents, and each document those of its terms.

    This smooths a document with its neighbours without ever comparing two documents.
    """
    has_term = rows.sign()
    terms = (has_term.T @ vectors) / np.sqrt(has_term.getnnz(axis=0) + 1, dtype=np.float32)[:, None]
    return _centred(rows @ terms)


def _centred(vectors: np.ndarray) -> np.ndarray:
    """Remove what all documents have in common. Rows that say nothing stay zero."""
    known = vectors.any(axis=1, keepdims=True)
    vectors = unit_rows(vectors)
    # The mean of a handful is not trusted in full: it would make two documents opposites.
    return unit_rows((vectors - vectors.sum(axis=0) / (int(known.sum()) + 10)) * known)
