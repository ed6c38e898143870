"""Candidate spans, and the windows of words around their edges as hashed features.

Sentences are laid end to end with padding between them, so that each feature is one array operation for a whole
training set, and a handful for one message.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from rasa_kor_ner.text.tokens import NO_MORPHEME, Token, is_bound

# Longer spans are candidates too when they are annotated or listed, up to the longest that training shows.
USUAL_SPAN_TOKENS = 7
_PADDING = 2
_ATTRIBUTES = [
    "text",
    "lemma",
    "pos",
    "last_pos",
    "spaced_pos",
    "head",
    "tail",
    "head2",
    "tail2",
    "shape",
    "word",
]
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Templates:
    """Features of a token, each one or two `attribute@offset` terms."""

    def __init__(self, role: str, templates: str) -> None:
        names = templates.split()
        terms = [[term.split("@") for term in (name.split("&") * 2)[:2]] for name in names]
        self.attributes = np.array([[_ATTRIBUTES.index(attribute) for attribute, _ in pair] for pair in terms])
        self.offsets = np.array([[int(offset) for _, offset in pair] for pair in terms])
        self._salts = np.array([crc32(f"{role} {name}".encode()) for name in names], np.uint64) * _MIX

    def keys(self, attributes: np.ndarray, positions: np.ndarray) -> np.ndarray:
        terms = attributes[positions[:, None, None] + self.offsets, self.attributes]
        return (terms[:, :, 0] ^ self._salts) * _MIX + terms[:, :, 1]


# Stored models hold the hashes of these names, so a change here needs a new format version.
START = Templates(
    "start",
    "text@0 text@-1 text@-2 lemma@-1 spaced_pos@0 spaced_pos@-1 spaced_pos@-1&spaced_pos@0 head@0 head2@0 shape@0 "
    "word@0 word@-1 text@-1&text@0 text@-2&text@-1 tail@-1 text@-1&pos@0",
)
END = Templates(
    "end",
    "text@0 text@1 text@2 lemma@1 lemma@2 spaced_pos@0 spaced_pos@1 last_pos@0&spaced_pos@1 tail@0 tail2@0 shape@0 "
    "word@0 word@1 word@2 text@0&text@1 text@1&text@2 spaced_pos@1&spaced_pos@2 pos@0&text@1 text@-1",
)
INSIDE = Templates("inside", "text@0 lemma@0 spaced_pos@0 head@0 tail@0 head2@0 tail2@0 text@0&text@1")
SENTENCE = Templates("sentence", "text@0 lemma@0 head2@0 tail2@0 text@0&text@1")
TOKEN_TEMPLATES = (START, END, INSIDE, SENTENCE)
_SPAN_SALTS = np.arange(1, 8, dtype=np.uint64) * _MIX


@dataclass(frozen=True)
class Windows:
    """The tokens and candidate spans of some sentences. Tokens are numbered through all the sentences."""

    sentence: np.ndarray
    """The sentence of each token."""
    token_keys: list[np.ndarray]
    """For each of `TOKEN_TEMPLATES`, a row of feature hashes a token."""
    first: np.ndarray
    last: np.ndarray
    span_keys: np.ndarray

    def span_number(self, first: Sequence[int], last: Sequence[int]) -> np.ndarray:
        """Return the positions of spans that are among the candidates."""
        width = len(self.sentence)
        return np.searchsorted(self.first * width + self.last, np.array(first, int) * width + np.array(last, int))


def windows(sentences: Sequence[Sequence[Token]], also: Sequence[tuple[int, int]], longest: int) -> Windows:
    """Describe the spans of up to `longest` tokens, and `also` these pairs of a first and a last token."""
    padding = [(0,) * (len(_ATTRIBUTES) + 3)] * _PADDING
    rows = list(padding)
    for tokens in sentences:
        rows += _token_rows(tokens) + padding
    table = np.array(rows, np.uint64)
    sizes = np.array([len(tokens) for tokens in sentences])
    sentence = np.arange(len(sizes)).repeat(sizes)
    count = len(sentence)
    position = np.arange(count) + _PADDING * (sentence + 1)

    room = (sizes.cumsum()[sentence] - np.arange(count)) * table[position, -1].astype(int)
    first, extra = (np.arange(longest) < room[:, None]).nonzero()
    last = first + extra
    if also:
        codes = np.union1d(first * count + last, [start * count + end for start, end in also])
        first, last = np.divmod(codes, count)

    token_keys = [templates.keys(table, position) for templates in TOKEN_TEMPLATES]
    return Windows(sentence, token_keys, first, last, _span_keys(table, position[first], position[last]))


def _span_keys(table: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """The whole span's words, tags, size and place, and the pairs of tags and words at its two edges."""
    text, pos = _ATTRIBUTES.index("text"), _ATTRIBUTES.index("pos")
    totals = np.cumsum(table[:, [text, pos, -3, -2]], axis=0)
    words, tags, characters, spaces = (totals[last] - totals[first - 1]).T
    spaces = (spaces - table[first, -2]) << np.uint64(16)
    before, after = table[first - 1, text], table[last + 1, text]
    columns = [
        words,
        tags,
        spaces + (last - first).astype(np.uint64),
        spaces + np.minimum(characters, np.uint64(10)),
        (np.uint64(2) * (before == 0) + (after == 0)).astype(np.uint64),
        table[first, pos] * _MIX + table[last, pos],
        before * _MIX + after,
    ]
    return (np.array(columns).T ^ _SPAN_SALTS) * _MIX


def _token_rows(tokens: Sequence[Token]) -> list[tuple[int, ...]]:
    """Each token's attribute hashes, then its length, whether a space precedes it, and whether a span may begin."""
    words: list[list[Token]] = []
    for token in tokens:
        if not words or words[-1][-1].end < token.start:
            words.append([])
        words[-1].append(token)
    rows = []
    for word in words:
        whole = crc32("".join(token.norm for token in word).encode())
        for at, token in enumerate(word):
            unknown = token.morpheme == NO_MORPHEME
            hashes = _hashes(token.norm, token.lemma, token.pos, token.last_pos, at == 0, unknown)
            rows.append((*hashes, whole, len(token.norm), at == 0, at == 0 or not is_bound(token)))
    return rows


@lru_cache(maxsize=50_000)
def _hashes(text: str, lemma: str, pos: str, last_pos: str, spaced: bool, unknown: bool) -> tuple[int, ...]:
    shape = f"{pos} {min(len(text), 5)} {unknown}"
    values = [
        text,
        lemma + pos[0],
        pos,
        last_pos,
        f"{spaced}{pos}",
        text[:1],
        text[-1:],
        text[:2],
        text[-2:],
        shape,
    ]
    return tuple(crc32(value.encode()) for value in values)
