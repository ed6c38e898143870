"""The baseline: team 구름빵's permutation method.

Every permutation of up to four cues that is one morpheme is a word. Every order of every set of words that
uses each cue once is a candidate. Words are joined directly where the corpus has the bigram, and otherwise by
the likeliest of 16 particles and endings.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

import numpy as np

from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.kiwi import any_kiwi

_LINKS = "은는이가을를와과다고의에로며만도"
_LONGEST_WORD = 4


class PermutationMethod:
    def __init__(self, corpus: Corpus) -> None:
        names = [word.norm for word in corpus.words]
        ids = corpus.ids.astype(np.int64)
        pairs, counts = np.unique(ids[:-1] * len(names) + ids[1:], return_counts=True)
        self._words: Counter[str] = Counter()
        self._bigrams: Counter[tuple[str, str]] = Counter()
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            first, second = divmod(pair, len(names))
            self._words[names[first]] += count
            self._bigrams[names[first], names[second]] += count
        self._total = len(ids)

    def best(self, keywords: Sequence[str], seconds: float) -> str | None:
        """Return the sentence of lowest perplexity, or None if there is none. Raises TimeoutError."""
        deadline = time.perf_counter() + seconds
        cues = [keyword[0].casefold() for keyword in keywords]
        best: tuple[float, str | None] = (-math.inf, None)
        for words in _covers(Counter(cues), _spelled(cues)):
            for order in permutations(words):
                if time.perf_counter() > deadline:
                    raise TimeoutError
                if (joined := self._joined(order)) and joined[0] > best[0]:
                    best = joined
        return best[1]

    def _joined(self, words: Sequence[str]) -> tuple[float, str] | None:
        """Return the mean log-probability and the text, or None if some pair cannot be joined."""
        probability, length, pieces = self._words[words[0]] / self._total, len(words), []
        for word, following in pairwise(words):
            step, link = self._next(word, following), ""
            if not step:
                step, link = max((self._next(word, via) * self._next(via, following), via) for via in _LINKS)
                length += 1
            if not step:
                return None
            probability *= step
            pieces.append(word + link)
        return (math.log(probability) / length, " ".join([*pieces, words[-1]])) if probability else None

    def _next(self, word: str, following: str) -> float:
        return self._bigrams[word, following] / (self._words[word] or 1)


def _spelled(cues: Sequence[str]) -> list[str]:
    lengths = range(1, _LONGEST_WORD + 1)
    spellings = sorted({"".join(order) for length in lengths for order in permutations(cues, length)})
    analyses = map(any_kiwi().tokenize, spellings)
    return [
        text
        for text, morphemes in zip(spellings, analyses, strict=True)
        if len(text) == 1 or (len(morphemes) == 1 and morphemes[0].tag[0] in "NVM" and not morphemes[0].oov)
    ]


def _covers(left: Counter[str], words: Sequence[str]) -> Iterator[list[str]]:
    if not left:
        yield []
        return
    first = min(left)
    for word in words:
        if first in word and Counter(word) <= left:
            yield from ([word, *rest] for rest in _covers(left - Counter(word), words))
