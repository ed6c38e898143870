"""Every stretch of tokens that could be a name, in a corpus or in one message."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rasa_kor_ner.seeds.hashing import MAX_LENGTH, hash_of, joined, letters_of
from rasa_kor_ner.text.corpus import Word
from rasa_kor_ner.text.tokens import NO_MORPHEME, Token

MAX_TOKENS = 4
MARGIN = MAX_TOKENS
"""Documents are this many `EDGE` tokens apart, so that no window needs a bounds check."""
EDGE = Word("", "", "", "", "", NO_MORPHEME)

_NOUNS = ["NNP", "NNG", "SL", "SH"]
# Kiwi cuts a name that it does not know into whatever its syllables spell: 이연걸 becomes MM + MM + NNG.
_PIECES = ["NNB", "NR", "NP", "MM", "XPN", "XSN", "XR", "IC", "MAG", "SN"]
_VERB_MAKERS = ["XSV", "XSA"]
_OTHERS = ["", "JKS", "JKC", "JKG", "JKO", "JKB", "JKV", "JKQ", "JX", "JC", "VV", "VA", "VX", "VCP", "VCN", "MAJ"]
_MARKS = ["EP", "EF", "EC", "ETN", "ETM", "SF", "SP", "SS", "SSO", "SSC", "SE", "SO", "SW"]
TAGS = {tag: code for code, tag in enumerate([*_NOUNS, *_PIECES, *_VERB_MAKERS, *_OTHERS, *_MARKS])}
_AFTER_NOUNS = len(_NOUNS)
_AFTER_PIECES = _AFTER_NOUNS + len(_PIECES)
_AFTER_VERB_MAKERS = _AFTER_PIECES + len(_VERB_MAKERS)


class Stream(NamedTuple):
    """Tokens with `MARGIN` edges around each document. `ids` and `spaced` go by token, the rest by word."""

    ids: np.ndarray
    spaced: np.ndarray
    hashes: np.ndarray
    lengths: np.ndarray
    tags: np.ndarray
    last_tags: np.ndarray
    unknown: np.ndarray
    capitals: np.ndarray
    """0 for none at the start, 1 for some, 2 for all."""

    @property
    def is_noun(self) -> np.ndarray:
        return self.tags < _AFTER_NOUNS

    @property
    def is_proper(self) -> np.ndarray:
        """Whether each word is a proper noun, a noun that Kiwi does not know, or a capitalized word."""
        is_korean = (self.tags == TAGS["NNP"]) | (self.tags == TAGS["NNG"]) & (self.unknown > 0)
        return is_korean | (self.capitals > 0) & (self.lengths > 1)

    @classmethod
    def of(cls, words: Sequence[Word | Token], ids: np.ndarray, spaced: np.ndarray) -> Stream:
        letters = letters_of([word.norm.replace(" ", "") for word in words])
        other = len(TAGS)
        facts = np.array(
            [
                (
                    TAGS.get(w.pos, other),
                    TAGS.get(w.last_pos, other),
                    w.morpheme == NO_MORPHEME,
                    w.text[:1].isupper() + w.text.isupper(),
                )
                for w in words
            ],
            np.uint8,
        ).T
        # Kiwi takes ㅋㅋㅋ for an unknown noun.
        facts[:2, ((letters >> 8 == 0x11) | (letters >> 8 == 0x31)).any(axis=1)] = TAGS["SW"]
        lengths = (letters > 0).sum(axis=1, dtype=np.int8)
        return cls(ids, spaced, hash_of(letters), lengths, *facts)

    @classmethod
    def of_tokens(cls, tokens: Sequence[Token]) -> Stream:
        edges = [0] * MARGIN
        gaps = [at == 0 or tokens[at - 1].end < token.start for at, token in enumerate(tokens)]
        ids = np.array([*edges, *range(1, len(tokens) + 1), *edges])
        return cls.of([EDGE, *tokens], ids, np.array([True] * MARGIN + gaps + [True] * MARGIN))


class Mentions(NamedTuple):
    """Stretches `[start, end)` of a stream."""

    start: np.ndarray
    end: np.ndarray
    hashes: np.ndarray
    """Of the text without its spaces, so that neither spacing nor Kiwi's cuts tell mentions of a name apart."""
    has_space: np.ndarray

    def take(self, which: np.ndarray) -> Mentions:
        return Mentions(*(part[which] for part in self))


def find_mentions(stream: Stream) -> Mentions:
    """Return the nouns and the runs of noun-like tokens, but no root of a verb (the 주문 of 주문한다)."""
    ids, spaced = stream.ids, stream.spaced
    tags, lengths = np.maximum(stream.tags, stream.last_tags)[ids], stream.lengths[ids]
    is_piece = tags < _AFTER_PIECES
    makes_verb = (stream.tags >= _AFTER_PIECES) & (stream.tags < _AFTER_VERB_MAKERS)
    can_follow = spaced | ~makes_verb[ids]
    # Inside a word, a name begins after a mark or a particle, or with a noun too long to be a stray syllable.
    can_begin = is_piece & (spaced | (tags < _AFTER_NOUNS) & (lengths > 1))
    can_begin[1:] |= is_piece[1:] & (tags[:-1] >= TAGS["SF"])

    start = np.flatnonzero(can_begin).astype(np.int32)
    hashes, length = stream.hashes[ids[start]], lengths[start]
    has_noun, has_space = tags[start] < _AFTER_NOUNS, np.zeros(len(start), bool)
    is_number = tags[start] == TAGS["SN"]
    found = []
    for size in range(1, MAX_TOKENS + 1):
        end = start + size
        fits = (
            (has_noun | (length <= 3) & ~has_space & ~is_number & (size > 1)) & can_follow[end] & (length < MAX_LENGTH)
        )
        found.append((start[fits], end[fits], hashes[fits], has_space[fits]))
        grows = np.flatnonzero(is_piece[end] & (length < MAX_LENGTH))
        if size == MAX_TOKENS or not len(grows):
            break
        start, end, length, is_number = start[grows], end[grows], length[grows], is_number[grows]
        hashes = joined(hashes[grows], length, stream.hashes[ids[end]])
        has_noun, has_space = has_noun[grows] | (tags[end] < _AFTER_NOUNS), has_space[grows] | spaced[end]
        length = length + lengths[end]
    return Mentions(*map(np.concatenate, zip(*found, strict=True)))
