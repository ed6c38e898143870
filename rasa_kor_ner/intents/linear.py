"""A linear softmax classifier over sparse and dense features, with calibrated confidences."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_matrix, hstack, issparse

from rasa_kor_ner import learning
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

        by_sparse, by_dense = problem.solve(np.arange(len(truth)), random)
        rest = {True: by_sparse[1:], False: by_dense}
        weights = []
        for block, scale in zip(blocks, scales, strict=True):
            own, rest[issparse(block)] = np.split(rest[issparse(block)], [block.shape[1]])
            weights.append(own * np.float32(scale))
        return cls.from_bundle(cls(intents, weights, problem.calibrate(random)).to_bundle())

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

    def solve(self, rows: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Run stochastic gradient descent with dropout. There is no intercept: no evidence must mean no intent."""
        intents = len(self.similarity)
        # Gradients add up over a batch, so one should hold few examples of any one intent.
        size = int(np.clip(max(intents // 2, len(rows) // 500), 1, 32))
        rows = random.permutation(rows)
        batches = [
            (
                *learning.compact_columns(self.sparse[group]),
                self.dense[group],
                (np.arange(len(group)), self.truth[group]),
            )
            for group in np.split(rows, range(size, len(rows), size))
        ]
        by_sparse = np.zeros((self.sparse.shape[1], intents), np.float32)
        by_dense = np.zeros((self.dense.shape[1], intents), np.float32)
        epochs = int(np.clip(round(600 / np.sqrt(len(rows))), 5, 12))
        for (used, sparse, dense, gold), remaining in learning.schedule(batches, epochs, random, "Training intents"):
            sparse = learning.sparse_dropout(sparse, _DROPOUT, random)
            dense = dense * learning.dropout_mask(dense.shape, _DROPOUT, random)
            weights = by_sparse[used]
            scores = sparse @ weights + dense @ by_dense
            scores[gold] -= _MARGIN
            errors = _TRAINING_SOFTMAX.confidences(scores).astype(np.float32)
            errors[gold] -= 1
            errors = errors @ self.similarity * np.float32(remaining)
            by_sparse[used] = weights - sparse.T @ errors
            by_dense -= dense.T @ errors
        return by_sparse, by_dense

    def calibrate(self, random: np.random.Generator) -> Calibration:
        """Cross-validate. A sentence scored without its own intent stands in for one that is out of scope."""
        order = random.permutation(len(self.truth))
        order = order[np.argsort(self.truth[order], kind="stable")]
        # An intent's only example cannot be held out.
        order = order[np.bincount(self.truth)[self.truth[order]] > 1]
        scores, held_out = [], []
        for fold in range(min(_FOLDS, len(order))):
            rows = order[fold::_FOLDS]
            by_sparse, by_dense = self.solve(np.setdiff1d(np.arange(len(self.truth)), rows), random)
            scores.append(self.sparse[rows] @ by_sparse + self.dense[rows] @ by_dense)
            held_out += rows.tolist()
            if len(held_out) >= _ENOUGH_HELD_OUT:
                break
        if not held_out:
            return Calibration()
        known, truth = np.vstack(scores), self.truth[held_out]
        strays = np.where(np.arange(known.shape[1]) == truth[:, None], -1e3, known)
        return Calibration.fit(known, truth, strays)


# Competing with "none" at a fixed score gives the scores an absolute meaning.
_TRAINING_SOFTMAX = Calibration(1.0, 0.0)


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
