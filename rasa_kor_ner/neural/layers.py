"""The layers of both networks, in numpy. `graph.GraphLayers` has the same ones in TensorFlow.

A network is written once, over either. Its arrays have the axes token, sentence and feature, and the sentences of
a batch have one length, so nothing is padded or masked.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import expit

Tensor = Any
"""A numpy array or a TensorFlow tensor."""
Weights = dict[str, Tensor]
Batch = Mapping[str, Tensor]
UNKNOWN = -1


class Layers:
    """Parsing: nothing is dropped, and there is no graph to trace."""

    def embed(self, table: Tensor, ids: Tensor, dropout: float) -> Tensor:
        """Sum the rows of each token's features, of which some may be `UNKNOWN`."""
        return ((ids != UNKNOWN).astype(np.float32)[:, :, None] @ table[ids])[:, :, 0]

    def drop(self, values: Tensor, rate: float, whole_tokens: bool = False) -> Tensor:
        return values

    def linear(self, values: Tensor, matrix: Tensor) -> Tensor:
        return (values.reshape(-1, len(matrix)) @ matrix).reshape(*values.shape[:2], matrix.shape[1])

    def lstm(self, values: Tensor, matrix: Tensor, bias: Tensor) -> Tensor:
        """The columns hold the input gate, candidate, forget gate and output gate, as in TensorFlow."""
        size = len(bias) // 4
        driven, recurrent = self.linear(values, matrix[:-size]) + bias, matrix[-size:]
        states = np.empty((*values.shape[:2], size), np.float32)
        state = cell = np.zeros_like(states[0])
        for at, drive in enumerate(driven):
            sums = drive + state @ recurrent
            gates = expit(sums)
            cell = gates[:, 2 * size : 3 * size] * cell + gates[:, :size] * np.tanh(sums[:, size : 2 * size])
            state = states[at] = gates[:, 3 * size :] * np.tanh(cell)
        return states

    def join(self, parts: Sequence[Tensor]) -> Tensor:
        return np.concatenate(parts, axis=-1)

    def peak(self, values: Tensor) -> Tensor:
        """Return each feature's maximum over a sentence."""
        return values.max(axis=0, keepdims=True)

    def rows(self, values: Tensor, places: Tensor) -> Tensor:
        """Index the array with all its axes but the last flattened."""
        return values.reshape(-1, values.shape[-1])[places]

    def running_sum(self, values: Tensor) -> Tensor:
        return values.cumsum(axis=0)

    def relu(self, values: Tensor) -> Tensor:
        return np.maximum(values, 0)

    def tanh(self, values: Tensor) -> Tensor:
        return np.tanh(values)


def random_matrix(rows: int, columns: int, random: np.random.Generator) -> np.ndarray:
    return random.standard_normal((rows, columns), np.float32) * np.float32(np.sqrt(2 / (rows + columns)))


def lstm_weights(name: str, inputs: int, size: int, random: np.random.Generator) -> Weights:
    """The forget gate starts open, so that the first gradients reach back through the sentence."""
    bias = np.repeat(np.array([0, 0, 1, 0], np.float32), size)
    return {name: random_matrix(inputs + size, 4 * size, random), f"{name}_bias": bias}
