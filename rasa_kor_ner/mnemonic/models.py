"""The language models that judge sentences: Kiwi's own, and a trigram model of the user's corpus."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.storage import Bundle, cached, file_digest
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.files import Paths, expand_paths
from rasa_kor_ner.text.hangul import is_syllable
from rasa_kor_ner.text.kiwi import any_kiwi
from rasa_kor_ner.text.pretrained import Morpheme
from rasa_kor_ner.text.tokens import NO_MORPHEME, Tokenizer

_BOUNDARY, _UNKNOWN = 0, 1
_DISCOUNT = 0.75


class LanguageModel(Protocol):
    @property
    def nouns(self) -> Mapping[str, Sequence[Morpheme]]:
        """The nouns of the model's own corpus by their first syllable, the most frequent first."""

    def log_probabilities(self, texts: Sequence[str]) -> list[float]:
        """Return the natural log of the probability that a sentence begins with each text."""

    def perplexity(self, text: str) -> float:
        """Return the perplexity per token of whole sentences."""


class KiwiModel:
    """The pretrained model with which Kiwi chooses between analyses."""

    def __init__(self) -> None:
        self.nouns: Mapping[str, Sequence[Morpheme]] = {}
        self._tokenizer = Tokenizer()
        self._kiwi = any_kiwi()

    def log_probabilities(self, texts: Sequence[str]) -> list[float]:
        scores = {text: self._kiwi.analyze(text, 1, 0, open_ending=True)[0][1] for text in set(texts)}
        return [scores[text] for text in texts]

    def perplexity(self, text: str) -> float:
        return math.exp(-self._kiwi.analyze(text, 1, 0)[0][1] / len(self._tokenizer.tokenize(text)))


class NgramModel:
    """Trigrams of morphemes, with interpolated Kneser-Ney smoothing.

    N-grams are packed into sorted integers, so a batch of texts is looked up with a few binary searches.
    """

    def __init__(self, bundle: Bundle) -> None:
        self._arrays = bundle.arrays
        self._ids = {word: number for number, word in enumerate(bundle.data["words"], _UNKNOWN + 1)}
        self._size = len(self._ids) + _UNKNOWN + 1
        self._tokenizer = Tokenizer()
        nouns = defaultdict(list)
        for row in bundle.data["nouns"]:
            nouns[row[1][0]].append(Morpheme(*row))
        self.nouns: Mapping[str, Sequence[Morpheme]] = dict(nouns)

    @classmethod
    def from_files(cls, paths: Paths) -> NgramModel:
        """Train on text files or tables, or load the model that was saved for the same content."""
        files = expand_paths(paths)
        key = [1, file_digest(files), [file.suffixes for file in files]]
        return cls(cached("ngrams", key, lambda: _train(Corpus.from_files(files))))

    def log_probabilities(self, texts: Sequence[str]) -> list[float]:
        distinct = list(dict.fromkeys(texts))
        scores = dict(zip(distinct, self._scored(distinct)[0].tolist(), strict=True))
        return [scores[text] for text in texts]

    def perplexity(self, text: str) -> float:
        scores, lengths = self._scored([text])
        return math.exp(-scores[0] / lengths[0])

    def _scored(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return each text's log-probability, and its length in tokens."""
        rows = [
            [
                _BOUNDARY if token.pos == "SF" else self._ids.get(token.norm, _UNKNOWN)
                for token in self._tokenizer.tokenize(text)
            ]
            for text in texts
        ]
        lengths = np.array([len(row) for row in rows], int)
        words = np.array([word for row in rows for word in row], np.int64)
        probabilities = np.full(len(words), 1 / self._size)
        for order, history in enumerate(_histories(words, np.cumsum(lengths) - lengths, self._size)):
            contexts, grams = self._arrays[f"contexts{order}"], self._arrays[f"grams{order}"]
            row, seen_context = _find(contexts, history)
            gram, seen_gram = _find(grams, row * self._size + words)
            own = self._arrays[f"shares{order}"][gram] * seen_gram
            mixed = own + self._arrays[f"rests{order}"][row] * probabilities
            probabilities = np.where(seen_context, mixed, probabilities)
        owners = np.repeat(np.arange(len(texts)), lengths)
        return np.bincount(owners, np.log(probabilities), len(texts)), lengths


def _find(keys: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return rows, keys[rows] == wanted


def _histories(words: np.ndarray, starts: np.ndarray, size: int) -> list[np.ndarray]:
    """Return each word's last zero, one and two words, packed. History stops at the start of a sentence."""
    last = np.roll(words, 1)
    last[starts[starts < len(words)]] = _BOUNDARY
    before_last = np.where(last == _BOUNDARY, _BOUNDARY, np.roll(last, 1))
    return [np.zeros_like(words), last, before_last * size + last]


def _train(corpus: Corpus) -> Bundle:
    if not any(is_syllable(word.norm[0]) for word in corpus.words):
        raise KorNerError("The corpus holds no Korean text to learn from. Give another, or none.")
    names = list(dict.fromkeys(word.norm for word in corpus.words if word.pos != "SF"))
    ids = {name: number for number, name in enumerate(names, _UNKNOWN + 1)}
    size = len(names) + _UNKNOWN + 1
    renumbered = [_BOUNDARY if word.pos == "SF" else ids[word.norm] for word in corpus.words]
    words = np.array(renumbered, np.int64)[corpus.ids]
    histories = _histories(words, corpus.offsets[:-1], size)
    arrays = {}
    counted = np.arange(len(words))
    for order in reversed(range(len(histories))):
        contexts, rows = np.unique(histories[order][counted], return_inverse=True)
        grams, first, counts = np.unique(rows * size + words[counted], return_index=True, return_counts=True)
        totals = np.bincount(rows)
        arrays[f"contexts{order}"], arrays[f"grams{order}"] = contexts, grams
        arrays[f"shares{order}"] = ((counts - _DISCOUNT) / totals[grams // size]).astype(np.float32)
        arrays[f"rests{order}"] = (_DISCOUNT * np.bincount(grams // size) / totals).astype(np.float32)
        # Kneser-Ney: a shorter n-gram counts once for each longer one that ends with it.
        counted = counted[first]
    by_count = (corpus.words[word] for word in np.argsort(-corpus.counts, kind="stable"))
    nouns = [
        (word.morpheme, word.norm, word.pos)
        for word in by_count
        if word.last_pos == word.pos and word.pos in ("NNG", "NNP") and word.morpheme != NO_MORPHEME and word.norm[1:]
    ]
    return Bundle({"words": names, "nouns": nouns}, arrays)
