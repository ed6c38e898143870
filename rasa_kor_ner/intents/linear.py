"""A linear softmax classifier over sparse and dense features, with calibrated confidences."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from math import ceil
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_matrix, hstack, issparse

from rasa_kor_ner import learning
from rasa_kor_ner.intents import tallies
from rasa_kor_ner.intents.calibration import Calibration
from rasa_kor_ner.storage import Bundle

Block: TypeAlias = csr_matrix | np.ndarray
"""One featurizer's features, a row a sentence."""

_SPARSE_SCALE, _DENSE_SCALE = 1.2, 1.1
_DROPOUT = 0.3
_MARGIN = 3.0
_NAME_SHARING = 2.0
_FOLDS = 5
# Calibration fits two numbers, for which this many held-out examples are plenty.
_ENOUGH_HELD_OUT = 900


@dataclass(frozen=True)
class LinearClassifier:
    intents: list[str]
    weights: list[np.ndarray]
    """For each block of features, a row a feature and a column an intent."""
    calibration: Calibration

    @classmethod
    def fit(cls, blocks: Sequence[Block], labels: Sequence[str], seed: int = 0) -> LinearClassifier:
        random = np.random.default_rng(seed)
        intents = sorted(set(labels))
        truth = np.searchsorted(intents, labels)
        scales = [_scale(block, blocks) for block in blocks]
        scaled = [block * np.float32(scale) for block, scale in zip(blocks, scales, strict=True)]
        sparse = hstack([csr_matrix((len(truth), 1)), *filter(issparse, scaled)], "csr", np.float32)
        dense = np.hstack([np.zeros((len(truth), 0)), *(b for b in scaled if not issparse(b))]).astype(np.float32)
        problem = _Problem(sparse, dense, truth, _name_similarity(intents))

        with learning.one_thread():
            by_sparse, by_dense, calibration = problem.solve(random)
        rest = {True: by_sparse[1:], False: by_dense}
        weights = []
        for block, scale in zip(blocks, scales, strict=True):
            own, rest[issparse(block)] = np.split(rest[issparse(block)], [block.shape[1]])
            weights.append(own * np.float32(scale))
        return cls.from_bundle(cls(intents, weights, calibration).to_bundle())

    def scores(self, blocks: Sequence[Block | None]) -> np.ndarray:
        """Return a row a sentence. A featurizer that gave nothing is None."""
        products = (block @ weights for block, weights in zip(blocks, self.weights, strict=True) if block is not None)
        return sum(products, np.zeros((1, len(self.intents)), np.float32))

    def confidences(self, blocks: Sequence[Block | None]) -> np.ndarray:
        """Return each intent's probability. What a row lacks to 1 is the chance that none of them fits."""
        return self.calibration.confidences(self.scores(blocks))

    def to_bundle(self) -> Bundle:
        parts = {str(at): learning.pack_rows(weights) for at, weights in enumerate(self.weights)}
        return Bundle({"intents": self.intents, "calibration": astuple(self.calibration)}, parts=parts)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> LinearClassifier:
        weights = [learning.unpack_rows(part) for part in bundle.parts.values()]
        return cls(bundle.data["intents"], weights, Calibration(*bundle.data["calibration"]))


@dataclass(frozen=True)
class _Problem:
    sparse: csr_matrix
    dense: np.ndarray
    truth: np.ndarray
    similarity: np.ndarray

    def solve(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, Calibration]:
        """Return the weights, and their calibration by cross-validation."""
        folds = _folds(self.truth, random)
        shown = np.ones((len(self.truth), len(folds) + 1), bool)
        for model, rows in enumerate(folds, 1):
            shown[rows, model] = False
        by_sparse, by_dense = self._descend(shown, random)
        for model, rows in enumerate(shown.T):
            truth, intents = self.truth[rows], len(self.similarity)
            by_sparse[:, model] += tallies.term_weights(self.sparse[rows], truth, intents)
            by_dense[:, model] += tallies.discriminant_weights(self.dense[rows], truth, intents)
        calibration = Calibration()
        if folds:
            scores = [
                self.sparse[rows] @ by_sparse[:, model] + self.dense[rows] @ by_dense[:, model]
                for model, rows in enumerate(folds, 1)
            ]
            calibration = Calibration.fit(np.vstack(scores), self.truth[np.concatenate(folds)])
        return by_sparse[:, 0], by_dense[:, 0], calibration

    def _descend(self, shown: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Train a model for each column of `shown`, on its rows; together, they share the cost of each step.

        This is stochastic gradient descent with dropout. There is no intercept: no evidence must mean no intent.
        """
        (examples, models), intents = shown.shape, len(self.similarity)
        # Gradients add up over a batch, so one should hold few examples of any one intent.
        size = int(np.clip(max(intents // 2, examples // 500), 1, 32))
        batches = [
            (*learning.compact_columns(self.sparse[rows]), self.dense[rows], self.truth[rows], shown[rows, :, None])
            for rows in np.split(random.permutation(examples), range(size, examples, size))
        ]
        by_sparse = np.zeros((self.sparse.shape[1], models * intents), np.float32)
        by_dense = np.zeros((self.dense.shape[1], models * intents), np.float32)
        epochs = int(np.clip(round(250 / np.sqrt(examples)), 3, 12))
        steps = learning.schedule(batches, epochs, random, "Training intents")
        for (used, sparse, dense, truth, is_shown), remaining in steps:
            sparse = learning.sparse_dropout(sparse, _DROPOUT, random)
            dense = dense * learning.dropout_mask(dense.shape, _DROPOUT, random)
            weights, gold = by_sparse[used], (np.arange(len(truth)), slice(None), truth)
            scores = (sparse @ weights + dense @ by_dense).reshape(-1, models, intents)
            scores[gold] -= _MARGIN
            # Competing with "none" at a fixed score of 0 gives the scores an absolute meaning.
            errors = np.exp(scores.clip(-50, 50))
            errors /= 1 + errors.sum(axis=2, keepdims=True)
            errors[gold] -= 1
            errors *= is_shown * np.float32(remaining)
            errors = (errors.reshape(-1, intents) @ self.similarity).reshape(len(truth), -1)
            weights -= sparse.T @ errors
            by_sparse[used] = weights
            by_dense -= dense.T @ errors
        return by_sparse.reshape(-1, models, intents), by_dense.reshape(-1, models, intents)


def _folds(truth: np.ndarray, random: np.random.Generator) -> list[np.ndarray]:
    """Return the rows to hold out, each fold with its share of every intent."""
    order = random.permutation(len(truth))
    order = order[np.argsort(truth[order], kind="stable")]
    # An intent's only example cannot be held out.
    order = order[np.bincount(truth)[truth[order]] > 1]
    needed = ceil(_ENOUGH_HELD_OUT * _FOLDS / len(truth))
    return [order[fold::_FOLDS] for fold in range(min(_FOLDS, len(order), needed))]


def _scale(block: Block, blocks: Sequence[Block]) -> float:
    """Return the factor that gives a block its share of a row's length, whatever its featurizer's units.

    The length sets the learning rate. Word vectors matter most while examples are few, and terms as they grow.
    """
    values = block if isinstance(block, np.ndarray) else block.data
    length = np.sqrt(np.square(values, dtype=np.float32).sum() / block.shape[0])
    peers = sum(issparse(other) == issparse(block) for other in blocks)
    growth = np.clip(block.shape[0] / 1000, 0.3, 12) ** 0.15
    return (
        (_SPARSE_SCALE * growth if issparse(block) else _DENSE_SCALE / np.sqrt(growth))
        / np.sqrt(peers)
        / max(length, 1e-9)
    )


def _name_similarity(intents: Sequence[str]) -> np.ndarray:
    """Let alarm_set learn from alarm_query and from calendar_set, by spreading each update over shared name parts."""
    parts = [set(re.split(r"[_+./ -]+", intent)) for intent in intents]
    everywhere = set.intersection(*parts)
    shared = np.array([[len((one & other) - everywhere) for one in parts] for other in parts])
    kernel = np.eye(len(intents)) + _NAME_SHARING * shared
    lengths = np.sqrt(np.diag(kernel))
    return (kernel / lengths / lengths[:, None]).astype(np.float32)
