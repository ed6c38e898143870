"""Sentences of one length as the arrays that the BiLSTM-CRF reads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from rasa_kor_ner.learning import positions
from rasa_kor_ner.tagging.tagger import TaggerInput
from rasa_kor_ner.tagging.tags import Run, to_runs, to_tags
from rasa_kor_ner.tagging.window_features import windows
from rasa_kor_ner.tagging.window_network import sentence_scale
from rasa_kor_ner.text.spans import Label

# A weak listing is of a name that the network has learned, or of an everyday word. At its full score it would win
# against the longer, unlisted names that contain it.
_LISTING_DISCOUNT, _LISTING_WEIGHT = 1.0, 0.8


class Group:
    """The candidate spans and hashed features of sentences that have one length.

    Tokens are numbered through all the sentences here, and place by place in the network.
    """

    def __init__(self, sentences: Sequence[TaggerInput], numbers: Mapping[Label, int], longest: int) -> None:
        self.sentences = sentences
        self._length = len(sentences[0].tokens)
        self._label_count = len(numbers) + 1
        shifted = [(at * self._length, sentence) for at, sentence in enumerate(sentences)]
        self._gold = [Run(by + s.first, by + s.last, numbers[s.label]) for by, one in shifted for s in one.gold]
        # A list says nothing of roles, so a name counts for every label of its type.
        self._listed = [
            (Run(by + name.first, by + name.last, number), max(name.score - _LISTING_DISCOUNT, 0) * _LISTING_WEIGHT)
            for by, sentence in shifted
            for name in sentence.listed
            for label, number in numbers.items()
            if label.entity == name.label.entity
        ]
        singles = [(at, at) for at in range(len(sentences) * self._length)]
        named = [run[:2] for run in (*self._gold, *(run for run, _ in self._listed))]
        self._windows = windows([sentence.tokens for sentence in sentences], singles + named, longest)

    @property
    def token_keys(self) -> np.ndarray:
        return np.concatenate([keys.ravel() for keys in self._windows.token_keys])

    @property
    def entity_keys(self) -> np.ndarray:
        return self._windows.span_keys[self._find(self._gold)[:, 0]].ravel()

    def arrays(self, keys: np.ndarray, vectors: np.ndarray) -> dict[str, np.ndarray]:
        """Return the network's input. `keys` are the known hashes, and `vectors` has a row a token."""
        found, count = self._windows, len(self.sentences)
        start, end, inside, topic = (positions(keys, own) for own in found.token_keys)
        (sentence, first), last = np.divmod(found.first, self._length), found.last % self._length
        lengths = (last - first + 1).astype(np.float32)[:, None]
        listed, listed_labels = self._find([run for run, _ in self._listed]).T
        return {
            "start": self._by_place(start),
            "end": self._by_place(end),
            "inside": self._by_place(inside),
            "vectors": self._by_place(vectors),
            "topic": topic.reshape(1, count, -1),
            "topic_scale": np.array([sentence_scale(self._length)], np.float32),
            "whole": positions(keys, found.span_keys)[None],
            "spans": np.array([sentence, first, last]),
            "first": first * count + sentence,
            "last": last * count + sentence,
            "inside_scale": lengths ** np.float32(-0.75),
            "is_single": (lengths == 1).astype(np.float32),
            "listed": listed,
            "listed_labels": listed_labels,
            "worth": np.array([worth for _, worth in self._listed], np.float32),
        }

    def targets(self) -> dict[str, np.ndarray]:
        """Return the annotated path, and each token's column among the network's tag scores."""
        tags = to_tags(self._gold, len(self.sentences) * self._length)
        return {"path": self._find(to_runs(tags)), "tags": self._by_place(tags) @ [self._label_count, 1]}

    def _by_place(self, rows: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(rows.reshape(len(self.sentences), self._length, -1).swapaxes(0, 1))

    def _find(self, runs: Sequence[Run]) -> np.ndarray:
        """Return rows of each run's number among the candidates, and its label."""
        first, last, label = np.array(runs, np.int64).reshape(-1, 3).T
        return np.stack([self._windows.span_number(first, last), label], axis=1)
