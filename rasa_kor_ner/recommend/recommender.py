"""Ranking a catalogue's items by how near their text is to liked items or to a description."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.recommend.catalog import Catalog, Conditions
from rasa_kor_ner.recommend.index import ItemIndex
from rasa_kor_ner.recommend.queries import NO_MATCH, Description, LikedItems, best
from rasa_kor_ner.recommend.words import clues
from rasa_kor_ner.text.files import StrPath
from rasa_kor_ner.text.tokens import Tokenizer

MAX_QUERY_LENGTH = 10_000
_KEYWORDS = 5

Items = str | int | Iterable[str | int]
"""One item or several, each given by its title or its number."""


@dataclass(frozen=True)
class Hit:
    title: str
    score: float
    """At most 1. Scores compare within one answer."""
    item: int
    keywords: tuple[str, ...]
    """The words of the item's text that tie it to the query, strongest first."""


class Recommender:
    """Answers from any number of threads. The index is cached, and built anew when the text differs."""

    def __init__(
        self, catalog: Catalog, text: str | Sequence[str] | None = None, vectors: StrPath | None = None
    ) -> None:
        self.catalog = catalog
        columns = ([text] if isinstance(text, str) else text) or [catalog.text_column()]
        texts = ["\n".join(catalog.cell(item, column) for column in columns) for item in range(len(catalog))]
        self._index = ItemIndex.of(texts, vectors or "pretrained")

    @classmethod
    def from_file(
        cls,
        path: StrPath,
        title: str | None = None,
        text: str | Sequence[str] | None = None,
        vectors: StrPath | None = None,
    ) -> Recommender:
        """Index the `text` columns of a table.

        `vectors` is "pretrained" (the default), "word2vec" to train those further on the catalogue, or
        the path of a word2vec or fastText file.
        """
        return cls(Catalog.from_file(path, title), text, vectors)

    def similar(self, title: Items, k: int = 10, where: Conditions | None = None, exclude: Items = ()) -> list[Hit]:
        """Return the items most like these, or raise `UnclearTitle`."""
        liked = self._items(title)
        return self._hits(LikedItems(self._index, liked), k, where, [*liked, *self._items(exclude)])

    def search(self, text: str, k: int = 10, where: Conditions | None = None, exclude: Items = ()) -> list[Hit]:
        """Return the items that fit a description, or have it as their title. There may be none."""
        if len(text) > MAX_QUERY_LENGTH:
            raise KorNerError(f"The query has {len(text):,} characters. Shorten it to {MAX_QUERY_LENGTH:,}.")
        query = Description(self._index, clues(Tokenizer().tokenize(text)))
        query.scores[self.catalog.where({self.catalog.title_column: text})] = 1
        return self._hits(query, k, where, self._items(exclude))

    def _items(self, items: Items) -> list[int]:
        several = [items] if isinstance(items, str) or not isinstance(items, Iterable) else items
        return [self.catalog.item(item) for item in several]

    def _hits(self, query: LikedItems | Description, k: int, where: Conditions | None, exclude: list[int]) -> list[Hit]:
        if k < 1:
            raise KorNerError(f"The number of recommendations is {k}. Ask for at least 1.")
        query.scores[exclude] = NO_MATCH
        allowed = np.array(self.catalog.where(where), int) if where else np.arange(len(self.catalog))
        hits = []
        for item in allowed[best(query.scores[allowed], k, above=NO_MATCH)].tolist():
            terms, weights = query.evidence(item)
            keywords = tuple(self._index.terms[term] for term in terms[best(weights, _KEYWORDS, above=0)])
            hits.append(Hit(self.catalog.titles[item], float(query.scores[item]), item, keywords))
        return hits
