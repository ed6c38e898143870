"""What was learned, for people to read: ranked names, and the contexts that suggest a type."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from rasa_kor_ner.seeds.features import as_matrix
from rasa_kor_ner.seeds.fitting import fit_sparse
from rasa_kor_ner.seeds.names import Names
from rasa_kor_ner.seeds.profiles import Profiles
from rasa_kor_ner.seeds.review import Row
from rasa_kor_ner.seeds.window import training_rows
from rasa_kor_ner.text.pretrained import unit_rows

_EXAMPLE_TOKENS = 6
_MIN_TEMPLATE_COUNT = 3


@dataclass(frozen=True)
class Template:
    entity: str
    text: str
    """A context, with `[ ]` where the name stands."""
    probability: float
    """That a name in this context is of the type, judged by the context alone."""
    count: int
    """Among the sampled mentions, so that one frequent name makes no template."""


def describe(
    profiles: Profiles, entity: str, chosen: np.ndarray, odds: np.ndarray, seeds: Mapping[int, str]
) -> list[Row]:
    """Return a row for each chosen name. `seeds` gives the seeds' own spellings by position."""
    names, mentions = profiles.names, profiles.names.mentions
    anchors = np.array(list(seeds), int)
    anchors = anchors[profiles.joint(anchors).any(axis=1)]
    cosines = profiles.joint(chosen) @ unit_rows(profiles.joint(anchors)).T
    ends = np.append(names.firsts[1:], len(names.owners))
    rows = []
    for name, near in zip(chosen.tolist(), cosines, strict=True):
        own = range(names.firsts[name], ends[name])
        spellings = [names.text(mentions.start[at], mentions.end[at]) for at in own[:: len(own) // 7 + 1]]
        example = _example(names, mentions.start[own[0]], mentions.end[own[0]]) if names.in_text[own[0]] else ""
        nearest = seeds[anchors[near.argmax()]] if near.any() else ""
        score, count = round(float(expit(odds[name])), 3), int(names.counts[name])
        rows.append(Row(entity, max(spellings, key=spellings.count), "", score, count, nearest, example))
    return rows


def find_templates(profiles: Profiles, odds: np.ndarray, kind: int, entity: str, top: int) -> list[Template]:
    """Return the contexts, of one token before and two after, that are both telling and frequent."""
    names, stream = profiles.names, profiles.names.stream
    rows, labels, weights = training_rows(profiles, odds, kind)
    seen = names.in_text[rows]
    coefficients, intercept = fit_sparse(as_matrix(profiles.windows[rows[seen]]), labels[seen], 5 * weights[seen])
    mentions = names.mentions.take(names.in_text)
    chances = expit(sum((coefficients[column[names.in_text]] for column in profiles.windows.T), np.float32(intercept)))
    is_member = odds[kind][names.owners[names.in_text]] >= 0
    keys = np.zeros(len(chances), np.uint64)
    for place in (mentions.start - 1, mentions.end, mentions.end + 1):
        keys = keys * np.uint64(1_000_003) + stream.hashes[stream.ids[place]]
    _, firsts, groups, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    probabilities = np.bincount(groups, chances) / counts
    merits = probabilities**2 * np.log(counts) * (np.bincount(groups, is_member) >= _MIN_TEMPLATE_COUNT)
    templates = []
    for group in np.argsort(-merits, kind="stable")[: min(top, np.count_nonzero(merits))]:
        start, end = mentions.start[firsts[group]], mentions.end[firsts[group]]
        text = _around(names, [start - 1, start, end, end + 2], " ")
        templates.append(Template(entity, text, round(float(probabilities[group]), 3), int(counts[group])))
    return templates


def _example(names: Names, start: int, end: int) -> str:
    ids, first, last = names.stream.ids, start, end
    while ids[first - 1] and (start - first < _EXAMPLE_TOKENS):
        first -= 1
    while ids[last] and (last - end < _EXAMPLE_TOKENS):
        last += 1
    return _around(names, [first, start, end, last], names.text(start, end))


def _around(names: Names, edges: Sequence[int], inside: str) -> str:
    first, start, end, last = edges
    before, after = (" " * bool(names.stream.spaced[at]) for at in (start, end))
    return f"{names.text(first, start)}{before}[{inside}]{after}{names.text(end, last)}".strip()
