"""Document vectors, which the recommender ranks by and the clusters are made of."""

from __future__ import annotations

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from rasa_kor_ner.text.terms import TermCounts

_TAG_WEIGHTS = {"NNG": 1.0, "NNP": 1.0, "SL": 1.0, "SH": 1.0, "XR": 1.0, "VV": 0.5, "VA": 0.5}


def term_weights(counts: TermCounts) -> np.ndarray:
    documents = counts.matrix.getnnz(axis=0)
    rarity = np.log((counts.matrix.shape[0] + 1) / (documents + 0.5))
    return (rarity * [_TAG_WEIGHTS.get(word.pos, 0.1) for word in counts.readings]).astype(np.float32)


def weigh(counts: sparse.csr_matrix, weights: np.ndarray) -> sparse.csr_matrix:
    weighted = counts.astype(np.float32)
    weighted.data = (1 + np.log(weighted.data)) * weights[weighted.indices]
    return normalize(weighted)
