"""Finding the items that a typed title names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.text.hangul import jamo
from rasa_kor_ner.text.normalize import name_key

MAX_NEAR_TITLES = 5
_MAX_TITLE_LENGTH = 300
# In fewer letters than three syllables have, one change makes another real name: 마녀, 마더.
_LETTERS_PER_TYPO = 7
_MAX_TYPOS = 2
_NEAR_SIMILARITY = 0.6

_QUALIFIER = re.compile(r"(?<=.)\([^()]*\)$")
_PUNCTUATION = re.compile(r"[\W_]")
_NUMBER = re.compile(r"\d+|[ivx]+$")


@dataclass(frozen=True)
class TitleMatch:
    """The items that a text may name, best first. There are none for an unknown title."""

    items: tuple[int, ...]
    exact: bool
    """Whether the items bear this title, give or take spacing, case and a typo, or only come near it."""

    @property
    def sure(self) -> int | None:
        """The one item that is meant, or None if the user must be asked."""
        return self.items[0] if self.exact and len(self.items) == 1 else None


class UnclearTitle(KorNerError):
    """A title that no item bears, or that several do."""

    def __init__(self, title: str, candidates: Sequence[str], match: TitleMatch) -> None:
        self.title = title
        self.candidates = tuple(candidates)
        """The title of each of `items`."""
        self.items = match.items
        listed = ", ".join(
            f"'{name}' (item {item})" for name, item in islice(zip(candidates, match.items, strict=True), 10)
        )
        if match.exact:
            message = f"Several items are called '{title}': {listed}. Choose one by its item number."
        else:
            advice = f"Did you mean {listed}?" if listed else "Check it, or search by description."
            message = f"No item is called '{title[:_MAX_TITLE_LENGTH]}'. {advice}"
        super().__init__(message)


class TitleIndex:
    def __init__(self, titles: Sequence[str]) -> None:
        self._titles = titles
        bearers = defaultdict(list)
        for item, title in enumerate(titles):
            key = name_key(title)
            # 괴물 (2006년 영화) is also 괴물.
            for spelling in {_spelling(key), _spelling(_QUALIFIER.sub("", key))}:
                bearers[spelling].append(item)
        self._bearers = dict(bearers)
        self._spellings = list(bearers)

    def find(self, text: str) -> TitleMatch:
        key = name_key(text)
        spelling = _spelling(key)
        if items := self._bearers.get(spelling):
            as_written = [item for item in items if name_key(self._titles[item]) == key]
            # Punctuation tells C++ from C#, but a bare 괴물 does not rule out 괴물 (2006년 영화).
            qualified = any(
                _QUALIFIER.sub("", name_key(self._titles[item])) == key for item in set(items) - set(as_written)
            )
            return TitleMatch(tuple(items if qualified or not as_written else as_written), exact=True)
        if not key or len(key) > _MAX_TITLE_LENGTH:
            return TitleMatch((), exact=False)
        near = process.extract(
            spelling,
            self._spellings,
            scorer=OSA.normalized_similarity,
            score_cutoff=_NEAR_SIMILARITY,
            limit=MAX_NEAR_TITLES,
        )
        mistyped = [other for other, _, _ in near if _is_typo(spelling, other)]
        if len(mistyped) == 1:
            return TitleMatch(self._items_of(mistyped), exact=True)
        longer = sorted((other for other in self._spellings if spelling in other), key=len) if len(key) > 1 else []
        ranked = [*mistyped, *longer[:MAX_NEAR_TITLES], *(other for other, _, _ in near)]
        return TitleMatch(self._items_of(ranked)[:MAX_NEAR_TITLES], exact=False)

    def _items_of(self, spellings: Iterable[str]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(item for spelling in spellings for item in self._bearers[spelling]))


def _spelling(key: str) -> str:
    return jamo(_PUNCTUATION.sub("", key) or key)


def _is_typo(typed: str, title: str) -> bool:
    """Another number is a sequel, and another syllable a different name."""
    allowed = min(max(len(typed), len(title)) // _LETTERS_PER_TYPO, _MAX_TYPOS)
    return (
        OSA.distance(typed, title) <= allowed
        and _NUMBER.findall(typed) == _NUMBER.findall(title)
        and abs(len(typed) - len(title)) < 2
    )
