"""From scored, overlapping candidates to the names of a sentence."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

_ODDS_PER_LETTER = 2.0
_HOPELESS, _NEAR_MISS = -5.0, -3.0
_LINK_BOTH_LIKELY, _LINK_NO_SPACE, _LINK_THRESHOLD = 2.0, 1.5, -2.0


class Candidate(NamedTuple):
    start: int
    end: int
    kind: int
    odds: float
    is_proper: bool
    is_full_name: bool
    """Whether it has several words, and Kiwi lists them as one name."""
    goes_on: float
    """The log odds that a word like this has another name right after it."""
    began_before: float


def decode(text: str, candidates: list[Candidate], nests: np.ndarray) -> list[Candidate]:
    """Take the likely candidates, long ones first, and link each to the neighbours that complete its name."""
    likely = _by_merit(one for one in candidates if one.odds > 0)
    if not likely:
        return []
    likely = _by_merit([*likely, *_full_names(candidates, likely)])
    starts, ends = ({one[edge] for one in likely if not one.is_proper} for edge in (0, 1))
    partners = _by_merit(
        one
        for one in candidates
        if _HOPELESS < one.odds <= 0
        and (one.is_proper or one.end in starts or (one.start in ends and one.odds > _NEAR_MISS))
    )
    chosen, taken = [], set[int]()
    for candidate in [*likely, *partners]:
        if taken.isdisjoint(covered := range(candidate.start, candidate.end)):
            chosen.append(candidate)
            taken.update(covered)
    names: list[Candidate] = []
    for right in sorted(chosen):
        if names and _are_linked(text, left := names[-1], right, nests):
            # Korean puts the head last: 미국 법무부 is an organisation.
            kind = right.kind if right.odds > 0 else left.kind
            names[-1] = right._replace(start=left.start, kind=kind, odds=max(left.odds, right.odds))
        else:
            names.append(right)
    return [name for name in names if name.odds > 0]


def _full_names(candidates: list[Candidate], likely: list[Candidate]) -> Iterator[Candidate]:
    """A listed name is as likely as its first or last word, unless it is hopeless as a whole."""
    for full in candidates:
        if full.is_full_name and _HOPELESS < full.odds <= 0:
            for part in likely:
                if part.kind == full.kind and (part.start == full.start or part.end == full.end):
                    yield full._replace(odds=part.odds)


def _by_merit(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda one: -one.odds - _ODDS_PER_LETTER * (one.end - one.start))


def _are_linked(text: str, left: Candidate, right: Candidate, nests: np.ndarray) -> bool:
    gap = text[left.end : right.start]
    if gap.strip() or max(left.odds, right.odds) <= 0:
        return False
    if not gap and any(one.odds > 0 and not one.is_proper for one in (left, right)):  # A compound: 치즈돈까스.
        return True
    if left.kind != right.kind and min(left.odds, right.odds) > 0 and gap:  # 미국 법무부, but not 김무성 새누리당.
        return bool(nests[left.kind, right.kind])
    bonus = _LINK_BOTH_LIKELY * (min(left.odds, right.odds) > 0) + _LINK_NO_SPACE * (not gap)
    return left.goes_on + right.began_before + bonus > _LINK_THRESHOLD
