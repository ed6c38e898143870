"""The quarter of a million multi-word names that Kiwi ships, each with a Wikidata class.

The classes are opaque numbers here. Which of them goes with an entity type is learned like any other feature.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from rasa_kor_ner.learning import positions
from rasa_kor_ner.seeds.hashing import hash_of, letters_of
from rasa_kor_ner.storage import Bundle, cached

_PURITY_LEVELS = (0.6, 0.9)


@dataclass(frozen=True, eq=False)
class Dictionary:
    hashes: np.ndarray
    """Sorted hashes of the names, and of the single words in them."""
    classes: np.ndarray
    """The class of a name, or the most common class of the names that hold a word. Never 0."""
    kinds: np.ndarray
    """`WHOLE` for a name; for a word, a higher number that tells how often and how purely it has that class."""

    WHOLE = 1

    def look_up(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the class and the kind of each text, both 0 where it is not listed."""
        at = positions(self.hashes, hashes)
        return self.classes[at] * (at >= 0), self.kinds[at] * (at >= 0)

    def has_name(self, hashes: np.ndarray) -> np.ndarray:
        return self.look_up(hashes)[1] == self.WHOLE


@cache
def dictionary() -> Dictionary:
    return Dictionary(**cached("names", 1, _read).arrays)


def _read() -> Bundle:
    numbers: dict[str, int] = {}
    entries: dict[str, tuple[int, int]] = {}
    uses: dict[str, list[int]] = defaultdict(list)
    for line in (files("kiwipiepy_model") / "multi.dict").read_text(encoding="utf-8").splitlines():
        name, *_, comment = [*line.casefold().split("\t", 1), *line.split("#")[1:2]]
        if comment.startswith(" Q") and name[0] != "#":
            number = numbers.setdefault(comment, len(numbers) + 1)
            entries[name.replace(" ", "")] = number, Dictionary.WHOLE
            for word in name.split():
                uses[word].append(number)
    for word, classes in uses.items():
        number, count = (classes[0], 1) if len(classes) == 1 else Counter(classes).most_common(1)[0]
        purity = sum(count / (len(classes) + 1) >= level for level in _PURITY_LEVELS)
        entries.setdefault(word, (number, Dictionary.WHOLE + 1 + purity))
    hashes = hash_of(letters_of(list(entries)))
    order = np.argsort(hashes)
    classes, kinds = np.array(list(entries.values()), np.uint8)[order].T
    return Bundle(arrays={"hashes": hashes[order], "classes": classes, "kinds": kinds})
