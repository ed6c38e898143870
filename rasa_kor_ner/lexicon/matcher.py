"""The one matcher of listed names: ontologies, lookup tables and lexicons."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.hangul import is_particles
from rasa_kor_ner.text.normalize import clean, name_key
from rasa_kor_ner.text.spans import Label, Span, disjoint
from rasa_kor_ner.text.tokens import NO_MORPHEME, Sentence, Token, cut_offset, is_bound

MAX_NAME_LENGTH = 300
MAX_NAMES = 5_000_000
_NONE = -1


class Entry(NamedTuple):
    name: str
    entity: str
    value: str | None = None
    """The canonical name, where `name` is an alias."""


class Matcher:
    """Finds names whatever their spacing, letter case or Unicode form, but never inside another word.

    Names can only begin and end at a few places in a sentence, so each stretch between two is looked up in a hash
    table, and the time does not depend on the number of names.
    """

    def __init__(self) -> None:
        self.entities: dict[str, int] = {}
        # Entries with one key form a linked list in flat arrays: a million tuples would double the memory.
        self._last_entry: dict[str, int] = {}
        self._previous = array("i")
        self._entity = array("i")
        self._values: list[str] = []
        self._longest_from: dict[str, int] = {}
        self._labels: list[Label] = []

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> Matcher:
        matcher = cls()
        for name, entity, value in entries:
            matcher._add(name, entity, value)
            # Few people type the end of 집으로... or 맘마미아!
            if len(bare := name.rstrip(".…!? ")) < len(name.rstrip()):
                matcher._add(bare, entity, value or name)
        return matcher

    def __len__(self) -> int:
        return len(self._values)

    def entries(self) -> Iterator[Entry]:
        """Yield every entry. A name comes back as it was given where it is its own value, else as its key."""
        for key, last in self._last_entry.items():
            for at in reversed(list(self._chain(last))):
                value = self._values[at]
                yield Entry(value if name_key(value) == key else key, self._labels[self._entity[at]].entity, value)

    def matches(self, sentence: Sentence) -> list[Span]:
        """Return every listed name in the sentence, once for each of its types. They may overlap."""
        if not self._values:
            return []
        tokens = sentence.tokens
        keys = [token.norm.replace(" ", "") for token in tokens]
        joined, edges = "".join(keys), [0, *accumulate(map(len, keys))]
        owner = [at for at, key in enumerate(keys) for _ in key]
        found = []
        for first, start in enumerate(edges[:-1]):
            if not _can_begin(tokens, first):
                continue
            reach = min(start + self._longest_from.get(joined[start], 0), len(joined))
            for end in range(start + 1, reach + 1):
                entry = self._last_entry.get(joined[start:end])
                if entry is None:
                    continue
                last = owner[end - 1]
                offset = _end_offset(tokens, first, last, end - edges[last])
                if offset is not None:
                    found += self._spans(entry, tokens[first].start, offset, sentence.text)
        return found

    def longest(self, sentence: Sentence) -> list[Span]:
        return longest_names(sentence, self.matches(sentence))

    def to_bundle(self) -> Bundle:
        data = {"entities": list(self.entities), "keys": list(self._last_entry), "values": self._values}
        arrays = {"last": list(self._last_entry.values()), "previous": self._previous, "entity": self._entity}
        return Bundle(data, {name: np.array(values, np.int32) for name, values in arrays.items()})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Matcher:
        matcher = cls()
        for entity in bundle.data["entities"]:
            matcher._entity_id(entity)
        for key, last in zip(bundle.data["keys"], bundle.arrays["last"].tolist(), strict=True):
            matcher._index(key, last)
        matcher._previous = array("i", bundle.arrays["previous"].tobytes())
        matcher._entity = array("i", bundle.arrays["entity"].tobytes())
        matcher._values = bundle.data["values"]
        return matcher

    def _add(self, name: str, entity: str, value: str | None) -> None:
        key = name_key(name)
        if len(key) > MAX_NAME_LENGTH:
            raise KorNerError(
                f"The {entity} name '{name[:30]}…' has more than {MAX_NAME_LENGTH} characters. "
                "Check that this column holds names."
            )
        if len(self._values) >= MAX_NAMES:
            raise KorNerError(f"There are more than {MAX_NAMES:,} names, which is the limit. List fewer.")
        entity_id, last = self._entity_id(entity), self._last_entry.get(key, _NONE)
        value = clean(value or name).strip()
        if not key or (last != _NONE and self._holds(last, entity_id, value)):
            return
        self._index(key, len(self._values))
        self._previous.append(last)
        self._entity.append(entity_id)
        self._values.append(key if value == key else value)

    def _holds(self, last: int, entity_id: int, value: str) -> bool:
        """Spellings of one name stay apart (한 여름, 한여름); an alias keeps its first value, so chains are short."""
        known = [self._values[at] for at in self._chain(last) if self._entity[at] == entity_id]
        return value in known or (bool(known) and name_key(value) != name_key(known[0]))

    def _index(self, key: str, entry: int) -> None:
        self._last_entry[key] = entry
        if len(key) > self._longest_from.get(key[0], 0):
            self._longest_from[key[0]] = len(key)

    def _entity_id(self, entity: str) -> int:
        if entity not in self.entities:
            self.entities[entity] = len(self._labels)
            self._labels.append(Label(entity))
        return self.entities[entity]

    def _chain(self, entry: int) -> Iterator[int]:
        while entry != _NONE:
            yield entry
            entry = self._previous[entry]

    def _spans(self, last: int, start: int, end: int, text: str) -> list[Span]:
        """One span a type, in file order, with the spelling that the user typed if it is listed."""
        typed = clean(text[start:end])
        values: dict[int, str] = {}
        for at in reversed(list(self._chain(last))):
            if self._entity[at] not in values or self._values[at] == typed:
                values[self._entity[at]] = self._values[at]
        return [Span(start, end, self._labels[entity], 1.0, value) for entity, value in values.items()]


def longest_names(sentence: Sentence, matches: Sequence[Span]) -> list[Span]:
    """Choose among matches without a model: the longest, and none that is the root of a verb (사랑 in 사랑해)."""
    verbs = {token.start for token in sentence.tokens if token.pos in ("XSV", "XSA")}
    return disjoint(sorted((span for span in matches if span.end not in verbs), key=lambda s: s.start - s.end))


def _can_begin(tokens: Sequence[Token], at: int) -> bool:
    if at == 0 or tokens[at - 1].end < tokens[at].start:
        return True
    return not is_bound(tokens[at]) and tokens[at - 1].last_pos != "XPN"


def _end_offset(tokens: Sequence[Token], first: int, last: int, length: int) -> int | None:
    """Return where a name ends if it takes `length` characters of the token `last`, or None inside a word."""
    token = tokens[last]
    attached = []
    for before, after in zip(tokens[last : last + 4], tokens[last + 1 : last + 5], strict=False):
        if before.end < after.start or not after.norm.isalpha():
            break
        attached.append(after)
    tail = token.norm[length:] + "".join(after.norm for after in attached)
    if length >= len(token.norm.replace(" ", "")):
        is_stem = bool(attached) and attached[0].pos[0] == "E" and token.last_pos[0] in "VXE"
        # The 신 of 신고 is a verb, but Kiwi also reads verbs into the syllables of names that it does not know.
        return None if is_stem and (first == last or not is_particles(token.norm, tail)) else token.end
    # Kiwi may leave a particle on a name that it does not know, but 고양이 is a word of its own.
    if (token.morpheme == NO_MORPHEME or first < last) and is_particles(token.norm[:length], tail):
        return cut_offset(token, length)
    return None
