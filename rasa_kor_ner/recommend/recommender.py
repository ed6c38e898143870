"""Ranking a catalogue's items by how near their text is to liked items or to a description."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rasa_kor_ner.recommend.catalog import Catalog, Conditions
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.documents import term_weights, weigh
from rasa_kor_ner.text.files import StrPath
from rasa_kor_ner.text.terms import TermCounts, term_of
from rasa_kor_ner.text.tokens import Tokenizer


@dataclass(frozen=True)
class Hit:
    title: str
    score: float
    item: int
    keywords: tuple[str, ...]


class Recommender:
    def __init__(self, catalog: Catalog, columns: Sequence[str]) -> None:
        self.catalog = catalog
        texts = (" ".join(catalog.cell(item, column) for column in columns) for item in range(len(catalog)))
        counts = TermCounts.from_corpus(Corpus.from_texts(texts))
        self._terms = counts.terms
        self._weights = term_weights(counts)
        self._rows = weigh(counts.matrix, self._weights)

    @classmethod
    def from_file(
        cls,
        path: StrPath,
        title: str | None = None,
        text: str | Sequence[str] | None = None,
        vectors: StrPath | None = None,
    ) -> Recommender:
        catalog = Catalog.from_file(path, title)
        return cls(catalog, [text] if isinstance(text, str) else text or [catalog.text_column()])

    def similar(
        self,
        liked: str | int | Iterable[str | int],
        k: int = 10,
        where: Conditions | None = None,
        exclude: Iterable[int] = (),
    ) -> list[Hit]:
        items = [self.catalog.item(one) for one in ([liked] if isinstance(liked, str | int) else liked)]
        return self._rank(np.asarray(self._rows[items].mean(axis=0))[0], k, where, [*items, *exclude])

    def search(
        self, text: str, k: int = 10, where: Conditions | None = None, exclude: Iterable[int] = ()
    ) -> list[Hit]:
        terms = set(map(term_of, Tokenizer().tokenize(text))) - {
            "영화",
            "추천",
            "이야기",
            "없다",
            "있다",
            "하다",
        }
        return self._rank(self._weights * [term in terms for term in self._terms], k, where, exclude)

    def _rank(self, query: np.ndarray, k: int, where: Conditions | None, exclude: Iterable[int]) -> list[Hit]:
        scores = self._rows @ query / max(np.linalg.norm(query), 1e-9)
        items = sorted(set(self.catalog.where(where or {})) - set(exclude), key=lambda item: -scores[item])
        hits = []
        for item in items[:k] if query.any() else []:
            shared = self._rows[item].toarray()[0] * query
            keywords = tuple(self._terms[term] for term in np.argsort(-shared)[:5] if shared[term] > 0)
            hits.append(Hit(self.catalog.titles[item], float(scores[item]), item, keywords))
        return hits
