"""From scored, overlapping candidates to the names of a sentence."""

from collections.abc import Iterable
from typing import NamedTuple

_ODDS_PER_LETTER = 2.0
_HOPELESS = -5.0
_LINK_BOTH_LIKELY, _LINK_NO_SPACE, _LINK_THRESHOLD = 2.0, 1.5, -2.0


class Candidate(NamedTuple):
    start: int
    end: int
    kind: int
    odds: float
    is_proper: bool
    goes_on: float
    """The log odds that a word like this has another name right after it."""
    began_before: float


def decode(text: str, candidates: list[Candidate]) -> list[Candidate]:
    """Take the likely candidates, long ones first, and link each to the neighbours that complete its name."""
    likely = _by_merit(one for one in candidates if one.odds > 0)
    if not likely:
        return []
    heads = {one.start for one in likely if not one.is_proper}
    partners = _by_merit(one for one in candidates if _HOPELESS < one.odds <= 0 and (one.is_proper or one.end in heads))
    chosen, taken = [], set[int]()
    for candidate in [*likely, *partners]:
        if taken.isdisjoint(covered := range(candidate.start, candidate.end)):
            chosen.append(candidate)
            taken.update(covered)
    names: list[Candidate] = []
    for right in sorted(chosen):
        if names and _are_linked(text, left := names[-1], right):
            # Korean puts the head last: 미국 법무부 is an organisation.
            kind = right.kind if right.odds > 0 else left.kind
            names[-1] = right._replace(start=left.start, kind=kind, odds=max(left.odds, right.odds))
        else:
            names.append(right)
    return [name for name in names if name.odds > 0]


def _by_merit(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda one: -one.odds - _ODDS_PER_LETTER * (one.end - one.start))


def _are_linked(text: str, left: Candidate, right: Candidate) -> bool:
    gap = text[left.end : right.start]
    if gap.strip() or max(left.odds, right.odds) <= 0:
        return False
    if not gap and right.odds > 0 and not right.is_proper:  # A kind of the right one: 치즈돈까스.
        return True
    bonus = _LINK_BOTH_LIKELY * (min(left.odds, right.odds) > 0) + _LINK_NO_SPACE * (not gap)
    return left.goes_on + right.began_before + bonus > _LINK_THRESHOLD
