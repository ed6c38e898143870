"""Pieces that our learned models share: minibatches, dropout, feature look-up and compact weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_matrix
from threadpoolctl import ThreadpoolController

from rasa_kor_ner.progress import progress
from rasa_kor_ner.storage import Bundle

Batch = TypeVar("Batch")


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def one_thread() -> AbstractContextManager:
    """Our products are too small to share among threads, and one thread gives the same sums on any machine."""
    return _blas().limit(limits=1)


def schedule(
    batches: Sequence[Batch], epochs: int, random: np.random.Generator, label: str
) -> Iterator[tuple[Batch, float]]:
    """Yield the batches of each epoch in a new order, with the share of training that is still to come."""
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    with one_thread():
        for step, at in enumerate(progress(order, label, "batch")):
            yield batches[at], 1 - step / len(order)


def compact_columns(matrix: csr_matrix) -> tuple[np.ndarray, csr_matrix]:
    """Return the columns in use and the matrix without the others, so that a step touches few weights."""
    used, indices = np.unique(matrix.indices, return_inverse=True)
    return used, csr_matrix((matrix.data, indices, matrix.indptr), (matrix.shape[0], len(used)))


def dropout_mask(shape: tuple[int, ...], rate: float, random: np.random.Generator) -> np.ndarray:
    draws = np.frombuffer(random.bytes(int(np.prod(shape))), np.uint8).reshape(shape)
    return (draws >= round(256 * rate)) * np.float32(1 / (1 - rate))


def sparse_dropout(matrix: csr_matrix, rate: float, random: np.random.Generator) -> csr_matrix:
    data = matrix.data * dropout_mask(matrix.data.shape, rate, random)
    return csr_matrix((data, matrix.indices, matrix.indptr), matrix.shape)


def pack_rows(weights: np.ndarray) -> Bundle:
    """Store a byte a weight and a scale a row: a quarter of the size, for no measurable accuracy."""
    scale = np.abs(weights).max(axis=1, keepdims=True, initial=1e-12) / np.float32(127)
    return Bundle(arrays={"levels": np.rint(weights / scale).astype(np.int8), "scale": scale})


def unpack_rows(bundle: Bundle) -> np.ndarray:
    return bundle.arrays["levels"] * bundle.arrays["scale"]


def positions(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Return each key's position in the sorted array `known`, or -1."""
    if not len(known):
        return np.full(keys.shape, -1, np.int32)
    places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return np.where(known[places] == keys, places, -1).astype(np.int32)
