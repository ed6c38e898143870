"""The BiLSTM that scores the CRF's spans: by their tokens' tags, by what they are as a whole, and by their listing."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from rasa_kor_ner.neural.layers import Batch, Layers, Tensor, Weights, lstm_weights, random_matrix
from rasa_kor_ner.tagging.tags import OUTSIDE, PLACES

SIZE = 96
TABLES = ("embeddings",)
_PARTS = ("start", "end", "inside")
_FEATURE_DROPOUT, _VECTOR_DROPOUT, _TOKEN_DROPOUT = 0.55, 0.3, 0.05
_WORD_DROPOUT, _STATE_DROPOUT, _HIDDEN_DROPOUT = 0.15, 0.3, 0.2
_EMISSION_WEIGHT = 0.3
# The context can halve a listing's worth or add half, but never silence it: it knows least about new names.
_GATE_RANGE = 0.5
_GATE_PACE = 0.1


class Scores(NamedTuple):
    tags: Tensor
    """For each token, a column for each place and label."""
    spans: Tensor
    """A row a span and a column a label."""
    bonuses: Tensor
    """What each listing adds to its span's score."""


def initial_weights(features: int, vector_size: int, labels: int, random: np.random.Generator) -> Weights:
    """`labels` counts "outside" too. Spans start out unlikely, and gates at 1."""

    def faint(rows: int, columns: int) -> np.ndarray:
        return random_matrix(rows, columns, random) * np.float32(0.3)

    return {
        "embeddings": np.zeros((features, SIZE), np.float32),
        "projection": random_matrix(vector_size, SIZE, random),
        **lstm_weights("forward", SIZE, SIZE, random),
        **lstm_weights("backward", SIZE, SIZE, random),
        **{part: faint(3 * SIZE, SIZE) for part in _PARTS},
        "topic": faint(2 * SIZE, SIZE),
        "tags": faint(2 * SIZE, len(PLACES) * labels),
        "hidden_bias": np.zeros(SIZE, np.float32),
        "output": random_matrix(SIZE, labels, random),
        "any_entity": random_matrix(SIZE, 1, random),
        "output_bias": -6 * _is_entity(labels),
        "transitions": np.zeros((labels, labels), np.float32),
        "gate": np.zeros((SIZE, 1), np.float32),
        "gate_bias": np.zeros((labels, 1), np.float32),
    }


def scores(layers: Layers, weights: Weights, batch: Batch) -> Scores:
    """`batch` is what `tagger_batch.Group.arrays` returns."""
    bags = {
        part: layers.embed(weights["embeddings"], batch[part], _FEATURE_DROPOUT) for part in (*_PARTS, "topic", "whole")
    }
    vectors = layers.linear(layers.drop(batch["vectors"], _VECTOR_DROPOUT), weights["projection"])
    words = layers.drop(layers.drop(2 * vectors + bags["inside"], _TOKEN_DROPOUT, whole_tokens=True), _WORD_DROPOUT)
    forward = layers.lstm(words, weights["forward"], weights["forward_bias"])
    backward = layers.lstm(words[::-1], weights["backward"], weights["backward_bias"])[::-1]
    states = layers.join([forward, backward])
    topic = layers.linear(layers.drop(layers.peak(states), _STATE_DROPOUT), weights["topic"])
    states = layers.drop(states, _STATE_DROPOUT)

    context = layers.join([states, vectors])
    start, end, inside = (bags[part] + layers.linear(context, weights[part]) for part in _PARTS)
    start += topic + bags["topic"] * batch["topic_scale"] + weights["hidden_bias"]
    hidden = layers.rows(start, batch["first"]) + layers.rows(end, batch["last"]) + bags["whole"][0]
    hidden += _span_sums(layers, inside, batch) * batch["inside_scale"]
    hidden = layers.drop(layers.relu(hidden), _HIDDEN_DROPOUT)
    output = (weights["output"] + weights["any_entity"]) * _is_entity(weights["output"].shape[1])

    tags = layers.linear(states, weights["tags"])
    spans = hidden @ output + weights["output_bias"] + _EMISSION_WEIGHT * _emissions(layers, tags, batch)
    opening = layers.rows(hidden, batch["listed"]) @ weights["gate"] * _GATE_PACE
    gates = 1 + _GATE_RANGE * layers.tanh(opening + layers.rows(weights["gate_bias"], batch["listed_labels"]))
    return Scores(tags, spans, gates[:, 0] * batch["worth"])


def _emissions(layers: Layers, tags: Tensor, batch: Batch) -> Tensor:
    """Return, for each span and label, the summed scores of the BILOU tags that spell it."""
    width = tags.shape[-1] // len(PLACES)
    begin, inside, last, unit = (tags[:, :, place * width : (place + 1) * width] for place in PLACES)
    totals = layers.running_sum(inside)
    several = layers.rows(begin - totals, batch["first"]) + layers.rows(last + totals - inside, batch["last"])
    return several + batch["is_single"] * (layers.rows(unit, batch["first"]) - several)


def _span_sums(layers: Layers, values: Tensor, batch: Batch) -> Tensor:
    totals = layers.running_sum(values)
    return layers.rows(totals, batch["last"]) - layers.rows(totals - values, batch["first"])


def _is_entity(labels: int) -> np.ndarray:
    return (np.arange(labels) != OUTSIDE).astype(np.float32)
