"""Documents as counts of the words that carry meaning, in their dictionary form."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rasa_kor_ner.progress import progress
from rasa_kor_ner.text.corpus import Corpus, Word
from rasa_kor_ner.text.tokens import NOUN_TAGS, Token
from rasa_kor_ner.text.vectors import WordVectors

_PREDICATE_TAGS = frozenset({"VV", "VA", "VX"})
# In a chat, 안녕 and 얼마나 and 어디 can be the whole point.
_TERM_TAGS = NOUN_TAGS | _PREDICATE_TAGS | {"XR", "MAG", "IC", "NP"}


def term_of(word: Word | Token) -> str | None:
    """Return 걷다 for the 걸 of 걸었다, and None for a particle, an ending, a number or a lone letter."""
    if word.pos not in _TERM_TAGS or (word.pos == "SL" and len(word.lemma.rstrip(".")) == 1):
        return None
    return f"{word.lemma}다" if word.pos in _PREDICATE_TAGS else word.lemma


def rarity(counts: sparse.spmatrix) -> np.ndarray:
    """Return each term's inverse document frequency, which is above zero even for one found everywhere."""
    return np.log((counts.shape[0] + 1) / (counts.getnnz(axis=0) + 0.5)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class TermCounts:
    terms: list[str]
    """Frequent ones first."""
    readings: list[Word]
    """The most frequent way in which each term was written and tagged."""
    matrix: sparse.csr_matrix
    """How often each document (row) has each term (column)."""

    @classmethod
    def from_corpus(cls, corpus: Corpus, term: Callable[[Word], str | None] = term_of) -> TermCounts:
        columns: dict[str, int] = {}
        readings = []
        column_of = np.full(len(corpus.words), -1, np.int32)
        for word_id in np.argsort(-corpus.counts, kind="stable").tolist():
            if (name := term(corpus.words[word_id])) is not None:
                if name not in columns:
                    columns[name] = len(columns)
                    readings.append(corpus.words[word_id])
                column_of[word_id] = columns[name]
        found = column_of[corpus.ids]
        positions = np.flatnonzero(found >= 0)
        matrix = sparse.csr_matrix(
            (np.ones(len(positions), np.int32), found[positions], np.searchsorted(positions, corpus.offsets)),
            shape=(len(corpus), len(columns)),
        )
        matrix.sum_duplicates()
        return cls(list(columns), readings, matrix)

    def word_vectors(self, vectors: WordVectors, limit: int | None = None) -> np.ndarray:
        """Return a row for each term, or for the first `limit`."""
        readings = self.readings[:limit]
        rows = np.zeros((len(readings), vectors.dimensions), np.float32)
        for at in progress(range(0, len(rows), 1000), "Word vectors", "k words"):
            words = readings[at : at + 1000]
            rows[at : at + 1000] = vectors.of_tokens([Token(word.text, 0, 0, *word[1:]) for word in words])
        return rows
