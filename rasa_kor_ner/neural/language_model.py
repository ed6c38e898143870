"""ELMo's bidirectional language model, at a size that trains on a CPU in minutes.

Two stacks of two LSTM layers read a sentence, one forwards and one backwards, and never see each other's states.
They share the word layer below them and the softmax above them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import log_softmax

from rasa_kor_ner import learning
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.learning import positions
from rasa_kor_ner.neural.inputs import same_length_batches, word_keys
from rasa_kor_ner.neural.layers import UNKNOWN, Batch, Layers, Tensor, Weights, lstm_weights, random_matrix
from rasa_kor_ner.progress import progress
from rasa_kor_ner.storage import Bundle, cached
from rasa_kor_ner.text.corpus import Corpus, Word
from rasa_kor_ner.text.pretrained import DIMENSIONS, PretrainedVectors, pretrained_vectors
from rasa_kor_ner.text.tokens import Token

if TYPE_CHECKING:
    from rasa_kor_ner.neural.graph import GraphLayers

SIZE = DIMENSIONS // 2
"""Both directions together are as wide as the static vector."""
EPOCHS = 10
MAX_TOKENS = 2_000_000
_CACHE_VERSION = 1
_DIRECTIONS = ("forward", "backward")
_TABLES = ("embeddings", "softmax")
_VOCABULARY, _SAMPLES = 10_000, 256
_EDGE, _RARE = 0, 1
"""The softmax's classes for a sentence's edge and for all words outside the vocabulary."""
_LONGEST_SENTENCE = 48
_BATCH_SENTENCES = 32
_DENSE_RATE, _TABLE_RATE = 0.004, 0.1
_DROPOUT = 0.1
_VECTOR_SCALE = 8.0


@dataclass(frozen=True)
class LanguageModel:
    words: list[str]
    """The softmax's vocabulary, after its two special classes."""
    keys: np.ndarray
    weights: Weights
    vectors: PretrainedVectors

    @classmethod
    def fit(cls, corpus: Corpus, epochs: int = EPOCHS, max_tokens: int = MAX_TOKENS, seed: int = 0) -> LanguageModel:
        """Train for `epochs` passes or on `max_tokens` tokens, whichever is less. The result is cached by content."""
        if not len(corpus.ids):
            raise KorNerError("The corpus holds no text, so there is nothing to learn from. Add some.")
        key = [_CACHE_VERSION, corpus.digest, epochs, max_tokens, seed]
        return cls.from_bundle(cached("language-model", key, lambda: _train(corpus, epochs, max_tokens, seed)))

    def layers(self, tokens: Sequence[Token]) -> np.ndarray:
        """Return the word layer and the two LSTM layers, each with a row a token and both directions side by side."""
        if not tokens:
            return np.zeros((3, 0, 2 * SIZE), np.float32)
        forward, backward = self._states(tokens)
        return np.concatenate([np.stack(forward)[:, 1:, 0], np.stack(backward)[:, :0:-1, 0]], axis=2)

    def log_probabilities(self, tokens: Sequence[Token]) -> np.ndarray:
        """Return each token's log-probability given the tokens before it, and in a second row given those after it."""
        forward, backward = self._states(tokens)
        states = np.stack([forward[-1][:-1, 0], backward[-1][-2::-1, 0]])
        chances = log_softmax(_with_constant(Layers(), states) @ self.weights["softmax"].T, axis=2)
        return chances[:, np.arange(len(tokens)), self.classes(tokens)]

    def classes(self, words: Sequence[Token] | Sequence[Word]) -> np.ndarray:
        """Return each word's place in the softmax. All rare words have the same."""
        return np.array([self._classes.get(word.norm, _RARE) for word in words], np.int32)

    def to_bundle(self) -> Bundle:
        weights = dict(self.weights)
        parts = {name: learning.pack_rows(weights.pop(name)) for name in _TABLES}
        return Bundle(
            {"words": self.words}, {"keys": self.keys, **weights}, {**parts, "vectors": self.vectors.to_bundle()}
        )

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> LanguageModel:
        weights = {**bundle.arrays, **{n: learning.unpack_rows(bundle.parts[n]) for n in _TABLES}}
        vectors = PretrainedVectors.from_bundle(bundle.parts["vectors"])
        return cls(bundle.data["words"], weights.pop("keys"), weights, vectors)

    @cached_property
    def _classes(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words, _RARE + 1)}

    def _states(self, tokens: Sequence[Token]) -> list[list[np.ndarray]]:
        spaced = np.array([at == 0 or tokens[at - 1].end < token.start for at, token in enumerate(tokens)])
        rows, vectors = positions(self.keys, word_keys(tokens)), self.vectors.of_tokens(tokens)
        return _read(Layers(), self.weights, _inputs(rows[:, None], vectors[:, None], spaced[:, None]))


def _inputs(rows: np.ndarray, vectors: np.ndarray, spaced: np.ndarray) -> dict[str, np.ndarray]:
    """Put a blank token at both edges of the sentences."""
    edges = ((1, 1), (0, 0), (0, 0))
    values = np.concatenate([vectors * np.float32(_VECTOR_SCALE), spaced[:, :, None]], axis=2)
    return {"features": np.pad(rows, edges, constant_values=UNKNOWN), "vectors": np.pad(values, edges)}


def _read(layers: Layers, weights: Weights, batch: Batch) -> list[list[Tensor]]:
    """Return each direction's three layers, in its own reading order and beginning with the blank token."""
    words = layers.embed(weights["embeddings"], batch["features"], _DROPOUT)
    words += layers.linear(batch["vectors"], weights["projection"])
    stacks = []
    for name, read in zip(_DIRECTIONS, (words[:-1], words[:0:-1]), strict=True):
        lower = layers.lstm(read, weights[f"{name}1"], weights[f"{name}1_bias"])
        upper = layers.lstm(layers.drop(lower, _DROPOUT), weights[f"{name}2"], weights[f"{name}2_bias"])
        stacks.append([read, lower, lower + upper])
    return stacks


def _with_constant(layers: Layers, states: Tensor) -> Tensor:
    """The softmax's last column is its bias."""
    return layers.join([states, states[:, :, :1] * 0 + 1])


def _loss(layers: GraphLayers, weights: Weights, batch: Batch) -> Tensor:
    tops = [_with_constant(layers, stack[-1]) for stack in _read(layers, weights, batch)]
    scores = layers.table_scores(layers.join(tops), weights["softmax"], batch["candidates"])
    return layers.cross_entropy(scores + batch["offsets"], batch["targets"])


def _train(corpus: Corpus, epochs: int, max_tokens: int, seed: int) -> Bundle:
    from rasa_kor_ner.neural.graph import Trainer

    random = np.random.default_rng(seed)
    starts, lengths = _sentences(corpus)
    # A corpus beyond the budget is sampled, and everything below grows with the sample only.
    order = random.permutation(len(starts))
    chosen = order[: max(1, int(np.searchsorted(np.cumsum(lengths[order]), max_tokens, "right")))]
    starts, lengths = starts[chosen], lengths[chosen]
    firsts = np.cumsum(lengths) - lengths
    places = np.repeat(starts - firsts, lengths) + np.arange(lengths.sum())
    used, ids, counts = np.unique(corpus.ids[places], return_inverse=True, return_counts=True)
    words, spaced = [corpus.words[at] for at in used], corpus.spaced[places]

    keys = word_keys([Token(word.text, 0, len(word.text), *word[1:]) for word in words])
    model = LanguageModel(_vocabulary(words, counts), _frequent(keys, counts), {}, pretrained_vectors())
    rows, classes = positions(model.keys, keys), model.classes(words)
    vectors = model.vectors.of_morphemes([word.morpheme for word in progress(words, "Reading vectors", "word")])
    frequency = np.bincount(classes, counts, len(model.words) + 2) + 1
    frequency[_EDGE] += len(lengths)
    weights = _initial_weights(len(model.keys), frequency, random)
    weights["softmax"][classes, :SIZE] = vectors[:, :SIZE]
    trainer = Trainer(weights, _TABLES, _loss, _DENSE_RATE, _TABLE_RATE, int(random.integers(1 << 31)))

    groups = same_length_batches(np.arange(len(lengths)), lengths, _BATCH_SENTENCES, random)
    passes = int(np.clip(max_tokens // len(ids), 1, epochs))
    chances = np.minimum(_SAMPLES * np.sqrt(frequency) / np.sqrt(frequency).sum(), 1)
    for group, remaining in learning.schedule(groups, passes, random, "Training the language model"):
        at = firsts[group] + np.arange(lengths[group[0]])[:, None]
        batch = _inputs(rows[ids[at]], vectors[ids[at]], spaced[at])
        trainer.step({**batch, **_targets(classes[ids[at]], chances, random)}, min(1.0, 2 * remaining))
    return LanguageModel(model.words, model.keys, trainer.weights, model.vectors).to_bundle()


def _sentences(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Return the starts and lengths of the documents' sentences, with long ones cut into pieces."""
    is_stop = np.array([word.pos == "SF" for word in corpus.words])[corpus.ids]
    edges = np.union1d(corpus.offsets, np.flatnonzero(is_stop[:-1] & ~is_stop[1:]) + 1)
    long = np.flatnonzero(np.diff(edges) > _LONGEST_SENTENCE)
    edges = np.unique(np.concatenate([edges, *(np.arange(edges[at], edges[at + 1], _LONGEST_SENTENCE) for at in long)]))
    return edges[:-1], np.diff(edges)


def _vocabulary(words: Sequence[Word], counts: np.ndarray) -> list[str]:
    totals = Counter[str]()
    for word, count in zip(words, counts.tolist(), strict=True):
        totals[word.norm] += count
    return [norm for norm, count in totals.most_common(_VOCABULARY) if count >= 2]


def _frequent(keys: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the sorted hashes of the commonest features. Rarer words are known by their syllables."""
    distinct, owners = np.unique(keys.ravel(), return_inverse=True)
    totals = np.bincount(owners, np.repeat(counts, keys.shape[1]))
    return np.sort(distinct[np.argsort(-totals, kind="stable")[: 3 * _VOCABULARY]])


def _initial_weights(features: int, frequency: np.ndarray, random: np.random.Generator) -> Weights:
    """The softmax starts as the unigram model."""
    weights = {
        "embeddings": np.zeros((features, SIZE), np.float32),
        "projection": random_matrix(DIMENSIONS + 1, SIZE, random),
        "softmax": np.zeros((len(frequency), SIZE + 1), np.float32),
    }
    weights["softmax"][:, SIZE] = np.log(frequency) - np.log(frequency).mean()
    for name in _DIRECTIONS:
        weights |= lstm_weights(f"{name}1", SIZE, SIZE, random) | lstm_weights(f"{name}2", SIZE, SIZE, random)
    return weights


def _targets(classes: np.ndarray, chances: np.ndarray, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Choose the softmax's candidates: the batch's own words, and a sample that stands for all the others."""
    edge = np.full_like(classes[:1], _EDGE)
    wanted = np.stack([np.concatenate([classes, edge]), np.concatenate([classes[::-1], edge])], axis=2)
    chances = chances.copy()
    chances[wanted] = 1
    candidates = np.flatnonzero(random.random(len(chances)) < chances)
    offsets = -np.log(chances[candidates]).astype(np.float32)
    return {"candidates": candidates, "offsets": offsets, "targets": np.searchsorted(candidates, wanted)}
