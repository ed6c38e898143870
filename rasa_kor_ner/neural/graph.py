"""Training on TensorFlow: the layers with gradients and dropout, and one traced step for every batch shape."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.neural.layers import UNKNOWN, Batch, Layers, Tensor, Weights

try:
    import tensorflow as tf
except ImportError as error:
    raise KorNerError(
        "Training a neural model needs the TensorFlow that Rasa brings. Install rasa-kor-ner on Python 3.10."
    ) from error

_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.99


class GraphLayers(Layers):
    """Dropout follows from `seed`, a pair of integers, and is off without one."""

    def __init__(self, seed: Tensor | None = None) -> None:
        self._seed = seed
        self._draws = 0

    def embed(self, table: Tensor, ids: Tensor, dropout: float) -> Tensor:
        shape = tf.shape(ids)
        kept, scale = self._kept(shape, dropout)
        places = tf.cast(tf.where(tf.reshape(kept & (ids != UNKNOWN), [-1]))[:, 0], tf.int32)
        used, rows = tf.unique(tf.gather(tf.reshape(ids, [-1]), places))
        sums = tf.sparse.segment_sum(tf.gather(table, used), rows, places // shape[2], num_segments=shape[0] * shape[1])
        return tf.reshape(sums * scale, [shape[0], shape[1], table.shape[1]])

    def drop(self, values: Tensor, rate: float, whole_tokens: bool = False) -> Tensor:
        shape = tf.shape(values)
        kept, scale = self._kept([shape[0], shape[1], 1] if whole_tokens else shape, rate)
        return values * (tf.cast(kept, tf.float32) * scale)

    def linear(self, values: Tensor, matrix: Tensor) -> Tensor:
        shape = tf.shape(values)
        return tf.reshape(tf.reshape(values, [-1, matrix.shape[0]]) @ matrix, [shape[0], shape[1], matrix.shape[1]])

    def lstm(self, values: Tensor, matrix: Tensor, bias: Tensor) -> Tensor:
        """The fused kernel needs no loop in the graph, which Keras's layer takes seconds to trace."""
        shape, size = tf.shape(values), bias.shape[0] // 4
        start, no_peephole = tf.zeros([shape[1], size]), tf.zeros([size])
        # BlockLSTMV2 orders its gates differently but has this kernel's gradient registered, and so learns nothing.
        return tf.raw_ops.BlockLSTM(
            seq_len_max=tf.cast(shape[0], tf.int64),
            x=values,
            cs_prev=start,
            h_prev=start,
            w=matrix,
            wci=no_peephole,
            wcf=no_peephole,
            wco=no_peephole,
            b=bias,
            forget_bias=0.0,
            cell_clip=-1.0,
        ).h

    def join(self, parts: Sequence[Tensor]) -> Tensor:
        return tf.concat(parts, axis=-1)

    def peak(self, values: Tensor) -> Tensor:
        return tf.reduce_max(values, axis=0, keepdims=True)

    def rows(self, values: Tensor, places: Tensor) -> Tensor:
        return tf.gather(tf.reshape(values, [-1, values.shape[-1]]), places)

    def running_sum(self, values: Tensor) -> Tensor:
        return tf.cumsum(values)

    def relu(self, values: Tensor) -> Tensor:
        return tf.nn.relu(values)

    def tanh(self, values: Tensor) -> Tensor:
        return tf.tanh(values)

    def external_loss(
        self, gradients: Callable[..., Sequence[np.ndarray]], scores: Sequence[Tensor], *others: Tensor
    ) -> Tensor:
        """Return a stand-in for a loss whose gradients by `scores` a numpy function computes."""

        def in_single_precision(*arrays: np.ndarray) -> list[np.ndarray]:
            # Tiny slopes would become denormal numbers, on which the processor crawls.
            return [np.where(abs(slope) < 1e-8, 0, slope).astype(np.float32) for slope in gradients(*arrays)]

        given = [*map(tf.stop_gradient, scores), *others]
        slopes = tf.numpy_function(in_single_precision, given, [tf.float32] * len(scores))
        return tf.add_n([tf.reduce_sum(score * slope) for score, slope in zip(scores, slopes, strict=True)])

    def table_scores(self, values: Tensor, table: Tensor, rows: Tensor) -> Tensor:
        """Return the products of the values, cut to the table's width, with some of its rows."""
        return tf.matmul(tf.reshape(values, [-1, table.shape[1]]), tf.gather(table, rows), transpose_b=True)

    def cross_entropy(self, scores: Tensor, targets: Tensor) -> Tensor:
        flat = tf.reshape(scores, [-1, tf.shape(scores)[-1]])
        return tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(tf.reshape(targets, [-1]), flat))

    def _kept(self, shape: Any, rate: float) -> tuple[Tensor, float]:
        if self._seed is None or not rate:
            return tf.constant(True), 1.0
        self._draws += 1
        draws = tf.random.stateless_uniform(shape, self._seed + tf.constant([self._draws << 32, 0], tf.int64))
        return draws >= rate, 1 / (1 - rate)


class Trainer:
    """Adam for dense weights. The `tables` get AdaGrad with a rate a row, and a step touches only its own rows.

    A step must read no row of a table twice.
    """

    def __init__(
        self,
        weights: Weights,
        tables: Sequence[str],
        loss: Callable[[GraphLayers, Weights, Batch], Tensor],
        dense_rate: float,
        table_rate: float,
        seed: int,
    ) -> None:
        self._loss = loss
        self._dense_rate, self._table_rate = dense_rate, table_rate
        self._seed, self._steps = seed, 0
        self._traced: Any = None
        # Batches this small gain nothing from a GPU, whose sums would differ from run to run.
        with tf.device("CPU"):
            self._variables = {name: tf.Variable(values) for name, values in weights.items()}
            self._travelled = {name: tf.Variable(np.full_like(weights[name][:, :1], 1e-3)) for name in tables}
            self._moments = {
                name: [tf.Variable(np.zeros_like(values)) for _ in range(2)]
                for name, values in weights.items()
                if name not in tables
            }

    @property
    def weights(self) -> Weights:
        return {name: variable.numpy() for name, variable in self._variables.items()}

    def step(self, batch: Batch, pace: float) -> None:
        """Learn from a batch, at `pace` times the full rates."""
        self._steps += 1
        with tf.device("CPU"):
            if self._traced is None:
                shapes = {name: tf.TensorSpec([None] * array.ndim, array.dtype) for name, array in batch.items()}
                signature = [shapes, tf.TensorSpec([2], tf.int64), tf.TensorSpec([], tf.float32)]
                self._traced = tf.function(self._update, input_signature=signature, autograph=False)
            self._traced(batch, np.array([self._seed, self._steps], np.int64), np.float32(pace))

    def _update(self, batch: Batch, clock: Tensor, pace: Tensor) -> None:
        with tf.GradientTape() as tape:
            loss = self._loss(GraphLayers(clock), self._variables, batch)
        for name, gradient in tape.gradient(loss, self._variables).items():
            if name in self._travelled:
                self._adagrad(name, gradient.indices, gradient.values, self._table_rate * pace)
            else:
                self._adam(name, tf.convert_to_tensor(gradient), self._dense_rate * pace, tf.cast(clock[1], tf.float32))

    def _adagrad(self, name: str, rows: Tensor, change: Tensor, rate: Tensor) -> None:
        travelled = tf.gather(self._travelled[name], rows) + tf.reduce_mean(change * change, axis=1, keepdims=True)
        self._travelled[name].scatter_update(tf.IndexedSlices(travelled, rows))
        self._variables[name].scatter_sub(tf.IndexedSlices(change * (rate * tf.math.rsqrt(travelled)), rows))

    def _adam(self, name: str, gradient: Tensor, rate: Tensor, steps: Tensor) -> None:
        mean, squares = self._moments[name]
        tf.raw_ops.ResourceApplyAdam(
            var=self._variables[name].handle,
            m=mean.handle,
            v=squares.handle,
            beta1_power=_MOMENTUM**steps,
            beta2_power=_SQUARES_MOMENTUM**steps,
            lr=rate,
            beta1=_MOMENTUM,
            beta2=_SQUARES_MOMENTUM,
            epsilon=1e-6,
            grad=gradient,
        )
