"""Hashed features of a mention: the window around it, how Kiwi read it, and its letters.

Each function returns one row of feature numbers for each mention or name. 0 stands for no feature.
"""

import numpy as np
from scipy import sparse

from rasa_kor_ner.seeds.dictionary import dictionary
from rasa_kor_ner.seeds.mentions import Mentions, Stream

_BITS = 19
FEATURES = 1 << _BITS
WINDOW_FEATURES = 10
_MIX = np.uint64(0xD6E8FEB86659FD93)
_SALTS = np.cumprod(np.full(128, 0xA0761D6478BD642F, np.uint64))
_WINDOW, _READING, _LISTING, _SPELLING = 0, 32, 64, 96
_INNER_LETTERS = 8
_OFFSETS = np.arange(3)


def window_features(stream: Stream, mentions: Mentions) -> np.ndarray:
    """Two tokens before the mention and three after it, where a particle usually takes the first place."""
    before, after = stream.ids[mentions.start - 1 - _OFFSETS[:2, None]], stream.ids[mentions.end + _OFFSETS[:, None]]
    left, far_left = stream.hashes[before]
    right, far_right, farthest = stream.hashes[after]
    left_tag, right_tag = stream.last_tags[before[0]], stream.tags[after[0]]
    left_gap, right_gap = stream.spaced[mentions.start], stream.spaced[mentions.end]
    columns = [
        left + left_gap,
        far_left,
        far_left * _MIX + left,
        left_tag * 2 + left_gap,
        right + right_gap,
        far_right,
        farthest,
        right * _MIX + far_right,
        right_tag * 2 + right_gap,
        stream.tags[after[1]] * _MIX + right_tag,
    ]
    return _numbered(np.array(columns, np.uint64).T, _WINDOW)


def reading_features(stream: Stream, mentions: Mentions) -> np.ndarray:
    """The tokens that Kiwi made of the mention, and what its dictionary of names says of them."""
    ends = stream.ids[np.array([mentions.start, mentions.end - 1])]
    size = mentions.end - mentions.start
    several = size > 1
    first_tag, last_tag = stream.tags[ends].astype(int) * 6 + stream.unknown[ends] * 3 + stream.capitals[ends]
    first_length, last_length = np.minimum(stream.lengths[ends], 4).astype(np.int64)
    first_hash, last_hash = stream.hashes[ends]
    classes, kinds = dictionary().look_up(stream.hashes[ends])
    listed = classes.astype(int) * 8 + kinds
    columns = [
        size * 2 + mentions.has_space,
        first_tag * 2 + several,
        last_tag * 2 + several,
        ((first_tag * 512 + last_tag) * 8 + size) * 2 + mentions.has_space,
        ((first_length * 8 + last_length) * 8 + size) * 2 + mentions.has_space,
        first_hash * several,
        last_hash * several,
        listed[0] * several,
        listed[1] * several,
    ]
    return _numbered(np.array([column.astype(np.uint64) for column in columns]).T, _READING)


def listing_features(hashes: np.ndarray) -> np.ndarray:
    """What Kiwi's dictionary of names says of a whole name."""
    classes, kinds = dictionary().look_up(hashes)
    return _numbered(np.array([classes, classes.astype(int) * 8 + kinds], np.uint64).T, _LISTING)


def is_proper(stream: Stream, mentions: Mentions) -> np.ndarray:
    return stream.is_proper[stream.ids[mentions.start]]


def spelling_features(letters: np.ndarray) -> np.ndarray:
    """The letters of a name, alone and in pairs, and those at its ends."""
    length = (letters > 0).sum(axis=1)
    first, second = letters[:, 0].astype(np.int64), letters[:, 1]
    last, before_last = letters[np.arange(len(letters)), length - _OFFSETS[1:, None]].astype(np.int64)
    size = np.minimum(length, 7)
    # The high bits of a code point tell Latin letters, Hanja and Hangul apart.
    scripts = np.minimum(first >> 6, 2) + (first >= 0xAC00), np.minimum(last >> 6, 2) + (last >= 0xAC00)
    ends = [
        size,
        (scripts[0] * 4 + scripts[1]) * 8 + size,
        first,
        last,
        first * 8 + size,
        last * 8 + size,
        second.astype(int) * 8 + size,
        (first << 21) + second,
        (before_last << 21) + last,
    ]
    inner = letters[:, :_INNER_LETTERS].astype(np.uint64)
    singles = _numbered(inner.reshape(-1, 1), _SPELLING).reshape(inner.shape)
    return np.hstack([_numbered(np.array(ends, np.uint64).T, _SPELLING + 1), singles * (inner > 0)])


def as_matrix(features: np.ndarray) -> sparse.csr_matrix:
    present = features > 0
    rows = np.concatenate([[0], np.cumsum(present.sum(axis=1))])
    return sparse.csr_matrix((np.ones(rows[-1], np.float32), features[present], rows), (len(features), FEATURES))


def _numbered(values: np.ndarray, salt: int) -> np.ndarray:
    mixed = (values + _SALTS[salt : salt + values.shape[1]]) * _MIX
    return ((mixed ^ mixed >> np.uint64(32)) * _MIX >> np.uint64(64 - _BITS)).astype(np.int32)
