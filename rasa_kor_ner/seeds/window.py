"""The window model: logistic regressions over single mentions, labelled by the lexicon."""

from typing import NamedTuple

import numpy as np

from rasa_kor_ner.progress import progress
from rasa_kor_ner.seeds.features import FEATURES, as_matrix
from rasa_kor_ner.seeds.fitting import fit_sparse
from rasa_kor_ner.seeds.judging import members_of
from rasa_kor_ner.seeds.profiles import Profiles
from rasa_kor_ner.seeds.tagger import WindowModel

_STRENGTH = 0.1
_LEAD, _MAX_LEAD = 0.85, 2.0
_MENTIONS_OF_MEMBER, _MENTIONS_OF_NEAR_MISS, _MENTIONS_OF_OTHER = 6, 2, 0.6
_LITTLE_TEXT = 20_000
_LINK_ROWS = range(200, 40_000)


class Rows(NamedTuple):
    mentions: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


def training_rows(profiles: Profiles, odds: np.ndarray, kind: int) -> Rows:
    """Sample mentions so that a frequent name counts no more than a rare one, as unseen names are rare ones.

    Names that are neither in nor clearly out are left out.
    """
    names, members = profiles.names, members_of(odds)
    is_clear = members.any(axis=0) | (odds[kind] < -1)
    totals = np.bincount(names.owners)
    # Where text is scarce, its contexts must count for more, against the words that lists give without any.
    scarcity = np.clip(_LITTLE_TEXT * 5 / max(names.in_text.sum(), 1), 1, 13)
    wanted = np.where(odds.max(axis=0) > -4, _MENTIONS_OF_NEAR_MISS, _MENTIONS_OF_OTHER)
    rates = np.minimum(
        1, np.where(members[kind], _MENTIONS_OF_MEMBER, wanted) * np.where(profiles.sampled > 0, scarcity, 1) / totals
    )
    # Words from lists show no context, so they are needed only where there is little text.
    need_of_lists = min(1, _LITTLE_TEXT / max(names.in_text.sum(), 1)) ** 2
    chances = (rates * is_clear)[names.owners] * np.where(names.in_text, 1, need_of_lists)
    rows = np.flatnonzero(np.random.default_rng(0).random(len(chances)) < chances)
    owners = names.owners[rows]
    return Rows(rows, members[kind][owners], (_STRENGTH * np.minimum(totals, 3 * scarcity) / totals / rates)[owners])


def fit_window_model(profiles: Profiles, odds: np.ndarray) -> WindowModel:
    models, pars = [], []
    for kind in progress(range(len(odds)), "Fitting the window model", "type"):
        mentions, labels, weights = training_rows(profiles, odds, kind)
        features = np.hstack([profiles.windows[mentions], profiles.own_features(mentions)])
        coefficients, intercept = fit_sparse(as_matrix(features), labels, weights)
        models.append((coefficients, intercept))
        of_members = coefficients[features[labels]].sum(axis=1) + intercept
        pars.append(np.quantile(of_members, 0.2) if labels.any() else 0)
    members = members_of(odds)
    columns, intercepts = zip(*models, *_fit_links(profiles, members.any(axis=0)), strict=True)
    by_type = (np.array(values, np.float32) for values in (intercepts, pars, _leads(profiles, members)))
    return WindowModel(np.column_stack(columns), *by_type)


def _leads(profiles: Profiles, members: np.ndarray) -> np.ndarray:
    """Of several types of proper nouns, the one with the fewest members has missed the most, and errs the least."""
    sizes = members.sum(axis=1) + 1
    is_open = members @ profiles.proper > sizes / 2
    return is_open * _LEAD * np.log(sizes[is_open].max(initial=1) / sizes).clip(0, _MAX_LEAD)


def _fit_links(profiles: Profiles, members: np.ndarray) -> list[tuple[np.ndarray, float]]:
    """Learn which names tend to have another name right after them (히스), and right before them (레저)."""
    names, stream = profiles.names, profiles.names.stream
    rows = np.flatnonzero(members[names.owners] & names.in_text)
    if len(rows) < _LINK_ROWS.start:
        return [(np.zeros(FEATURES, np.float32), -2.0)] * 2
    rows = rows[:: len(rows) // _LINK_ROWS.stop + 1]
    mentions, matrix = names.mentions.take(rows), as_matrix(profiles.own_features(rows))
    is_part = stream.is_noun & (np.isin(stream.hashes, names.hashes[members]) | stream.is_proper)
    weights = np.full(len(rows), _STRENGTH)
    return [fit_sparse(matrix, is_part[stream.ids[at]], weights) for at in (mentions.end, mentions.start - 1)]
