"""What annotations show of an entity's outline: how long it gets, and the kinds of word at its two edges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rasa_kor_ner.tagging.tagger import TaggerInput
from rasa_kor_ner.tagging.window_features import USUAL_SPAN_TOKENS
from rasa_kor_ner.text.tokens import Token

_MAX_SPAN_TOKENS = 30
# A few examples do not teach that an emoji or a particle is no part of a name; that none has one at its edge does.
_ODD_EDGE_PENALTY = 4.0


class Shapes(NamedTuple):
    longest: int
    first_classes: list[str]
    last_classes: list[str]

    @classmethod
    def fit(cls, sentences: Sequence[TaggerInput]) -> Shapes:
        names = [sentence.tokens[span.first : span.last + 1] for sentence in sentences for span in sentence.gold]
        longest = int(np.clip(np.quantile(list(map(len, names)), 0.99) + 1, USUAL_SPAN_TOKENS, _MAX_SPAN_TOKENS))
        return cls(longest, *(sorted({_word_class(name[edge]) for name in names}) for edge in (0, -1)))

    def penalties(self, tokens: Sequence[Token], first: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Return what to take off each span's score, unless it is listed."""
        classes = list(map(_word_class, tokens))
        odd_first, odd_last = np.array(
            [[name not in usual for name in classes] for usual in (self.first_classes, self.last_classes)]
        )
        return np.float32(_ODD_EDGE_PENALTY) * (odd_first[first] | odd_last[last])


def _word_class(token: Token) -> str:
    """Names come as nouns, Latin letters, Chinese characters or numbers alike."""
    return "N" if token.pos in ("SL", "SH", "SN") else token.pos[0]
