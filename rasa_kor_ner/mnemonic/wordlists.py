"""The words that sentences are made of, read from the lists in `words/`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rasa_kor_ner.mnemonic.grammar import Role, Slot, noun_roles
from rasa_kor_ner.text.files import read_yaml
from rasa_kor_ner.text.hangul import final_consonant, particle_after
from rasa_kor_ner.text.kiwi import any_kiwi

UNUSABLE = "unusable"
_ENDINGS = [
    (Role.FINAL, [("었", "EP"), ("다", "EF")]),
    (Role.AND_THEN, [("고", "EC")]),
    (Role.AND_THEN, [("더니", "EC")]),
    (Role.WHEREUPON, [("자", "EC")]),
    (Role.RELATIVE, [("은", "ETM")]),
    (Role.RELATIVE, [("던", "ETM")]),
]
_MAYBE_IRREGULAR = {final_consonant(stem) for stem in "듣굽짓"}


class Form(NamedTuple):
    """A word as it stands in a sentence, with its particle or ending."""

    text: str
    word: str
    """The same for all forms of a word."""
    head: str
    """The form by which the language model judges how well the word follows another."""
    slot: Slot


@cache
def _read(name: str) -> Any:
    return read_yaml(Path(__file__).with_name("words") / f"{name}.yml")


def _words(listed: str) -> list[str]:
    return [word.replace("_", " ") for word in listed.split()]


@cache
def nouns_by_kind() -> dict[str, list[str]]:
    return {kind: _words(words) for kind, words in _read("nouns").items()}


@cache
def blocked_words() -> frozenset[str]:
    return frozenset(word for words in _read("blocked").values() for word in words.split())


@cache
def _blocked_parts() -> re.Pattern[str]:
    return re.compile("|".join(_read("blocked")["inside"].split()))


def is_obscene(text: str) -> bool:
    """Return whether a text holds a word that offends wherever it stands."""
    return bool(_blocked_parts().search(text))


def is_blocked(text: str) -> bool:
    return text in blocked_words() or is_obscene(text)


@cache
def _noun_slots(kind: str) -> list[tuple[Slot, str]]:
    kinds = frozenset({kind})
    asked = {frame["particle"] for frame in _read("verbs") if kind in frame.get("kinds", "").split()}
    free = [(Slot(role, kinds), particle) for role, particle in noun_roles(kind)]
    return free + [(Slot(Role.ARGUMENT, kinds, particle), particle) for particle in sorted(asked)]


def noun_forms(noun: str, kind: str) -> list[Form]:
    """Return a noun with each particle that its kind can take."""
    return [Form(noun + particle_after(noun, particle), noun, noun, slot) for slot, particle in _noun_slots(kind)]


@cache
def listed_forms() -> dict[str, list[Form]]:
    """Return every form of every listed word, by its first syllable."""
    forms = [*_modifiers(), *_verbs(plain_only=False)]
    for kind, nouns in nouns_by_kind().items():
        if kind != UNUSABLE:
            forms += [form for noun in nouns for form in noun_forms(noun, kind)]
    by_syllable = defaultdict(list)
    for form in dict.fromkeys(forms):
        by_syllable[form.text[0]].append(form)
    return dict(by_syllable)


@cache
def plain_verbs() -> list[Form]:
    """Return the verbs that may close a clause without standing for a keyword."""
    return list(_verbs(plain_only=True))


def _modifiers() -> Iterator[Form]:
    lists = _read("modifiers")
    groups = [(Slot(Role.WHEN), lists["when"]), (Slot(Role.HOW), lists["how"])]
    groups.append((Slot(Role.SURNAME, frozenset({"title"})), lists["surnames"]))
    groups += [(Slot(Role.MODIFIER, frozenset(key.split())), words) for key, words in lists["before"].items()]
    for slot, words in groups:
        yield from (Form(word, word, word, slot) for word in _words(words))


def _verbs(plain_only: bool) -> Iterator[Form]:
    kiwi = any_kiwi()
    for frame in _read("verbs"):
        kinds, particle = frozenset(frame.get("kinds", "").split()), frame.get("particle", "")
        plain, _, others = frame["stems"].partition("|")
        for entry in (plain if plain_only else plain + others).split():
            stem = entry.rstrip("*")
            tag = "VV-I" if entry != stem else "VV-R" if final_consonant(stem) in _MAYBE_IRREGULAR else "VV"
            texts = [kiwi.join([(stem, tag), *ending], lm_search=False) for _, ending in _ENDINGS]
            for text, (role, _) in zip(texts, _ENDINGS, strict=True):
                # Once 놀 or 밀 has lost its consonant, nobody reads 논 or 민 as a verb.
                if len(text) > 1 or not final_consonant(stem):
                    yield Form(text, f"{stem}다", texts[0], Slot(role, kinds, particle))
