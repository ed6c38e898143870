"""A second reading of a message with one typo mended, for finding its intent.

Entities never use it: a new name may well be one letter away from a known word.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.hangul import is_syllable, jamo
from rasa_kor_ner.text.normalize import clean
from rasa_kor_ner.text.tokens import Token, Tokenizer

_UNSEEN = 0.2
# Both the training data and Kiwi's language model must find the mended text this much likelier.
_LEAST_ODDS = 10.0
_LEAST_LOG_GAIN = 5.0
_TRIES = 2


class Speller:
    """Knows which syllables follow each other in the training data."""

    def __init__(self, pairs: dict[str, int]) -> None:
        self._pairs = pairs
        self._after: dict[tuple[str, str], list[str]] = {}
        for pair in pairs:
            for pattern in _patterns(pair[1]):
                self._after.setdefault((pair[0], pattern), []).append(pair[1])

    @classmethod
    def fit(cls, texts: Iterable[str]) -> Speller:
        return cls(Counter(one + other for text in texts for one, other in pairwise(f" {clean(text)} ")))

    def mended(self, text: str, log_probability: float, tokenizer: Tokenizer) -> list[Token] | None:
        """Return the tokens of the text with one letter changed, if that is clearly what was meant."""
        padded = f" {clean(text)} "
        for _, at, syllable in sorted(self._changes(padded), reverse=True)[:_TRIES]:
            tokens, score = tokenizer.analyze(padded[1:at] + syllable + padded[at + 1 : -1])
            if score - log_probability >= _LEAST_LOG_GAIN:
                return tokens
        return None

    def _changes(self, text: str) -> Iterator[tuple[float, int, str]]:
        count = self._pairs.get
        counts = [count(one + other, _UNSEEN) for one, other in pairwise(text)]
        for at, (left, right) in enumerate(pairwise(counts), 1):
            if left != _UNSEEN and right != _UNSEEN:
                continue
            before, typed, after = text[at - 1], text[at], text[at + 1]
            for pattern in _patterns(typed):
                for syllable in self._after.get((before, pattern), ()):
                    odds = self._pairs[before + syllable] * count(syllable + after, _UNSEEN) / (left * right)
                    if odds >= _LEAST_ODDS:
                        yield odds, at, syllable

    def to_bundle(self) -> Bundle:
        return Bundle({"pairs": self._pairs})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Speller:
        return cls(bundle.data["pairs"])


@lru_cache(maxsize=20_000)
def _patterns(character: str) -> tuple[str, ...]:
    """Return a syllable with each of its three letters blanked in turn."""
    letters = jamo(character).ljust(3)
    return tuple(f"{letters[:at]}?{letters[at + 1 :]}" for at in range(3)) if is_syllable(character) else ()
