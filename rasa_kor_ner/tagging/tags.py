"""Spans as BILOU tags. A tag is a pair of a place and a label's number, and "outside" is a label of single tokens."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

OUTSIDE = 0
PLACES = BEGIN, INSIDE, LAST, UNIT = range(4)


class Run(NamedTuple):
    """Tokens from `first` to `last`, both included, with the number of their label."""

    first: int
    last: int
    label: int


def to_tags(runs: Iterable[Run], length: int) -> np.ndarray:
    """Return a row a token, of its place and its label. The runs must be disjoint."""
    tags = np.tile([UNIT, OUTSIDE], (length, 1))
    for first, last, label in runs:
        tags[first : last + 1] = INSIDE, label
        tags[first, 0], tags[last, 0] = (BEGIN, LAST) if first < last else (UNIT, UNIT)
    return tags


def to_runs(tags: np.ndarray) -> list[Run]:
    """Return runs that cover every token, so each token outside the entities is a run of its own."""
    places, labels = tags.T
    firsts, lasts = (np.flatnonzero((places == edge) | (places == UNIT)) for edge in (BEGIN, LAST))
    return list(map(Run, firsts.tolist(), lasts.tolist(), labels[firsts].tolist()))
