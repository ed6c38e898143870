"""The two kinds of query. Each scores every item, and can say why an item scored."""

from collections.abc import Sequence

import numpy as np

from rasa_kor_ner.recommend.index import ItemIndex
from rasa_kor_ner.recommend.words import Clue
from rasa_kor_ner.text.pretrained import unit_rows

NO_MATCH = -np.inf
_MAX_QUERY_TERMS = 100
_SHARED_TERMS_WEIGHT = 1 / 3
_NEAR_TERMS = 12
_NEAR_COSINE = 0.35
_FEEDBACK_ITEMS = 10
_SUBJECT_WEIGHT = 0.1


class LikedItems:
    """Mostly the cosine of document vectors, and for the rest shared terms, which bring sequels forward."""

    def __init__(self, index: ItemIndex, items: Sequence[int]) -> None:
        self._index = index
        self._weights = np.zeros(len(index.terms), np.float32)
        for item in items:
            terms, strengths = index.terms_of(item)
            self._weights[terms] += strengths * index.rarity[terms] / index.norms[item]
        self._weights = unit_rows(self._weights)
        self._terms = best(self._weights, _MAX_QUERY_TERMS, above=0)
        shared = index.by_term[:, self._terms] @ (self._weights * index.rarity)[self._terms]
        cosines = index.item_vectors @ unit_rows(index.item_vectors[items].sum(axis=0))
        self.scores = (1 - _SHARED_TERMS_WEIGHT) * cosines
        self.scores += _SHARED_TERMS_WEIGHT * shared / np.maximum(index.norms, 1e-9)
        self.scores[(index.norms == 0) | (len(self._terms) == 0)] = NO_MATCH

    def evidence(self, item: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the terms that the item shares, or else its terms nearest in meaning, with their weights."""
        index = self._index
        terms, strengths = index.terms_of(item)
        weights = strengths * index.rarity[terms] * index.salience[terms] ** 2
        if self._weights[terms].any():
            return terms, weights * self._weights[terms]
        leading = len(index.term_vectors)
        ours, theirs = terms[terms < leading], self._terms[self._terms < leading]
        nearness = (index.term_vectors[ours] @ index.term_vectors[theirs].T).max(axis=1, initial=0)
        return ours, weights[terms < leading] * _closeness(nearness)


class Description:
    """BM25 in which a word also matches words near it in meaning, so that 우주 finds 행성."""

    def __init__(self, index: ItemIndex, clues: Sequence[Clue]) -> None:
        self._index = index
        self._matches: list[tuple[np.ndarray, np.ndarray]] = []
        count = len(index.item_vectors)
        matched, worth_showing, attainable = np.zeros(count, np.float32), np.zeros(count, bool), 1e-9
        clues = clues[:_MAX_QUERY_TERMS]
        for clue, vector in zip(clues, index.word_vectors.of_tokens([clue.token for clue in clues]), strict=True):
            terms, weights = self._near_terms(clue, vector)
            self._matches.append((terms, weights))
            # An item's best match counts, or five synonyms of one word would outweigh all the other words.
            best_match = np.zeros(count, np.float32)
            for term, weight in zip(terms, weights, strict=True):
                items, strengths = index.items_with(term)
                best_match[items] = np.maximum(best_match[items], weight * strengths)
            matched += best_match
            attainable += clue.weight * self._rarity_of(clue)
            if clue.suffices:
                worth_showing |= best_match > 0
        matched /= attainable
        # The best matches show what the description is about, better than its few words do.
        leaders = best(matched, _FEEDBACK_ITEMS, above=0)
        subject = unit_rows(matched[leaders] ** 2 @ index.item_vectors[leaders])
        nearness = (1 + index.item_vectors @ subject) / 2
        self.scores = np.where(worth_showing, (1 - _SUBJECT_WEIGHT) * matched + _SUBJECT_WEIGHT * nearness, NO_MATCH)

    def evidence(self, item: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the item's terms, with a weight on the best match for each word of the description."""
        own, strengths = self._index.terms_of(item)
        place = {term: at for at, term in enumerate(own.tolist())}
        evidence = np.zeros(len(own))
        for terms, weights in self._matches:
            held = [
                (weight * strengths[place[term]], place[term])
                for term, weight in zip(terms.tolist(), weights, strict=True)
                if term in place
            ]
            if held:
                worth, at = max(held)
                evidence[at] += worth
        return own, evidence

    def _near_terms(self, clue: Clue, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the catalogue's terms that can stand for a word, and what a match of each is worth."""
        index = self._index
        closeness = np.zeros(len(index.terms), np.float32)
        if clue.suffices:
            closeness[: len(index.term_vectors)] = _closeness(index.term_vectors @ vector)
        if clue.term in index.columns:
            closeness[index.columns[clue.term]] = 1
        terms = best(closeness, _NEAR_TERMS, above=0)
        # A rare synonym is no better than the word itself.
        return terms, clue.weight * closeness[terms] * np.minimum(index.rarity[terms], self._rarity_of(clue))

    def _rarity_of(self, clue: Clue) -> float:
        column = self._index.columns.get(clue.term)
        return float(self._index.rarity.max() if column is None else self._index.rarity[column])


def best(scores: np.ndarray, k: int, above: float) -> np.ndarray:
    """Return the positions of the `k` highest scores above a floor, best first and earliest among equals."""
    found = np.flatnonzero(scores > above)
    if len(found) > k:
        found = found[scores[found] >= np.partition(scores[found], -k)[-k]]
    return found[np.argsort(-scores[found], kind="stable")[:k]]


def _closeness(cosines: np.ndarray) -> np.ndarray:
    return np.where(cosines > _NEAR_COSINE, cosines**2, 0)
