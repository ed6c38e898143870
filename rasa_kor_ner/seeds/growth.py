"""From seeds to a lexicon of up to thousands of words, by their vectors.

Each round fits a classifier of every kind of vector to the lexicon so far, and takes twice as many of the best
words. Earlier members weigh more, and each seed brings in an equal share, so the lexicon follows what the seeds
have in common and not the densest topic near one of them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans

from rasa_kor_ner.progress import progress
from rasa_kor_ner.seeds.fitting import dense_scores, sparse_scores
from rasa_kor_ner.seeds.profiles import Profiles
from rasa_kor_ner.seeds.witnesses import class_verdict, particle_verdict, purity
from rasa_kor_ner.text.pretrained import unit_rows

OUT = -99.0
"""The score of a name that cannot join."""
ENGLISH_PENALTY = 6.0

_ROUNDS = 12
_MAX_ANCHORS = 6
_ANCHOR_PULL = 6.0
_SEED_WEIGHT = 3.0
_SPELLING_WEIGHT = 0.4
_NEGATIVES = 3000
_PEERS = 300
_COMMON_NOUN_PENALTY = 8.0
_CORE, _CORE_SHARE = 100, 0.5
"""The members up to this size keep this share of the say, against a rival."""
_GENERALITY = 4.0
_PURE = 0.6
_KEPT_PURITY = 0.93
_SMALL = 60
"""A lexicon below this size is too small for statistics about it."""
_BROAD = 500
"""A type with this many members, and no rival to set its edge, is broader than its seeds' own kind."""
_MAX_COMMON_NOUNS = 200


class Verdicts(NamedTuple):
    """What the user says of one type, as positions in `Names`."""

    seeds: np.ndarray
    """The words that set the direction."""
    right: np.ndarray
    """The seeds and the other known members."""
    wrong: np.ndarray


def grow(profiles: Profiles, verdicts: Sequence[Verdicts]) -> np.ndarray:
    """Return margins by type and name: positive for the members, and the larger the surer."""
    growths = [_Growth(profiles, own) for own in verdicts]
    for _ in progress(range(_ROUNDS), "Growing the lexicon", "round"):
        growing = [(one, [other for other in growths if other is not one]) for one in growths if one.is_growing]
        for growth, rivals in growing:
            growth.take_members(rivals)
        for growth, rivals in growing:
            growth.refit(rivals)
            growth.review()
    fits = np.array([growth.kept_scores for growth in growths])
    margins = np.array([growth.margins() for growth in growths])
    # A word that any type took goes to the one that it fits best, even if that one stopped growing earlier.
    behind = fits - fits.max(axis=0)
    return np.where(behind < 0, np.minimum(margins, behind), np.maximum(margins, margins.max(axis=0).clip(max=1)))


class _Growth:
    """One type's lexicon. `weights` is positive for the members; `scores` ranks every name."""

    def __init__(self, profiles: Profiles, verdicts: Verdicts) -> None:
        self.profiles, self.verdicts = profiles, verdicts
        self.weights = self.earlier = np.zeros(len(profiles.names))
        self.closeness = profiles.closeness(_anchors(profiles, verdicts.seeds))
        self.is_growing = bool(len(self.closeness))
        nearness = self.closeness.sum(axis=0) / max(len(self.closeness), 1)
        self.is_proper, self.kind_odds = _kind_of_noun(profiles, verdicts.seeds, nearness, self.closeness)
        self.scores = np.where(profiles.has_vector & self.is_growing, 4 * nearness + 0.3 * self.kind_odds, OUT)
        self.size = max(4 * len(self.closeness), len(verdicts.seeds))
        proper_nouns = int(profiles.proper[profiles.has_vector].sum())
        self.limit = max(proper_nouns // 2 if self.is_proper else _MAX_COMMON_NOUNS, self.size)
        self.kept_scores, self.kept_size = np.full(len(nearness), OUT), 0
        self.kept_weights, self.core_scores = self.weights, self.scores
        self.record = self.doubt = 0.0
        self.is_broadening = False

    def take_members(self, rivals: Sequence[_Growth]) -> None:
        has_rival = any(rival.is_growing and rival.is_proper for rival in rivals)
        self.is_broadening = (
            self.size > _BROAD and not has_rival and np.count_nonzero(self.profiles.sampled * self.weights) > _BROAD / 2
        )
        scores = self.scores.copy()
        for rival in rivals:
            scores[rival.scores > self.scores] = scores[rival.verdicts.right] = OUT
        scores[self.verdicts.seeds] = scores[self.verdicts.wrong] = OUT
        weights, newest = np.zeros_like(self.weights), (8 / self.size) ** 0.5
        for closeness in self.closeness:
            chosen = _best(scores + _ANCHOR_PULL * closeness, self.size // len(self.closeness))
            chosen = chosen[scores[chosen] > OUT]
            weights[chosen], scores[chosen] = np.maximum(self.weights[chosen], newest), OUT
        if self.is_broadening:  # Let go of what is peculiar to the seeds: from directors, go on to actors.
            weights = weights.clip(max=1.5 * newest)
        weights[self.verdicts.right] = np.maximum(weights[self.verdicts.right], min(newest, 0.5))
        weights[self.verdicts.seeds] = _SEED_WEIGHT
        self.earlier, self.weights = self.weights, weights

    def refit(self, rivals: Sequence[_Growth]) -> None:
        profiles, words = self.profiles, int(self.profiles.has_vector.sum())
        negative = (profiles.has_vector & (profiles.lot < _NEGATIVES / words)).astype(float)
        # The runners-up are the likeliest unlisted members, so they are no negatives.
        negative[_best(self.scores, min(3 * self.size, words // 3))] = 0
        if self.is_broadening:  # Then many of the other proper nouns are members too.
            negative *= np.where(profiles.proper > 0.5, 0.3, 1)
        negative /= negative.sum()
        for rival in rivals:
            negative += 0.5 * rival.weights / max(rival.weights.sum(), 1) / len(rivals)
        negative[self.verdicts.wrong] += 0.5 / max(len(self.verdicts.wrong), 50)

        mass = 50 * max(1, self.size / 300) ** 0.5
        scores = self.kind_odds.copy()
        for rows, vectors, trust, weight in profiles.views:
            fit = dense_scores(vectors, self.weights[rows] * trust, negative[rows] * trust, mass)
            scores[rows] += weight * trust * fit
        if self.size > _SMALL // 2:
            scores += _SPELLING_WEIGHT * sparse_scores(profiles.spelling_matrix, self.weights, negative, 30)
        if self.size <= _CORE:
            self.core_scores = scores
        elif any(rival.is_proper for rival in rivals):
            # Among many names, the clearest divide is between Korean and foreign ones, whatever their types.
            scores += _CORE_SHARE * (self.core_scores - scores)
        self.scores = np.where(profiles.has_vector, scores, OUT)

    def review(self) -> None:
        """Decide whether to keep this round's lexicon, and whether to go on."""
        size = int((self.weights > 0).sum())
        if self.is_proper:
            self._review_open_class(size)
        else:
            self._review_closed_class(size)
        self.is_growing &= self.size < self.limit
        self.size = min(2 * self.size, self.limit)

    def margins(self) -> np.ndarray:
        edge = np.partition(self.kept_scores, -self.kept_size)[-self.kept_size] if self.kept_size else 0
        return self.kept_scores - edge

    def _review_open_class(self, size: int) -> None:
        """There is no end of people or places, so go on until the newcomers are of another kind."""
        # Squared, the weights give each round the same say. A broad type has outgrown its first rounds.
        members = np.minimum(self.earlier, 1) ** (1 if self.is_broadening and size > 4 * _BROAD else 2)
        newcomers = (self.weights > 0) & (self.earlier == 0)
        verdict = sum(witness(self.profiles, members, newcomers) for witness in (particle_verdict, class_verdict))
        if verdict + self.doubt >= 0 or self.size < _SMALL or not self.kept_size:
            self.kept_scores, self.kept_size, self.record, self.doubt = self.scores, size, verdict, 0.0
            self.kept_weights = self.weights
        elif self.doubt:
            # The rounds that went astray must not keep their words from the rivals.
            self.is_growing = False
            self.scores, self.weights = self.kept_scores, self.kept_weights
        else:
            # The edge lies within this round, unless the next one makes up for it.
            margin = min(max(self.record, 0), 0.2)
            self.kept_size = int(self.kept_size * (size / self.kept_size) ** (margin / (margin - verdict)))
            self.doubt = verdict

    def _review_closed_class(self, size: int) -> None:
        """Colours and dishes are few and shade into related words, so stop once they are less of a cluster."""
        found = purity(self.profiles, self.weights, _best(self.scores, 10_000))
        self.record = max(self.record, found)
        self.is_growing = found >= _KEPT_PURITY * self.record or size < _SMALL / 3
        if self.is_growing:
            self.kept_scores, self.kept_size = self.scores, size
        self.is_growing &= size < _SMALL or found >= _PURE


def _kind_of_noun(
    profiles: Profiles, seeds: np.ndarray, nearness: np.ndarray, closeness: np.ndarray
) -> tuple[bool, np.ndarray]:
    """Return whether the type is one of proper nouns, and what that says of each name, as log odds."""
    proper, nearest = profiles.proper, _best(nearness, 8 * bool(len(closeness)))
    votes = np.concatenate([np.repeat(proper[seeds], 3), proper[nearest]])
    share = (votes.sum() + 0.3) / (len(votes) + 0.6)
    is_proper = bool(share > 0.6)
    share, usual = max(share, 0.97) if is_proper else share, proper[profiles.has_vector].mean()
    odds = proper * np.log(share / usual) + (1 - proper) * np.log((1 - share) / (1 - usual))
    if is_proper:
        # Titles and topic words (대통령, 총선) are as near a name as its peers are, and would lead the lexicon astray.
        odds[profiles.is_common] -= _COMMON_NOUN_PENALTY
        odds -= ENGLISH_PENALTY * profiles.stray_english(seeds)
        keys = profiles.names.keys
        for cosines in closeness:
            # Kiwi tags some names as common nouns (국방부), and then also their peers, which end alike.
            if proper[seed := cosines.argmax()] < 0.5:
                odds[[at for at in _best(cosines, _PEERS) if keys[at][-1] == keys[seed][-1]]] = 2
    else:
        # A word far more frequent than the seeds is likelier to name the type (메뉴, 음식) than to be of it.
        ranks = profiles.frequency_ranks
        odds -= _GENERALITY * np.log(np.median(ranks[seeds]) / 2 / ranks).clip(min=0) if len(seeds) else 0
    return is_proper, odds


def _anchors(profiles: Profiles, seeds: np.ndarray) -> np.ndarray:
    """Return a direction for each seed, or each cluster of many. A compound borrows that of its last token."""
    heads = profiles.names.last_parts[seeds]
    borrows = ~profiles.has_vector[seeds] & (heads >= 0)
    vectors = profiles.joint(np.unique(np.where(borrows, heads, seeds)))
    vectors = unit_rows(vectors[vectors.any(axis=1)])
    if len(vectors) <= _MAX_ANCHORS:
        return vectors
    return unit_rows(KMeans(_MAX_ANCHORS, n_init=1, random_state=0).fit(vectors).cluster_centers_)


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    return np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))
