"""Weights that follow from counting, and complete those that descent finds.

Descent learns just enough to tell the training sentences apart. It never learns that a word is foreign to an intent
which other words already rule out, and that is what gives away a message of no intent at all.
"""

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_matrix

_NEVER_SEEN, _RARER_THAN_USUAL, _LIFT, _KNOWN = 6.0, 5.0, 1.0, 4.0
_SMOOTHING = 0.2
_SHRINKAGE = 2.0
_HALF_TRUSTED_EXAMPLES = 1500
_DENSE_WEIGHT = 4.0


def term_weights(terms: csr_matrix, truth: np.ndarray, intents: int) -> np.ndarray:
    """Return a row a term: low for the intents in which it is rarer than usual, and lowest where it is never seen."""
    owners = np.repeat(truth, np.diff(terms.indptr))
    counts = csr_matrix((np.ones(terms.nnz, np.float32), (terms.indices, owners)), (terms.shape[1], intents)).toarray()
    totals = counts.sum(axis=1, keepdims=True)
    weights = totals * (counts.sum(axis=0) / np.float32(max(terms.nnz, 1))) + np.float32(_SMOOTHING)
    np.log((counts + np.float32(_SMOOTHING)) / weights, out=weights)
    weights *= np.where(weights < 0, np.float32(_LIFT + _RARER_THAN_USUAL), np.float32(_LIFT))
    weights += np.where(counts > 0, np.float32(_KNOWN), np.float32(_KNOWN - _NEVER_SEEN))
    # Times its usual value, a term counts by its share of a row's squared length, whatever the featurizer's units.
    usual = np.asarray(terms.sum(axis=0)).T / np.maximum(totals, 1)
    weights *= usual * np.float32(_reliance(len(truth)) * len(truth) / max(terms.data @ terms.data, 1e-9))
    return weights


def discriminant_weights(vectors: np.ndarray, truth: np.ndarray, intents: int) -> np.ndarray:
    """Return Fisher's direction towards each intent's mean vector, which needs few examples."""
    members = np.eye(intents, dtype=np.float32)[truth]
    means = members.T @ vectors / np.maximum(members.sum(axis=0), 1)[:, None]
    residuals = vectors - means[truth]
    spread = residuals.T @ residuals
    spread[np.diag_indices_from(spread)] += _SHRINKAGE * np.trace(spread) / max(len(spread), 1) + 1e-6
    means -= means.mean(axis=0)
    directions = solve(spread, means.T, assume_a="pos", check_finite=False)
    return directions * (
        np.float32(_DENSE_WEIGHT * _reliance(len(truth))) / np.maximum((means * directions.T).sum(axis=1), 1e-6)
    )


def _reliance(examples: int) -> float:
    """Among few examples, most terms are absent from most intents by chance."""
    return examples / (examples + _HALF_TRUSTED_EXAMPLES)
