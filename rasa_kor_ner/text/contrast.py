"""Word vectors retrained so that words of one subject lie together.

Pretrained vectors put words together that can replace each other (형사, 의사). Here each document's words are
dealt into two halves, and each half must pick out the other among many documents', which takes words that
occur together (형사, 범인). This is contrastive learning with the InfoNCE loss.
"""

import numpy as np
from scipy import sparse

from rasa_kor_ner.progress import progress

_DIMENSIONS = 64
_STEPS = 80
_BATCH = 512
_TEMPERATURE = 0.4
_PROJECTION_RATE = 0.002
_OFFSET_RATE = 0.06
# A rarer term would only memorise its documents.
_DOCUMENTS_FOR_OFFSET = 3


def subject_vectors(rows: sparse.csr_matrix, word_vectors: np.ndarray) -> np.ndarray:
    """Return a vector for each term: one projection of all the word vectors, plus an offset of its own.

    `rows` holds each document's weighted terms.
    """
    random = np.random.default_rng(0)
    mass = np.asarray(rows.sum(axis=0)).ravel()
    words = word_vectors - mass @ word_vectors / mass.sum()
    sample = rows[random.permutation(rows.shape[0])[:10_000]] @ words
    projection = np.linalg.eigh(sample.T @ sample)[1][:, -_DIMENSIONS:].copy()
    offsets = np.zeros((len(words), projection.shape[1]), np.float32)
    movable = rows.getnnz(axis=0) >= _DOCUMENTS_FOR_OFFSET
    squares = np.full(len(words), 1e-9, np.float32)
    for _ in progress(range(_STEPS), "Learning subjects"):
        batch = rows[random.choice(rows.shape[0], min(_BATCH, rows.shape[0]), replace=False)]
        terms, columns = np.unique(batch.indices, return_inverse=True)
        dealt = random.random(batch.nnz) < 0.5
        halves = sparse.vstack(
            [sparse.csr_matrix((batch.data * half, columns, batch.indptr)) for half in (dealt, ~dealt)], "csr"
        )
        halves.eliminate_zeros()
        means = halves @ words[terms]
        gradient = _gradient(means @ projection + halves @ offsets[terms])
        step = means.T @ gradient
        projection -= _PROJECTION_RATE * step / (step.std() + 1e-9)
        step = (halves.T @ gradient) * movable[terms, None]
        squares[terms] += (step * step).mean(axis=1)  # AdaGrad.
        offsets[terms] -= _OFFSET_RATE * step / np.sqrt(squares[terms] + squares.mean())[:, None]
    return words @ projection + offsets


def _gradient(halves: np.ndarray) -> np.ndarray:
    """Return the loss's gradient, up to a factor, for the vectors of all first and then all second halves."""
    lengths = np.linalg.norm(halves, axis=1, keepdims=True)
    units = halves / np.maximum(lengths, 1e-9)
    first, second = np.split(units, 2)
    odds = np.exp(first @ second.T / _TEMPERATURE)
    errors = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0)
    errors[np.diag_indices_from(errors)] -= 2
    pull = np.vstack([errors @ second, errors.T @ first])
    # The extra length damps halves that were dealt next to nothing.
    return (pull - units * (pull * units).sum(axis=1, keepdims=True)) / (lengths + 0.05)
