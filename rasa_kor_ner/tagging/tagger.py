"""What a tagger is given and what it returns. Everything around that is shared, in `extractor`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.spans import Label
from rasa_kor_ner.text.tokens import Token


class Segment(NamedTuple):
    """A labelled run of tokens, `last` included."""

    first: int
    last: int
    label: Label
    score: float = 1.0


@dataclass(frozen=True)
class TaggerInput:
    tokens: Sequence[Token]
    listed: Sequence[Segment] = ()
    """Listed names, which may overlap, scored with the log-odds that their listing is worth.

    In training, each is scored as if this sentence's own annotations had not been seen.
    """
    dense: np.ndarray | None = None
    """A row a token, from the pipeline's featurizers."""
    gold: Sequence[Segment] = ()


class Tagger(Protocol):
    def tag(self, sentence: TaggerInput) -> list[Segment]:
        """Return the entities, each scored with its probability. Where they overlap, the likeliest is kept."""

    def to_bundle(self) -> Bundle: ...


def likely_segments(
    chances: np.ndarray, first: np.ndarray, last: np.ndarray, labels: Sequence[Label], least: float | np.ndarray
) -> list[Segment]:
    """Return the spans that reach their `least` probability, given a row a span and a column a label."""
    least = np.broadcast_to(least, len(chances))
    segments = []
    for span in np.flatnonzero(chances.sum(axis=1) >= least):
        # Doubt about the role is no doubt about the entity.
        label = labels[chances[span].argmax()]
        chance = min(float(chances[span] @ [other.entity == label.entity for other in labels]), 1.0)
        if chance >= least[span]:
            segments.append(Segment(int(first[span]), int(last[span]), label, chance))
    return segments
