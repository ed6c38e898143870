"""The odds that each name is of each type, rare names and those that Kiwi cuts into pieces included."""

from collections.abc import Sequence

import numpy as np

from rasa_kor_ner.seeds.fitting import sparse_scores
from rasa_kor_ner.seeds.growth import ENGLISH_PENALTY, OUT, Verdicts
from rasa_kor_ner.seeds.profiles import Profiles
from rasa_kor_ner.seeds.witnesses import class_verdict

_NEGATIVES = 12_000
_MAX_SHORTFALL = 5
_COMMON_NOUN_RELIEF = 13.0
_GROUP_LIKENESS = 0.5
_CLASS_DOUBT = -0.1
_USAGE_VARIANCE = 0.05
"""How much true members differ in their use, however often each is seen."""


def judge(profiles: Profiles, margins: np.ndarray, verdicts: Sequence[Verdicts]) -> np.ndarray:
    """Return log odds by type and name, from a name's margin, its spelling and all of its contexts."""
    odds = _overruled(margins.copy(), verdicts)
    members = members_of(odds)
    for kind, own in enumerate(members):
        if not own.any():
            continue
        runner_up = np.sort(odds[kind])[-min(int(1.5 * own.sum()) + 100, len(own))]
        clear = profiles.has_vector & (odds[kind] <= runner_up) & ~own
        share = min(_NEGATIVES / max(clear.sum(), 1), 1)
        negative = (clear & (profiles.lot < share)) / share + (members.any(axis=0) & ~own)
        negative[verdicts[kind].wrong] += 10
        odds[kind] = _reconsider(profiles, margins[kind], verdicts[kind].seeds, own, negative)
    return _overruled(odds, verdicts)


def members_of(odds: np.ndarray) -> np.ndarray:
    """Return, by type and name, whether the name is likely of that type and likelier than of any other."""
    return (odds >= 0) & (odds >= odds.max(axis=0))


def _reconsider(
    profiles: Profiles, margins: np.ndarray, seeds: np.ndarray, members: np.ndarray, negative: np.ndarray
) -> np.ndarray:
    names = profiles.names
    spelling = sparse_scores(profiles.spelling_matrix, members * 1.0, negative, 0.5 * members.sum())
    likeness, usage = _usage(profiles, members, negative)
    typical = spelling - np.quantile(spelling[members], 0.2)
    with_vector = 1.5 * margins + 0.4 * typical.clip(-5, 5) + 0.35 * usage.clip(-6, 9)

    is_open = profiles.proper[members].mean() > 0.5
    if is_open and profiles.is_common[seeds].any():
        # Growth kept common nouns out. Like the seed, some are names all the same, by their use and their spelling.
        with_vector += profiles.is_common * (_COMMON_NOUN_RELIEF + 3 * profiles.nameness + 1.5 * typical.clip(-5, 5))

    seen = profiles.sampled > 0
    prior = np.log(((members & seen).sum() + 0.1) / (seen.sum() + 1))
    without = prior + spelling + usage.clip(-8, 4)
    without -= 1.5 * (names.mentions.has_space[names.firsts] & (profiles.classes == 0))
    # 송강호씨 is used just like 송강호, but it is a member with a suffix. 산둥성 looks more of a place than 산둥.
    stems, last = names.stems, names.last_parts
    has_suffix = (stems >= 0) & members[stems] & ~((last >= 0) & members[last])
    has_suffix &= (names.counts[stems] >= 2 * names.counts) & (spelling < spelling[stems])
    without[has_suffix] = np.minimum(without[has_suffix], -3)
    # A weak vector may let a name in, but not keep it out.
    by_usage = without + (usage - 4).clip(0, 2)
    with_vector = np.where(profiles.vector_trust < 0.55, np.maximum(with_vector, by_usage), with_vector)
    # A lone syllable is mostly a piece of some other word, unless the text shows otherwise.
    is_stray = (profiles.lengths == 1) & (profiles.sampled < 5)
    odds = np.where(profiles.has_vector, with_vector, without) - 4 * is_stray
    odds -= is_open * ENGLISH_PENALTY * profiles.stray_english(seeds)
    if profiles.has_little_text and is_open:
        is_proper = (profiles.proper > 0.5) & ~has_suffix
        odds += is_proper * _shortfall(profiles, members, np.where(is_proper, odds, OUT), likeness)
    return odds


def _shortfall(profiles: Profiles, members: np.ndarray, odds: np.ndarray, likeness: np.ndarray) -> float:
    """Return how far below 0 the names are, as a group, still used like members.

    Little text gives few names a vector, so the lexicon stops short, and one name's contexts cannot show it.
    """
    for depth in range(_MAX_SHORTFALL):
        band = (odds < -depth) & (odds >= -depth - 1)
        weights = band * profiles.sampled / (profiles.sampled + 3)
        is_alike = weights.sum() >= 5 and np.average(likeness, weights=weights) >= _GROUP_LIKENESS
        if not is_alike or class_verdict(profiles, members * 1.0, band) < _CLASS_DOUBT:
            return depth
    return _MAX_SHORTFALL


def _usage(profiles: Profiles, members: np.ndarray, negative: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how like the members each name is used, and the log likelihood ratio that follows.

    A linear score of the mean context is scaled to 0 for the negatives and 1 for the members. Its noise shrinks
    with the number of mentions, so one lucky context counts for little.
    """
    sampled = profiles.sampled
    trust = sampled / (sampled + 10)
    positive, negative = members * trust, negative * trust * ~members
    if not (positive.any() and negative.any()):
        return np.zeros(len(sampled)), np.zeros(len(sampled))
    scores = sparse_scores(profiles.contexts, positive, negative, 15_000)
    low, high = np.average(scores, weights=negative), np.average(scores, weights=positive)
    if high <= low:
        return np.zeros(len(sampled)), np.zeros(len(sampled))
    usage = (scores - low) / (high - low)
    rare = (negative > 0) & (sampled <= np.quantile(sampled[negative > 0], 0.2))
    noise = np.mean(usage[rare] ** 2 * sampled[rare])
    return usage, (usage - 0.5) * sampled / (noise + _USAGE_VARIANCE * sampled + 1e-9)


def _overruled(odds: np.ndarray, verdicts: Sequence[Verdicts]) -> np.ndarray:
    for own in verdicts:
        odds[:, own.right] = OUT
    for kind, own in enumerate(verdicts):
        odds[kind, own.right], odds[kind, own.wrong] = -OUT, OUT
    return odds
