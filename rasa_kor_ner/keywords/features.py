"""Sparse sentence features, weighted by how well each term tells the intents apart."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, repeat

import numpy as np
from scipy.sparse import csr_matrix

from rasa_kor_ner.keywords.ratio import proportion_ratio
from rasa_kor_ner.learning import sparse_rows
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.hangul import jamo
from rasa_kor_ner.text.tokens import CONTENT_TAGS, Token

# Each kind of term has a fixed share of the vector. Syllables and letters are read without the spaces, and so
# survive wrong spacing and typos.
KINDS = {"syllables": 1.0, "letters": 0.7, "morpheme": 0.6, "phrase": 0.5, "pair": 0.5}
# About the length of a row of n-gram counts, which is what the defaults of Rasa's classifiers suit.
_LENGTH = 6
_SHARES = np.array(list(KINDS.values()), np.float32) * np.float32(_LENGTH / np.linalg.norm(list(KINDS.values())))
_PAIRED_TAGS = CONTENT_TAGS | {"NP", "MM"}
_PAIR_REACH = 3
# Imaginary occurrences of each term in each intent, without which every rare term would be a perfect keyword.
_SMOOTHING = 2.0
RATIO_POWER = 0.3


class KeywordFeatures:
    """Terms weighted by inverse document frequency, times their best proportion ratio for any intent."""

    def __init__(self, terms: Sequence[Sequence[str]], weights: np.ndarray, unknown_weight: float) -> None:
        self.terms = terms
        """The known terms of each kind; laid end to end, they are the columns."""
        self.weights = weights
        self._unknown_weight = unknown_weight
        self._lookup = np.append(weights, np.float32(unknown_weight))
        starts = np.cumsum([0, *map(len, terms)]).tolist()
        self._columns = [
            dict(zip(names, range(*edges), strict=True)) for names, edges in zip(terms, pairwise(starts), strict=True)
        ]

    @classmethod
    def fit(
        cls, sentences: Sequence[Sequence[Token]], labels: Sequence[str], ratio_power: float = RATIO_POWER
    ) -> KeywordFeatures:
        """With `ratio_power` 0 the weights are plain IDF."""
        found = [_terms(tokens) for tokens in sentences]
        intents = np.unique(labels, return_inverse=True)[1] if len(labels) else np.zeros(0, int)
        terms, weights = [], []
        for kind in range(len(KINDS)):
            columns: dict[str, int] = {}
            ids = np.array([columns.setdefault(term, len(columns)) for row in found for term in row[kind]], int)
            owners = np.repeat(intents, [len(row[kind]) for row in found])
            frequency = np.bincount(ids, minlength=len(columns))
            idf = np.log((len(sentences) + 1) / (frequency + 1)) + 1
            terms.append(list(columns))
            weights.append(idf * _distinctiveness(ids, owners, frequency) ** ratio_power)
        joined = np.concatenate(weights).astype(np.float32)
        return cls(terms, joined, float(np.quantile(joined, 0.5)) if len(joined) else 1.0)

    @property
    def size(self) -> int:
        return max(len(self.weights), 1)

    def transform(self, sentences: Sequence[Sequence[Token]]) -> csr_matrix:
        """Return a row a sentence. Unknown terms take their share of its length, so a strange sentence is faint."""
        ids: list[int] = []
        sizes, unknown = [], repeat(-1)
        for tokens in sentences:
            for columns, terms in zip(self._columns, _terms(tokens), strict=True):
                ids += map(columns.get, terms, unknown)
                sizes.append(len(terms))
        indices = np.array(ids, np.int32)
        values = self._lookup[indices]
        block = np.arange(len(sizes)).repeat(sizes)
        lengths = np.sqrt(np.bincount(block, values * values)).astype(np.float32)
        values *= _SHARES[block % len(KINDS)] / lengths[block]
        known = indices >= 0
        pointers = block[known].searchsorted(np.arange(0, len(sizes) + 1, len(KINDS)))
        return sparse_rows(values[known], indices[known], pointers, self.size)

    def describe(self, column: int) -> tuple[str, str]:
        """Return a column's kind and term."""
        for kind, names in zip(KINDS, self.terms, strict=True):
            if column < len(names):
                return kind, names[column]
            column -= len(names)
        raise IndexError(column)

    def to_bundle(self) -> Bundle:
        return Bundle({"terms": self.terms, "unknown_weight": self._unknown_weight}, {"weights": self.weights})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> KeywordFeatures:
        return cls(bundle.data["terms"], bundle.arrays["weights"], bundle.data["unknown_weight"])


def _terms(tokens: Sequence[Token]) -> list[dict[str, None]]:
    """Return the distinct terms of each of `KINDS`, in a fixed order."""
    text = "".join([token.norm for token in tokens])
    if not text:
        return [{} for _ in KINDS]
    marked, letters = f"^{text}$", jamo(text)
    morphemes = [f"{token.lemma}/{token.pos[0]}" for token in tokens]
    content = [token.lemma for token in tokens if token.pos in _PAIRED_TAGS]
    kinds = [
        [*text, *[marked[at : at + 2] for at in range(len(marked) - 1)]],
        [letters[at : at + size] for size in (3, 4) for at in range(len(letters) - size + 1)],
        morphemes,
        [f"{left} {right}" for left, right in pairwise(["^", *morphemes, "$"])],
        [f"{left} {right}" for at, left in enumerate(content, 1) for right in content[at : at + _PAIR_REACH]],
    ]
    return [dict.fromkeys(terms) for terms in kinds]


def _distinctiveness(terms: np.ndarray, intents: np.ndarray, frequency: np.ndarray) -> np.ndarray:
    """Return 0 for a term that is as common in every intent, up to 1 for one that marks an intent."""
    totals = np.bincount(intents)
    pairs, counts = np.unique(terms * len(totals) + intents, return_counts=True)
    term, intent = np.divmod(pairs, max(len(totals), 1))
    own = totals[intent]
    ratios = proportion_ratio(counts, own, frequency[term] - counts, len(terms) - own, _SMOOTHING * len(totals))
    best = np.full(len(frequency), 0.51)
    np.maximum.at(best, term, ratios)
    return 2 * best - 1
