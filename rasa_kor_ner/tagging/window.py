"""The window tagger: a logistic classifier of spans by the words in and around them, with one hidden layer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from rasa_kor_ner import learning
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.tagging import window_network as network
from rasa_kor_ner.tagging.shapes import Shapes
from rasa_kor_ner.tagging.tagger import Segment, TaggerInput, likely_segments
from rasa_kor_ner.tagging.window_features import TOKEN_TEMPLATES, Windows, windows
from rasa_kor_ner.tagging.window_network import Batch
from rasa_kor_ner.text.pretrained import PretrainedVectors, pretrained_vectors
from rasa_kor_ner.text.spans import Label

# F1 is highest when spans count from about half of the F1 itself.
THRESHOLD = 0.35
_FEATURE_DROPOUT, _HIDDEN_DROPOUT = 0.33, 0.25
_SPARSE_RATE, _DENSE_RATE = 0.022, 0.003
_MARGIN = 1.0
# Features that training hardly moved are most of the model's size.
_LEAST_NORM = 0.02


@dataclass(frozen=True)
class WindowTagger:
    labels: list[Label]
    shapes: Shapes
    keys: np.ndarray
    """The sorted feature hashes."""
    embeddings: np.ndarray
    weights: dict[str, np.ndarray]
    vectors: PretrainedVectors

    @classmethod
    def fit(cls, sentences: Sequence[TaggerInput], seed: int = 0) -> WindowTagger:
        """Learn from the annotations alone.

        A list holds every name of the training data, so a model that saw the listings would learn to distrust all
        other names. They are weighed apart, and added to the scores when tagging.
        """
        random = np.random.default_rng(seed)
        sentences = [sentences[at] for at in random.permutation(len(sentences)) if sentences[at].tokens]
        segments = [segment for sentence in sentences for segment in sentence.gold]
        labels = sorted({segment.label for segment in segments}, key=str)
        shapes = Shapes.fit(sentences)

        size = int(np.clip(np.sqrt(len(sentences)) / 2, 2, 32))
        groups = [sentences[at : at + size] for at in range(0, len(sentences), size)]
        described = [_annotated_windows(group, labels, shapes.longest) for group in groups]
        keys = _recurring_keys(described)
        embeddings = np.zeros((len(keys), network.HIDDEN), np.float32)
        weights = network.initial_weights(len(labels), random)
        tagger = cls(labels, shapes, keys, embeddings, weights, pretrained_vectors())

        batches = []
        for group, (found, gold) in zip(groups, described, strict=True):
            batch = tagger._batch(group, found)
            batch.features.eliminate_zeros()
            used, features = learning.compact_columns(batch.features)
            batches.append((replace(batch, features=features), used, gold))
        epochs = int(np.clip(round(260 / np.sqrt(len(sentences))), 3, 30))
        tagger._descend(batches, epochs, random)
        norms = np.linalg.norm(embeddings, axis=1)
        kept = norms >= min(_LEAST_NORM, norms.max())
        return cls.from_bundle(replace(tagger, keys=keys[kept], embeddings=embeddings[kept]).to_bundle())

    def tag(self, sentence: TaggerInput) -> list[Segment]:
        if not sentence.tokens:
            return []
        found = windows([sentence.tokens], [name[:2] for name in sentence.listed], self.shapes.longest)
        batch = self._batch([sentence], found)
        scores = network.label_scores(network.hidden_layer(batch, self.embeddings, self.weights), self.weights)
        penalties = self.shapes.penalties(sentence.tokens, found.first, found.last)
        if sentence.listed:
            firsts, lasts, *_ = zip(*sentence.listed, strict=True)
            for span, name in zip(found.span_number(firsts, lasts), sentence.listed, strict=True):
                penalties[span] = 0
                scores[span, [label.entity == name.label.entity for label in self.labels]] += name.score
        chances = network.probabilities(batch, scores - penalties[:, None])
        return likely_segments(chances, found.first, found.last, self.labels, THRESHOLD)

    def token_contributions(self, sentence: TaggerInput, segment: Segment) -> np.ndarray:
        """Return what each token adds to a span's score.

        With its hidden units on or off the model is linear, so these are its own weights and no approximation. A
        feature of two tokens is split between them.
        """
        found = windows([sentence.tokens], [segment[:2]], self.shapes.longest)
        batch, count = self._batch([sentence], found), len(sentence.tokens)
        span = found.span_number([segment.first], [segment.last])
        wanted = np.array([[label == segment.label for label in self.labels]], np.float32)
        hidden = network.hidden_layer(batch, self.embeddings, self.weights)
        by_part, _ = network.backward(batch, span, wanted, hidden, self.weights)

        totals = np.zeros(count)
        at = np.arange(count)
        rows = [at, count + at, 2 * count + at, np.full(count, 3 * count)]
        for templates, row, keys in zip(TOKEN_TEMPLATES, rows, found.token_keys, strict=True):
            columns = learning.positions(self.keys, keys)
            scale = network.sentence_scale(count) if row[0] == 3 * count else 1
            worth = np.einsum("tfh,th->tf", self.embeddings[columns], by_part[row]) * (columns >= 0) * scale
            for offsets in templates.offsets.T:
                np.add.at(totals, np.clip(at[:, None] + offsets, 0, count - 1), worth / 2)
        whole = 3 * count + 1 + span[0]
        inside = slice(segment.first, segment.last + 1)
        totals[inside] += (batch.features[whole] @ self.embeddings @ by_part[whole])[0] / len(totals[inside])
        return totals + network.vector_contributions(batch, by_part, self.weights)

    def to_bundle(self) -> Bundle:
        parts = {"embeddings": learning.pack_rows(self.embeddings), "vectors": self.vectors.to_bundle()}
        return Bundle(
            {"labels": self.labels, "shapes": self.shapes},
            {"keys": self.keys, **self.weights},
            parts,
        )

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> WindowTagger:
        weights = dict(bundle.arrays)
        return cls(
            [Label(*label) for label in bundle.data["labels"]],
            Shapes(*bundle.data["shapes"]),
            weights.pop("keys"),
            learning.unpack_rows(bundle.parts["embeddings"]),
            weights,
            PretrainedVectors.from_bundle(bundle.parts["vectors"]),
        )

    def _batch(self, sentences: Sequence[TaggerInput], found: Windows) -> Batch:
        vectors = self.vectors.of_tokens([token for sentence in sentences for token in sentence.tokens])
        return Batch.of(found, self.keys, vectors)

    def _descend(
        self, batches: Sequence[tuple[Batch, np.ndarray, _Gold]], epochs: int, random: np.random.Generator
    ) -> None:
        """Train in place: AdaGrad with one rate a feature for the embeddings, RMSProp for the dense weights."""
        travelled = np.full(len(self.keys), 1e-3, np.float32)
        squares = {name: np.zeros_like(values) for name, values in self.weights.items()}
        steps = learning.schedule(batches, epochs, random, "Training entities")
        for step, ((batch, used, gold), remaining) in enumerate(steps, 1):
            batch = replace(batch, features=learning.sparse_dropout(batch.features, _FEATURE_DROPOUT, random))
            embeddings = self.embeddings[used]
            hidden = network.hidden_layer(batch, embeddings, self.weights)
            hidden *= learning.dropout_mask(hidden.shape, _HIDDEN_DROPOUT, random)
            scores = network.label_scores(hidden, self.weights)
            scores[gold] -= _MARGIN
            errors = network.probabilities(batch, scores)
            wrong = np.union1d(np.flatnonzero(errors.sum(axis=1) > 2e-3), gold[0])
            errors[gold] -= 1
            by_part, gradients = network.backward(batch, wrong, errors[wrong], hidden, self.weights)

            pace = min(1.0, 2 * remaining + 0.02)
            change = batch.features.T @ by_part
            travelled[used] += np.einsum("fh,fh->f", change, change) / network.HIDDEN
            change *= (np.float32(_SPARSE_RATE * pace) / np.sqrt(travelled[used]))[:, None]
            embeddings -= change
            self.embeddings[used] = embeddings
            rate = np.float32(_DENSE_RATE * pace * np.sqrt(1 - 0.99**step))
            for name, gradient in gradients.items():
                squares[name] += np.float32(0.01) * (gradient * gradient - squares[name])
                self.weights[name] -= rate * gradient / (np.sqrt(squares[name]) + np.float32(1e-6))


_Gold = tuple[np.ndarray, np.ndarray]
"""The annotated spans' numbers, and their labels' numbers."""


def _annotated_windows(sentences: Sequence[TaggerInput], labels: list[Label], longest: int) -> tuple[Windows, _Gold]:
    offsets = accumulate((len(sentence.tokens) for sentence in sentences), initial=0)
    gold = [(shift, segment) for shift, one in zip(offsets, sentences, strict=False) for segment in one.gold]
    edges = [(shift + segment.first, shift + segment.last) for shift, segment in gold]
    found = windows([sentence.tokens for sentence in sentences], edges, longest)
    spans = found.span_number([first for first, _ in edges], [last for _, last in edges])
    return found, (spans, np.array([labels.index(segment.label) for _, segment in gold], int))


def _recurring_keys(described: Sequence[tuple[Windows, _Gold]]) -> np.ndarray:
    """A feature seen once would learn its example by heart. Names are the exception: that is how they are known."""
    token_keys = [keys.ravel() for found, _ in described for keys in found.token_keys]
    keys, counts = np.unique(np.concatenate(token_keys), return_counts=True)
    names = np.concatenate([found.span_keys[spans].ravel() for found, (spans, _) in described])
    return np.union1d(keys[counts >= 2], names)
