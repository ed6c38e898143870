"""The window tagger's arithmetic: from the features of spans to their labels' probabilities, and back."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from rasa_kor_ner.learning import positions, sparse_rows
from rasa_kor_ner.tagging.segments import span_probabilities
from rasa_kor_ner.tagging.window_features import Windows
from rasa_kor_ner.text.pretrained import DIMENSIONS, unit_rows

HIDDEN = 96
# The edges of a span see the leading coordinates of two tokens' vectors each.
EDGE_DIMENSIONS = DIMENSIONS // 2
_VECTOR_SCALE = np.float32(3)
_PARTS = ("start", "end", "inside", "sentence")


@dataclass(frozen=True)
class Batch:
    """Spans share their tokens' work: each is a sum of `parts`, which are computed once.

    The parts are every token as a start, as an end and as an inside, then every sentence, then every span whole.
    """

    features: csr_matrix
    """Parts by features."""
    vectors: list[np.ndarray]
    """The dense input of the start, end, inside and sentence parts."""
    parts: csr_matrix
    """Spans by parts."""
    first: np.ndarray
    last: np.ndarray

    @classmethod
    def of(cls, windows: Windows, known: np.ndarray, vectors: np.ndarray) -> Batch:
        """`known` holds the sorted hashes of the features, and `vectors` a row a token."""
        sentence, first, last = windows.sentence, windows.first, windows.last
        tokens, spans = len(sentence), len(first)
        sizes = np.bincount(sentence)
        own_rows = 3 * tokens + len(sizes)

        keys = [*windows.token_keys, windows.span_keys]
        widths = np.array([0, *(block.shape[1] for block in keys)]).repeat([1, *[tokens] * 3, len(sizes), spans])
        widths[1 + 3 * tokens : 1 + own_rows] *= sizes
        pointers = widths.cumsum()
        indices = positions(known, np.concatenate(keys, axis=None))
        values = (indices >= 0).astype(np.float32)
        values[pointers[3 * tokens] : pointers[own_rows]] *= sentence_scale(sizes).repeat(sizes * keys[3].shape[1])
        matrix = sparse_rows(values, np.maximum(indices, 0), pointers, len(known))

        lengths = last - first + 1
        ends = (lengths + 4).cumsum()
        begins = ends - lengths - 4
        members = np.arange(ends[-1]) + (2 * tokens + first - begins - 4).repeat(lengths + 4)
        shares = (lengths**-0.75).astype(np.float32).repeat(lengths + 4)
        whole = begins + np.arange(4)[:, None]
        members[whole] = first, tokens + last, 3 * tokens + sentence[first], own_rows + np.arange(spans)
        shares[whole] = 1
        parts = sparse_rows(shares, members, np.concatenate([[0], ends]), own_rows + spans)
        return cls(matrix, _dense_inputs(vectors, sentence, sizes), parts, first, last)


def sentence_scale(tokens: np.ndarray | int) -> np.ndarray:
    """Return the value of a feature in the bag of a sentence's words."""
    return 1.5 / np.sqrt(tokens)


def _dense_inputs(vectors: np.ndarray, sentence: np.ndarray, sizes: np.ndarray) -> list[np.ndarray]:
    vectors = vectors * _VECTOR_SCALE
    edge = vectors[:, :EDGE_DIMENSIONS]
    together = (sentence[1:] == sentence[:-1])[:, None]
    start, end = np.zeros((2, *vectors.shape), np.float32)
    start[:, :EDGE_DIMENSIONS] = end[:, :EDGE_DIMENSIONS] = edge
    start[1:, EDGE_DIMENSIONS:] = edge[:-1] * together
    end[:-1, EDGE_DIMENSIONS:] = edge[1:] * together
    return [start, end, vectors, unit_rows(np.add.reduceat(vectors, sizes.cumsum() - sizes)) * _VECTOR_SCALE]


def initial_weights(labels: int, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Return the dense weights. The last output is shared by all labels: is this span an entity at all?"""
    weights = {part: 0.02 * random.standard_normal((DIMENSIONS, HIDDEN), np.float32) for part in _PARTS}
    weights["hidden_bias"] = np.zeros(HIDDEN, np.float32)
    weights["output"] = 0.1 * random.standard_normal((HIDDEN, labels + 1), np.float32)
    weights["output_bias"] = np.array([0] * labels + [-6], np.float32)
    return weights


def hidden_layer(batch: Batch, embeddings: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    parts = batch.features @ embeddings
    dense = np.concatenate([vectors @ weights[part] for part, vectors in zip(_PARTS, batch.vectors, strict=True)])
    parts[: len(dense)] += dense
    hidden = batch.parts @ parts
    hidden += weights["hidden_bias"]
    return np.maximum(hidden, 0, out=hidden)


def label_scores(hidden: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    output = hidden @ weights["output"] + weights["output_bias"]
    return output[:, :-1] + output[:, -1:]


def probabilities(batch: Batch, scores: np.ndarray) -> np.ndarray:
    """Return the probability of each label for each span. The rest of a row's mass is on "no entity"."""
    top = scores.max(axis=1, keepdims=True)
    odds = np.exp(scores - top)
    total = odds.sum(axis=1, keepdims=True)
    spans = span_probabilities(batch.first, batch.last, (top + np.log(total))[:, 0], len(batch.vectors[0]))
    odds *= spans[:, None].astype(np.float32) / total
    return odds


def backward(
    batch: Batch, spans: np.ndarray, errors: np.ndarray, hidden: np.ndarray, weights: dict[str, np.ndarray]
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Return the gradients of the parts and of the dense weights, given those of some spans' label scores."""
    output = np.hstack([errors, errors.sum(axis=1, keepdims=True)])
    active = hidden[spans]
    by_hidden = (output @ weights["output"].T) * (active > 0)
    by_part = batch.parts[spans].T @ by_hidden
    gradients = {
        "output": active.T @ output,
        "output_bias": output.sum(axis=0),
        "hidden_bias": by_hidden.sum(axis=0),
    }
    row = 0
    for part, vectors in zip(_PARTS, batch.vectors, strict=True):
        gradients[part] = vectors.T @ by_part[row : row + len(vectors)]
        row += len(vectors)
    return by_part, gradients


def vector_contributions(batch: Batch, by_part: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    """Return what each token's vector adds to a score, given the score's gradient, for a batch of one sentence."""
    tokens = batch.vectors[2]
    count = len(tokens)
    start, end, inside = (
        batch.vectors[at] * (by_part[at * count : (at + 1) * count] @ weights[_PARTS[at]].T) for at in range(3)
    )
    totals = (start + end)[:, :EDGE_DIMENSIONS].sum(axis=1) + inside.sum(axis=1)
    totals[:-1] += start[1:, EDGE_DIMENSIONS:].sum(axis=1)
    totals[1:] += end[:-1, EDGE_DIMENSIONS:].sum(axis=1)
    length = max(float(np.linalg.norm(tokens.sum(axis=0))), 1e-9)
    return totals + tokens @ (weights["sentence"] @ by_part[3 * count]) * _VECTOR_SCALE / length
