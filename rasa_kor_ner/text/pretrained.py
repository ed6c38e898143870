"""The word vectors inside Kiwi's language model.

Kiwi only tells the cosine of two morphemes, but a morpheme's cosines to a few hundred fixed landmarks
determine its 256 coordinates up to a rotation (the Nyström method).
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from rasa_kor_ner.storage import Bundle, cached
from rasa_kor_ner.text.kiwi import any_kiwi
from rasa_kor_ner.text.tokens import NO_MORPHEME, Token

DIMENSIONS = 256
_LANDMARKS = range(200, 60_200, 200)
_SAMPLE = range(100, 40_000, 13)
# Raw cosines are all high, because a few directions hold most of the variance. 1 would whiten fully.
_WHITENING = 0.5


class Morpheme(NamedTuple):
    id: int
    form: str
    pos: str


class PretrainedVectors:
    """Unit vectors of morphemes, made on demand. The leading coordinates carry the most variance."""

    dimensions = DIMENSIONS

    def __init__(self, mean: np.ndarray, projection: np.ndarray) -> None:
        self._mean = mean
        self._projection = projection
        self._known: dict[int, np.ndarray] = {NO_MORPHEME: np.zeros(DIMENSIONS, np.float32)}

    def of_tokens(self, tokens: Sequence[Token]) -> np.ndarray:
        return self.of_morphemes([token.morpheme for token in tokens])

    def of_morphemes(self, ids: Sequence[int]) -> np.ndarray:
        """Return a row for each id; it is zero where the model has no vector."""
        known = self._known
        for morpheme in ids:
            if morpheme not in known:
                # One at a time: a batched product rounds differently, and parses must not depend on history.
                known[morpheme] = self._project(_cosines([_with_vector(morpheme)]))[0]
        return np.array([known[morpheme] for morpheme in ids], np.float32).reshape(len(ids), DIMENSIONS)

    def _project(self, cosines: np.ndarray) -> np.ndarray:
        return unit_rows(np.nan_to_num((cosines - self._mean) @ self._projection))

    def to_bundle(self) -> Bundle:
        """Models keep the rotation, as another machine's linear algebra may choose a different one."""
        return Bundle({"source": "pretrained"}, {"mean": self._mean, "projection": self._projection})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> PretrainedVectors:
        mean, projection = bundle.arrays["mean"], bundle.arrays["projection"]
        return _shared.setdefault(projection.tobytes(), cls(mean, projection))


_shared: dict[bytes, PretrainedVectors] = {}


@cache
def pretrained_vectors() -> PretrainedVectors:
    return PretrainedVectors.from_bundle(cached("projection", [1, _WHITENING], _fit_projection))


@cache
def vocabulary() -> list[Morpheme]:
    """Return every morpheme that has a vector, by id. Frequent ones come early."""

    def build() -> Bundle:
        kiwi = any_kiwi()
        near = [found for start in _LANDMARKS[:2] for found in kiwi.most_similar_morphemes(start, top_n=10**6)]
        rows = {(found.id, found.form, found.tag.partition("-")[0]) for found in near if found.form}
        return Bundle({"morphemes": sorted(rows)})

    return [Morpheme(*row) for row in cached("vocabulary", 1, build).data["morphemes"]]


def vocabulary_vectors() -> np.ndarray:
    """Return the float16 vector of each entry of `vocabulary()`. The first call on a machine takes seconds."""

    def build() -> Bundle:
        ids = [morpheme.id for morpheme in vocabulary()]
        blocks = [pretrained_vectors()._project(_cosines(ids[at : at + 4096])) for at in range(0, len(ids), 4096)]
        return Bundle(arrays={"vectors": np.vstack(blocks).astype(np.float16)})

    return cached("pretrained", [1, _WHITENING], build).arrays["vectors"]


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Scale rows to length 1, leaving zero rows as they are."""
    return matrix / np.maximum(np.sqrt((matrix * matrix).sum(axis=-1, keepdims=True)), 1e-9)


def _with_vector(morpheme: int) -> int:
    """The dictionary lists some words twice (아메리카노 as a name and a noun), and only one has a vector."""
    kiwi = any_kiwi()
    if not np.isnan(kiwi.morpheme_similarity(morpheme, _LANDMARKS[0])):
        return morpheme
    entry = kiwi.morpheme(morpheme)
    return _by_form().get((entry.form, entry.tag[0]), morpheme)


@cache
def _by_form() -> dict[tuple[str, str], int]:
    return {(entry.form, entry.pos[0]): entry.id for entry in reversed(vocabulary())}


def _cosines(ids: Sequence[int]) -> np.ndarray:
    kiwi = any_kiwi()
    # The wrapper's argument checks cost more than the cosine.
    cosine = super(type(kiwi), kiwi).morpheme_similarity
    return np.array([list(map(cosine, repeat(morpheme), _LANDMARKS)) for morpheme in ids], np.float32)


def _fit_projection() -> Bundle:
    values, axes = np.linalg.eigh(_cosines(_LANDMARKS).astype(np.float64))
    to_coordinates = axes[:, -DIMENSIONS:] / np.sqrt(values[-DIMENSIONS:])
    sample = _cosines(_SAMPLE)
    mean = sample.mean(axis=0)
    _, spread, components = np.linalg.svd((sample - mean) @ to_coordinates, full_matrices=False)
    projection = to_coordinates @ components.T / spread**_WHITENING
    projection *= np.sign(projection.sum(axis=0))
    return PretrainedVectors(mean, projection.astype(np.float32)).to_bundle()
