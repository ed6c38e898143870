"""How each type's names are built from other words: 강남 경찰서 is a place and a head, 미국 법무부 two names."""

from __future__ import annotations

import numpy as np

from rasa_kor_ner.seeds.judging import members_of
from rasa_kor_ner.seeds.profiles import Profiles
from rasa_kor_ner.seeds.tagger import Compounds

_SURE = 2.0
_HEAD_BONUS, _NO_HEAD = 3.0, -9.0
_LEAST_SHARE = 0.1
"""A type's names are built in some way if this share of them is."""
_FREQUENT = 20


def learn_compounds(profiles: Profiles, odds: np.ndarray) -> Compounds:
    is_name = profiles.has_vector & (profiles.proper > 0.5)
    sure = members_of(odds) & (odds > _SURE) & is_name
    heads, head_odds = _heads(profiles, is_name, sure)
    order = np.argsort(profiles.names.hashes[heads])
    return Compounds(profiles.names.hashes[heads[order]], head_odds[order].astype(np.float32), _nests(profiles, sure))


def _heads(profiles: Profiles, is_name: np.ndarray, sure: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the common nouns in which a type's names end more often than others do, and their odds by type."""
    keys = profiles.names.keys
    nouns = {keys[at]: at for at in np.flatnonzero(profiles.is_common).tolist()}
    pairs = [
        (name, nouns[ending])
        for name in np.flatnonzero(is_name).tolist()
        for size in range(2, len(keys[name]) - 1)
        if (ending := keys[name][-size:]) in nouns
    ]
    names, endings = np.array(pairs, int).reshape(-1, 2).T
    heads, places = np.unique(endings, return_inverse=True)
    odds = np.full((len(heads), len(sure)), _NO_HEAD)
    for kind, members in enumerate(sure):
        inside, outside = (np.bincount(places[side[names]], minlength=len(heads)) for side in (members, ~members))
        own = np.where(inside > 1, np.log((inside + 1e-9) / (outside + 2)) + _HEAD_BONUS, _NO_HEAD)
        # Few people are named 공주 or 박사: after such a type's names, the same words are titles.
        if len(np.unique(names[members[names] & (own[places] > 0)])) >= _LEAST_SHARE * members.sum():
            odds[:, kind] = own
    is_used = (odds > 0).any(axis=1)
    return heads[is_used], odds[is_used]


def _nests(profiles: Profiles, sure: np.ndarray) -> np.ndarray:
    keys, is_frequent = profiles.names.keys, profiles.names.counts >= _FREQUENT
    kinds = {keys[at]: kind for kind, members in enumerate(sure) for at in np.flatnonzero(members & is_frequent)}
    counts = np.zeros((len(sure), len(sure)))
    for outer, at in zip(*np.nonzero(sure), strict=True):
        starts = (keys[at][:cut] for cut in range(2, len(keys[at]) - 1))
        for inner in {kinds[start] for start in starts if start in kinds}:
            counts[inner, outer] += 1
    return counts > _LEAST_SHARE * sure.sum(axis=1)
