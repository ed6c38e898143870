"""The keywords of a label, of a cluster or of the documents that hold a word."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from scipy import sparse

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.keywords.ratio import proportion_ratio
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.normalize import name_key
from rasa_kor_ner.text.terms import TermCounts, term_of
from rasa_kor_ner.text.tokens import Tokenizer

Labels = Sequence[str | Iterable[str] | None]
"""For each document its label, several labels, or None."""

_TWICE_AS_COMMON = 2 / 3
# Keywords are ordered as if both shares were larger by this, so a rare word's perfect score counts less.
_ORDER_SMOOTHING = 0.002
# The related words of a term that this many documents hold are counted ahead, as they take longest.
_COMMON_DOCUMENTS = 5_000
_MAX_COMMON_TERMS = 200


@dataclass(frozen=True)
class Keyword:
    word: str
    score: float
    """The term proportion ratio: 1 if only the target has the word, 0.5 if it is as common elsewhere."""
    count: int
    """Its occurrences in the target."""


@dataclass(frozen=True)
class Selection:
    """Which keywords to return."""

    top: int = 10
    min_count: int | None = None
    """By default half the square root of the number of target documents."""
    min_score: float | None = None
    """By default a keyword is twice as common in the target, counted both in words and in documents."""

    def __post_init__(self) -> None:
        if self.top < 1:
            raise KorNerError(f"The number of keywords is {self.top}. Ask for at least 1.")
        if not 0 <= (self.min_score or 0) <= 1:
            raise KorNerError(f"The minimum score is {self.min_score}, but scores lie between 0 and 1.")


DEFAULT_SELECTION = Selection()


@dataclass(frozen=True)
class _Tally:
    """The terms of a set of documents, with the occurrences of each and the documents that hold it."""

    size: int
    total: int
    terms: np.ndarray
    occurrences: np.ndarray
    documents: np.ndarray

    @classmethod
    def of(cls, rows: sparse.csr_matrix) -> _Tally:
        if rows.nnz < rows.shape[1]:  # Thousands of small labels must not each pay for the whole vocabulary.
            terms, positions = np.unique(rows.indices, return_inverse=True)
        else:
            terms, positions = np.arange(rows.shape[1]), rows.indices
        occurrences, documents = (np.bincount(positions, weights, len(terms)) for weights in (rows.data, None))
        held = documents > 0
        return cls(rows.shape[0], int(rows.data.sum()), terms[held], occurrences[held], documents[held])


class KeywordExtractor:
    """Counts a corpus's terms once. A query then reads only its target documents."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.counts = TermCounts.from_corpus(corpus)
        if not self.counts.terms:
            raise KorNerError("The documents hold no words. Check the file, and which column is the text.")

    def by_label(self, labels: Labels, selection: Selection = DEFAULT_SELECTION) -> dict[str, list[Keyword]]:
        """Compare each label's documents with the other labelled ones."""
        if len(labels) != len(self.corpus):
            raise KorNerError(f"There are {len(labels)} labels for {len(self.corpus)} texts. Give one each.")
        members: dict[str, list[int]] = {}
        for document, own in enumerate(labels):
            for label in dict.fromkeys(own if isinstance(own, Iterable) and not isinstance(own, str) else [own]):
                if label not in (None, ""):
                    members.setdefault(str(label), []).append(document)
        matrix = self.counts.matrix
        whole = _Tally.of(matrix[sorted(set().union(*members.values()))])
        return {label: self._select(_Tally.of(matrix[rows]), whole, selection) for label, rows in members.items()}

    def related(self, word: str, selection: Selection = DEFAULT_SELECTION) -> list[Keyword]:
        """Compare the documents that hold a word, or all the words of a phrase, with the others."""
        terms = self._terms_in(word)
        target = self._common.get(tuple(terms)) or self._holding(terms)
        if not target.size:
            raise KorNerError(f"No document holds '{word}', so nothing is related to it. Try another word.")
        return self._select(target, self._whole, selection, skip=terms)

    def _terms_in(self, word: str) -> list[int]:
        if (column := self._columns.get(name_key(word))) is not None:
            return [column]
        terms = filter(None, map(term_of, Tokenizer().tokenize(word)))
        columns = [self._columns.get(name_key(term), -1) for term in terms]
        return [] if -1 in columns else columns

    def _holding(self, terms: Sequence[int]) -> _Tally:
        starts, rows = self._by_term.indptr, self._by_term.indices
        holders = [rows[starts[term] : starts[term + 1]] for term in terms] or [rows[:0]]
        return _Tally.of(self.counts.matrix[reduce(np.intersect1d, holders)])

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name_key(term): column for column, term in reversed(list(enumerate(self.counts.terms)))}

    @cached_property
    def _by_term(self) -> sparse.csc_matrix:
        return self.counts.matrix.tocsc()

    @cached_property
    def _whole(self) -> _Tally:
        return _Tally.of(self.counts.matrix)

    @cached_property
    def _common(self) -> dict[tuple[int, ...], _Tally]:
        whole = self._whole
        frequent = whole.terms[whole.documents > _COMMON_DOCUMENTS]
        return {(term,): self._holding([term]) for term in frequent[:_MAX_COMMON_TERMS].tolist()}

    def _select(self, target: _Tally, whole: _Tally, selection: Selection, skip: Sequence[int] = ()) -> list[Keyword]:
        if target.size == whole.size:
            return []  # Nothing sets documents apart when there are no others.
        floor = math.sqrt(target.size) / 2 if selection.min_count is None else selection.min_count
        frequent = (target.occurrences >= floor) & ~np.isin(target.terms, skip)
        terms, inside, holders = (part[frequent] for part in (target.terms, target.occurrences, target.documents))
        in_whole = np.searchsorted(whole.terms, terms)
        sides = (inside, target.total, whole.occurrences[in_whole] - inside, whole.total - target.total)
        scores = proportion_ratio(*sides)
        if selection.min_score is None:
            # 줘 may end every sentence, and still have its largest share where sentences are shortest.
            spread = proportion_ratio(
                holders, target.size, whole.documents[in_whole] - holders, whole.size - target.size
            )
            kept = np.minimum(scores, spread) >= _TWICE_AS_COMMON - 1e-9
        else:
            kept = scores >= selection.min_score
        order = np.argsort(-proportion_ratio(*sides, smoothing=_ORDER_SMOOTHING * whole.total), kind="stable")
        return [
            Keyword(self.counts.terms[terms[at]], float(scores[at]), int(inside[at]))
            for at in order[kept[order]][: selection.top]
        ]


def keywords_by_label(
    texts: Iterable[str], labels: Labels, selection: Selection = DEFAULT_SELECTION
) -> dict[str, list[Keyword]]:
    """Return each label's keywords, best first."""
    return KeywordExtractor(Corpus.from_texts(texts)).by_label(labels, selection)
