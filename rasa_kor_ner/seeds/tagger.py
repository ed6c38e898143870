"""The tagger that a seed lexicon becomes. It needs neither the corpus nor the vectors."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rasa_kor_ner.learning import positions
from rasa_kor_ner.lexicon.matcher import Matcher
from rasa_kor_ner.seeds.decoding import Candidate, decode
from rasa_kor_ner.seeds.dictionary import dictionary
from rasa_kor_ner.seeds.features import (
    FEATURES,
    is_proper,
    listing_features,
    reading_features,
    spelling_features,
    window_features,
)
from rasa_kor_ner.seeds.hashing import hash_of, letters_of
from rasa_kor_ner.seeds.mentions import MARGIN, Stream, find_mentions
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.hangul import is_particles
from rasa_kor_ner.text.normalize import name_key
from rasa_kor_ner.text.spans import Label, Span, disjoint
from rasa_kor_ner.text.tokens import NO_MORPHEME, Sentence, Token, cut_offset

MAX_ODDS = 6.0
_NAME_WEIGHT, _WINDOW_WEIGHT = 0.7, 0.5
_STRANGE_CONTEXT = -3.0
"""A bot's messages look little like the corpus, so no context alone outweighs a well-founded name."""
_UNLISTED_BONUS = 1.0
"""The window model was told that the members which the lexicon missed are none, so it is too shy."""


class Compounds(NamedTuple):
    heads: np.ndarray
    """The sorted hashes of the common nouns that end names."""
    head_odds: np.ndarray
    """By head and type, the log odds of a proper noun that is followed by the head."""
    nests: np.ndarray
    """Whether names of the row's type begin names of the column's type."""


class WindowModel(NamedTuple):
    weights: np.ndarray
    """By feature: a column for each type, then `Candidate.goes_on` and `Candidate.began_before`."""
    intercepts: np.ndarray
    pars: np.ndarray
    """By type, a score that most mentions of members reach."""
    leads: np.ndarray
    """By type, the log odds that make up for its having fewer members than its rivals."""


@dataclass(frozen=True, eq=False)
class WeakTagger:
    """Finds the lexicon's names where their context allows, and new ones by their context and spelling."""

    sizes: dict[str, int]
    """The types, each with the number of its members that were met in text."""
    window: WindowModel
    compounds: Compounds
    known: np.ndarray
    """The sorted hashes of the names that were judged in training."""
    odds: np.ndarray
    """Their log odds, by type."""
    given: Matcher
    """The seeds and the accepted words."""
    rejected: Mapping[str, Sequence[str]]
    """The words that are never tagged, by type."""

    @cached_property
    def types(self) -> list[str]:
        return list(self.sizes)

    def tag(self, sentence: Sentence) -> tuple[Span, ...]:
        """Return disjoint spans in text order. Seeds and accepted words have confidence 1."""
        if not sentence.tokens:
            return ()
        given = self.given.longest(sentence)
        found = [
            Span(start, end, Label(self.types[kind]), 1 / (1 + math.exp(-min(odds, MAX_ODDS))))
            for start, end, kind, odds, *_ in decode(sentence.text, self._candidates(sentence), self.compounds.nests)
            if (self.types[kind], name_key(sentence.text[start:end])) not in self._rejected
        ]
        # 레오나르도 디카프리오 is one name, though only 디카프리오 is a seed. But two seeds are two names.
        longer = [span for span in found if _widens_one(span, given)]
        return tuple(disjoint([*longer, *given, *found]))

    @cached_property
    def _rejected(self) -> set[tuple[str, str]]:
        return {(entity, name_key(word)) for entity, words in self.rejected.items() for word in words}

    def _candidates(self, sentence: Sentence) -> list[Candidate]:
        tokens = [part for token in sentence.tokens for part in self._without_particle(token)]
        stream = Stream.of_tokens(tokens)
        mentions = find_mentions(stream)
        known = positions(self.known, mentions.hashes)
        is_full_name = mentions.has_space & dictionary().has_name(mentions.hashes)
        heads = positions(self.compounds.heads, stream.hashes[stream.ids[mentions.end - 1]])
        heads[(mentions.end - mentions.start == 1) | ~is_proper(stream, mentions)] = -1
        is_name = ~mentions.has_space | (known >= 0) | is_full_name
        kept = is_name | (heads >= 0)
        mentions = mentions.take(kept)
        known, is_full_name, is_name, heads = (column[kept] for column in (known, is_full_name, is_name, heads))
        if not len(known):
            return []
        places = list(zip((mentions.start - MARGIN).tolist(), (mentions.end - MARGIN).tolist(), strict=True))
        keys = ["".join([token.norm for token in tokens[first:end]]).replace(" ", "") for first, end in places]
        features = [
            window_features(stream, mentions),
            reading_features(stream, mentions),
            spelling_features(letters_of(keys)),
            listing_features(mentions.hashes),
        ]
        scores = self.window.weights[np.concatenate(features, axis=1)].sum(axis=1) + self.window.intercepts
        local, links = scores[:, :-2], scores[:, -2:]
        judged = _NAME_WEIGHT * self.odds[known] + _WINDOW_WEIGHT * np.maximum(
            local - self.window.pars, _STRANGE_CONTEXT
        )
        odds = np.where(known[:, None] >= 0, judged, local + _UNLISTED_BONUS) + self.window.leads
        odds[~is_name] = -np.inf
        odds[heads >= 0] = np.maximum(odds[heads >= 0], self.compounds.head_odds[heads[heads >= 0]])
        columns = odds.argmax(axis=1), odds.max(axis=1), is_proper(stream, mentions), is_full_name, *links.T
        return [
            Candidate(tokens[first].start, tokens[end - 1].end, *row)
            for (first, end), *row in zip(places, *(column.tolist() for column in columns), strict=True)
        ]

    def _without_particle(self, token: Token) -> Sequence[Token]:
        """Kiwi may take a name and its particle for one unknown word (장혁이); the lexicon knows better."""
        if token.morpheme != NO_MORPHEME or token.pos[:2] != "NN":
            return (token,)
        word = token.norm
        cuts = [at for at in range(max(len(word) - 3, 2), len(word)) if is_particles(word[:at], word[at:])]
        if not cuts:
            return (token,)
        known = positions(self.known, hash_of(letters_of([word, *(word[:at] for at in cuts)])))
        best = int(np.where(known >= 0, self.odds[known].max(axis=1), 0).clip(min=0).argmax())
        if best == 0:
            return (token,)
        at = cuts[best - 1]
        middle = cut_offset(token, at)
        return (
            token._replace(text=token.text[: middle - token.start], end=middle, norm=word[:at]),
            Token(token.text[middle - token.start :], middle, token.end, word[at:], word[at:], "JX", "JX", 0),
        )

    def to_bundle(self) -> Bundle:
        used = np.flatnonzero(self.window.weights.any(axis=1)).astype(np.int32)
        window = self.window._replace(weights=self.window.weights[used])._asdict()
        return Bundle(
            {"sizes": self.sizes, "rejected": dict(self.rejected)},
            {**window, **self.compounds._asdict(), "used": used, "known": self.known, "odds": self.odds},
            {"given": self.given.to_bundle()},
        )

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> WeakTagger:
        data, arrays = bundle.data, bundle.arrays
        weights = np.zeros((FEATURES, len(arrays["intercepts"])), np.float32)
        weights[arrays["used"]] = arrays["weights"]
        window = WindowModel(weights, arrays["intercepts"], arrays["pars"], arrays["leads"])
        given = Matcher.from_bundle(bundle.parts["given"])
        dictionary()  # The first message must not wait for it.
        compounds = Compounds(*(arrays[name] for name in Compounds._fields))
        return cls(data["sizes"], window, compounds, arrays["known"], arrays["odds"], given, data["rejected"])


def _widens_one(span: Span, given: Sequence[Span]) -> bool:
    inside = [other for other in given if other.overlaps(span)]
    if len(inside) != 1 or (inside[0].start, inside[0].end) == (span.start, span.end):
        return False
    return span.start <= inside[0].start and inside[0].end <= span.end
