"""Pieces that our learned models share: minibatches, dropout, feature look-up and compact weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cache
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_matrix
from threadpoolctl import LibController, ThreadpoolController

from rasa_kor_ner.progress import progress
from rasa_kor_ner.storage import Bundle

Batch = TypeVar("Batch")
_NO_ROWS = csr_matrix((0, 0))


@cache
def _blas_libraries() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_thread() -> Iterator[None]:
    """Our products are too small to share among threads, and one thread gives the same sums on any machine."""
    # The controller's own `limit` describes every library anew, which is a twentieth of a parse.
    before = [(library, library.get_num_threads()) for library in _blas_libraries()]
    for library, _ in before:
        library.set_num_threads(1)
    try:
        yield
    finally:
        for library, threads in before:
            library.set_num_threads(threads)


def schedule(
    batches: Sequence[Batch], epochs: int, random: np.random.Generator, label: str
) -> Iterator[tuple[Batch, float]]:
    """Yield the batches of each epoch in a new order, with the share of training that is still to come."""
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    with one_thread():
        for step, at in enumerate(progress(order, label, "batch")):
            yield batches[at], 1 - step / len(order)


def sparse_rows(values: np.ndarray, columns: np.ndarray, pointers: np.ndarray, width: int) -> csr_matrix:
    """Return a CSR matrix of arrays that are known to fit. For one message, SciPy's checks cost more than its sums."""
    matrix = copy(_NO_ROWS)
    matrix.data, matrix._shape = values, (len(pointers) - 1, width)
    matrix.indices, matrix.indptr = columns.astype(np.int32, copy=False), pointers.astype(np.int32, copy=False)
    return matrix


def compact_columns(matrix: csr_matrix) -> tuple[np.ndarray, csr_matrix]:
    """Return the columns in use and the matrix without the others, so that a step touches few weights."""
    used, indices = np.unique(matrix.indices, return_inverse=True)
    return used, sparse_rows(matrix.data, indices, matrix.indptr, len(used))


def dropout_mask(shape: tuple[int, ...], rate: float, random: np.random.Generator) -> np.ndarray:
    draws = np.frombuffer(random.bytes(int(np.prod(shape))), np.uint8).reshape(shape)
    return (draws >= round(256 * rate)) * np.float32(1 / (1 - rate))


def sparse_dropout(matrix: csr_matrix, rate: float, random: np.random.Generator) -> csr_matrix:
    data = matrix.data * dropout_mask(matrix.data.shape, rate, random)
    return sparse_rows(data, matrix.indices, matrix.indptr, matrix.shape[1])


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
    places = np.minimum(known.searchsorted(keys), len(known) - 1)
    return np.where(known[places] == keys, places, -1).astype(np.int32)
