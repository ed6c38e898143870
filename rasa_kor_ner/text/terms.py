"""Documents as counts of the words that carry meaning, in their dictionary form."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rasa_kor_ner.text.corpus import Corpus, Word
from rasa_kor_ner.text.tokens import NOUN_TAGS, Token

_PREDICATE_TAGS = frozenset({"VV", "VA"})
# In a chat, 안녕 and 얼마나 and 어디 can be the whole point.
_TERM_TAGS = NOUN_TAGS | _PREDICATE_TAGS | {"XR", "MAG", "IC", "NP"}


def term_of(word: Word | Token) -> str | None:
    """Return 걷다 for the 걸 of 걸었다, and None for a particle, an ending, a number or a symbol."""
    if word.pos not in _TERM_TAGS:
        return None
    return f"{word.lemma}다" if word.pos in _PREDICATE_TAGS else word.lemma


@dataclass(frozen=True, eq=False)
class TermCounts:
    terms: list[str]
    """Frequent ones first."""
    readings: list[Word]
    """The most frequent way in which each term was written and tagged."""
    matrix: sparse.csr_matrix
    """How often each document (row) has each term (column)."""

    @classmethod
    def from_corpus(cls, corpus: Corpus) -> TermCounts:
        columns: dict[str, int] = {}
        readings = []
        column_of = np.full(len(corpus.words), -1, np.int32)
        for word_id in np.argsort(-corpus.counts, kind="stable").tolist():
            if (term := term_of(corpus.words[word_id])) is not None:
                if term not in columns:
                    columns[term] = len(columns)
                    readings.append(corpus.words[word_id])
                column_of[word_id] = columns[term]
        found = column_of[corpus.ids]
        positions = np.flatnonzero(found >= 0)
        matrix = sparse.csr_matrix(
            (np.ones(len(positions), np.int32), found[positions], np.searchsorted(positions, corpus.offsets)),
            shape=(len(corpus), len(columns)),
        )
        matrix.sum_duplicates()
        return cls(list(columns), readings, matrix)
