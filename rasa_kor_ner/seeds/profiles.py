"""What is known about each name, whatever the seeds: its vectors, its pooled contexts and its spelling."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from rasa_kor_ner.seeds.dictionary import dictionary
from rasa_kor_ner.seeds.features import (
    FEATURES,
    WINDOW_FEATURES,
    as_matrix,
    is_proper,
    listing_features,
    reading_features,
    spelling_features,
    window_features,
)
from rasa_kor_ner.seeds.fitting import dense_scores
from rasa_kor_ner.seeds.hashing import letters_of
from rasa_kor_ner.seeds.names import Names
from rasa_kor_ner.text.corpus import Corpus, Word, count_ids
from rasa_kor_ner.text.pretrained import unit_rows, vocabulary, vocabulary_vectors
from rasa_kor_ner.text.vectors import TableVectors

LARGE_CORPUS = 1_000_000
"""The number of tokens from which Word2Vec is fully trusted."""
_MIN_VECTOR_COUNT = 5
_PRETRAINED_WEIGHT = 1.5
_PRETRAINED_DIMENSIONS = 128
_CONTEXT_DIMENSIONS = 64
_BLOCKS = 16
"""Work on all names or mentions is done in parts, as it needs several times the memory of its result."""
_COMMON = 12_000
"""The context vectors' axes come from this many names and this many contexts."""

_Part = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The rows, the bare vectors and the trust of a `View`."""


class View(NamedTuple):
    """One kind of vector, for the names that have it."""

    rows: np.ndarray
    vectors: np.ndarray
    """Unit vectors, then how proper a noun the name is, then 1."""
    trust: np.ndarray
    """From 0 to 1: a vector made from a few mentions says little."""
    weight: float


@dataclass(frozen=True, eq=False)
class Profiles:
    names: Names
    views: list[View]
    has_little_text: bool
    has_vector: np.ndarray
    vector_trust: np.ndarray
    """The trust in the better of a name's two word vectors."""
    proper: np.ndarray
    """The share of each name's mentions that Kiwi took for a proper noun or did not know."""
    sampled: np.ndarray
    """The number of contexts sampled for each name."""
    contexts: sparse.csr_matrix
    """The mean of their window features."""
    spellings: np.ndarray
    """The features of each name's letters and of its entry in Kiwi's dictionary."""
    windows: np.ndarray
    """The window features of each mention."""

    @classmethod
    def of(cls, names: Names, corpus: Corpus | None, vectors: TableVectors | None) -> Profiles:
        windows = np.empty((len(names.owners), WINDOW_FEATURES), np.int32)
        for block in np.array_split(np.arange(len(names.owners)), _BLOCKS):
            windows[block] = window_features(names.stream, names.mentions.take(block))
        windows *= names.in_text[:, None]
        sampled = np.bincount(names.owners, names.in_text)
        shares = (1 / np.maximum(sampled, 1))[names.owners].astype(np.float32)
        pooling = sparse.csr_matrix((shares, np.arange(len(shares)), [*names.firsts, len(shares)]))
        contexts = pooling @ as_matrix(windows)
        proper = np.bincount(names.owners, is_proper(names.stream, names.mentions)) / np.bincount(names.owners)
        parts = [_pretrained(names, corpus)]
        if corpus is not None and vectors is not None:
            parts.append(_corpus_vectors(names, corpus, vectors))
        vector_trust = np.zeros(len(names))
        for rows, _, trust in parts:
            vector_trust[rows] = np.maximum(vector_trust[rows], trust)
        # In a small corpus, a frequent name that Kiwi cuts into pieces has nothing but its contexts to be found by.
        is_cohesive = 2 * names.counts >= np.where(names.stems >= 0, names.counts[names.stems], 0)
        is_small = corpus is not None and len(corpus.ids) < LARGE_CORPUS
        has_vector = (vector_trust > 0) | is_small & is_cohesive & (sampled >= _MIN_VECTOR_COUNT)
        parts.append(_context_vectors(contexts, sampled, has_vector))
        views = [
            View(
                rows,
                np.column_stack([matrix, 0.3 * proper[rows], np.ones(len(rows))]).astype(np.float32),
                trust,
                _PRETRAINED_WEIGHT if place == 0 else 1.0,
            )
            for place, (rows, matrix, trust) in enumerate(parts)
            if len(rows)
        ]
        listings = listing_features(names.hashes)
        spellings = np.hstack([spelling_features(letters_of(names.keys)), listings])
        return cls(names, views, is_small, has_vector, vector_trust, proper, sampled, contexts, spellings, windows)

    @cached_property
    def spelling_matrix(self) -> sparse.csr_matrix:
        return as_matrix(self.spellings)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.fromiter(map(len, self.names.keys), int)

    @cached_property
    def is_common(self) -> np.ndarray:
        """Whether each name is a common noun of Kiwi's dictionary."""
        is_common = np.zeros(len(self.names), bool)
        is_common[self.views[0].rows] = True
        return is_common & (self.proper < 0.5)

    @cached_property
    def nameness(self) -> np.ndarray:
        """The log odds that each name is used as proper nouns are. Those of 대법원 are high, those of 위원장 low."""
        odds = np.zeros(len(self.names))
        if self.sampled.any():
            rows, vectors, trust, _ = self.views[-1]
            sides = (self.proper > 0.5)[rows] * trust, self.is_common[rows] * trust
            odds[rows] = trust * dense_scores(np.delete(vectors, -2, axis=1), *sides, 1000)
        return odds

    @cached_property
    def classes(self) -> np.ndarray:
        """Each name's class in Kiwi's dictionary of names, or 0."""
        return dictionary().look_up(self.names.hashes)[0]

    @cached_property
    def frequency_ranks(self) -> np.ndarray:
        """Each name's place among Kiwi's nouns, which it lists by frequency. The others come after them."""
        rows = self.views[0].rows
        ranks = np.full(len(self.names), len(rows) / 4)
        ranks[rows] = np.minimum(np.arange(1, len(rows) + 1), len(rows) / 4)
        return ranks

    @cached_property
    def suffixes(self) -> sparse.csr_matrix:
        """For each name, the share of its mentions to which each word is attached. Column 0 is for none."""
        names = self.names
        owners, ends = names.owners[names.in_text], names.mentions.end[names.in_text]
        attached = np.where(names.stream.spaced[ends], 0, names.stream.ids[ends])
        return sparse.csr_matrix((1 / self.sampled[owners], (owners, attached)), (len(names), len(names.words)))

    @cached_property
    def lot(self) -> np.ndarray:
        """A fixed random number from 0 to 1 for each name, to draw samples with."""
        return np.random.default_rng(0).random(len(self.names))

    def joint(self, chosen: np.ndarray) -> np.ndarray:
        """Return all the vectors of each chosen name side by side, each scaled by its trust."""
        parts = []
        for view, places in zip(self.views, self._places, strict=True):
            at = places[chosen]
            parts.append(view.vectors[at, :-2] * (view.trust[at] * (at >= 0)).astype(np.float32)[:, None])
        return np.hstack(parts)

    def closeness(self, directions: np.ndarray) -> np.ndarray:
        """Return the products of some joint vectors with every name's."""
        blocks = np.array_split(np.arange(len(self.names)), _BLOCKS)
        return np.hstack([directions @ self.joint(block).T for block in blocks])

    @cached_property
    def _places(self) -> np.ndarray:
        """For each view and name, the name's place in the view, or -1."""
        places = np.full((len(self.views), len(self.names)), -1)
        for own, view in zip(places, self.views, strict=True):
            own[view.rows] = np.arange(len(view.rows))
        return places

    def stray_english(self, seeds: np.ndarray) -> np.ndarray:
        """Mark the English words, which in Korean text are all alike; not initials, nor any if a seed is English."""
        is_latin = np.fromiter(map(str.isascii, self.names.keys), bool)
        return is_latin & ((self.proper < 0.5) | (self.lengths > 4)) & ~is_latin[seeds].any()

    def own_features(self, mentions: np.ndarray) -> np.ndarray:
        """Return the features of these mentions that do not come from their context."""
        readings = reading_features(self.names.stream, self.names.mentions.take(mentions))
        return np.hstack([readings, self.spellings[self.names.owners[mentions]]])


def pretrained_nouns() -> Corpus:
    """Return the nouns that Kiwi has vectors for, one a document."""
    nouns = [entry for entry in vocabulary() if entry.pos in ("NNP", "NNG")]
    words = [Word(form, (norm := form.casefold()), norm, pos, pos, morpheme) for morpheme, form, pos in nouns]
    return Corpus(words, np.arange(len(words), dtype=np.int32), np.ones(len(words), bool), np.arange(len(words) + 1))


def _pretrained(names: Names, corpus: Corpus | None) -> _Part:
    """Of homonyms, take the one that the corpus uses most, or else the one that Kiwi lists first."""
    uses = Counter[int]()
    if corpus is not None:
        for word, count in zip(corpus.words, corpus.counts.tolist(), strict=True):
            uses[word.morpheme] += count
    nouns = [
        (uses.get(morpheme, 0), -place, form.replace(" ", "").casefold())
        for place, (morpheme, form, pos) in enumerate(vocabulary())
        if pos in ("NNP", "NNG")
    ]
    places = {names.index[key]: -place for _, place, key in sorted(nouns) if key in names.index}
    places = dict(sorted(places.items(), key=lambda pair: pair[1]))
    matrix = vocabulary_vectors()[list(places.values()), :_PRETRAINED_DIMENSIONS].astype(np.float32)
    return np.array(list(places)), unit_rows(matrix), np.ones(len(places))


def _corpus_vectors(names: Names, corpus: Corpus, vectors: TableVectors) -> _Part:
    """A lemma's vector counts only if the lemma is mostly this name: not for 가, the particle and the noun."""
    uses = count_ids(names.stream.ids, len(names.words))
    lemma_uses = Counter[str]()
    for word, count in zip(names.words, uses.tolist(), strict=True):
        lemma_uses[word.lemma] += count
    found = [
        (names.index[lemma], at, lemma_uses[lemma]) for at, lemma in enumerate(vectors.words) if lemma in names.index
    ]
    rows, places, totals = np.array(found, int).reshape(-1, 3).T
    fits = (totals >= _MIN_VECTOR_COUNT) & (totals <= 2 * names.counts[rows])
    rows, matrix = rows[fits], vectors.matrix[places[fits]].astype(np.float32)
    trust = names.counts[rows] / (names.counts[rows] + 10) * np.clip(len(corpus.ids) / LARGE_CORPUS, 0.5, 1)
    return rows, _spread_out(matrix), trust


def _context_vectors(contexts: sparse.csr_matrix, sampled: np.ndarray, has_vector: np.ndarray) -> _Part:
    """Compress each name's contexts. These keep their sides and particles, which tell more of type than of topic."""
    rows = np.flatnonzero(has_vector & (sampled > 0))
    pooled = contexts[rows]
    spread = np.bincount(pooled.indices, minlength=FEATURES)
    columns = np.flatnonzero(spread >= max(2, np.partition(spread, -_COMMON)[-_COMMON]))
    if min(len(rows), len(columns)) < 2:
        return rows[:0], np.zeros((0, 1)), np.zeros(0)
    pooled = pooled[:, columns]
    usual = (pooled.T @ sampled[rows] / sampled[rows].sum()).astype(np.float32)
    pooled.data = np.log1p(pooled.data / (usual[pooled.indices] + np.float32(0.01)))
    pooled = normalize(pooled)
    frequent = np.argsort(-sampled[rows], kind="stable")[:_COMMON]
    _, spreads, axes = randomized_svd(pooled[frequent], _CONTEXT_DIMENSIONS, n_iter=1, random_state=0)
    matrix = pooled @ axes.T
    matrix = unit_rows((matrix - matrix[frequent].mean(axis=0)) / np.sqrt(spreads + 1e-3))
    return rows, matrix, sampled[rows] / (sampled[rows] + 10)


def _spread_out(matrix: np.ndarray) -> np.ndarray:
    """Centre and half whiten, because Word2Vec spends its strongest directions on frequency."""
    if not len(matrix):
        return matrix
    matrix = matrix - matrix.mean(axis=0)
    variances, axes = np.linalg.eigh(matrix.T @ matrix)
    return unit_rows(matrix @ axes / np.maximum(variances, 1e-3) ** 0.25)
