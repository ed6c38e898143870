"""Nouns beyond the lists, from Kiwi's dictionary. Each takes the kind of the listed nouns nearest to it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from rasa_kor_ner.mnemonic.wordlists import UNUSABLE, blocked_words, is_blocked, nouns_by_kind
from rasa_kor_ner.storage import Bundle, cached
from rasa_kor_ner.text.pretrained import Morpheme, PretrainedVectors, pretrained_vectors, vocabulary

_NEIGHBOURS = 5
_MIN_COSINE = 0.3
_MIN_AGREEMENT = 0.6
_BLOCKED = "blocked"


@cache
def dictionary_nouns() -> dict[str, list[Morpheme]]:
    """Return nouns of two syllables or more by their first, the most frequent first."""
    by_syllable = defaultdict(list)
    for noun in nouns_by_form().values():
        if len(noun.form) > 1:
            by_syllable[noun.form[0]].append(noun)
    return dict(by_syllable)


def with_kinds(nouns: Iterable[Morpheme]) -> Iterator[tuple[Morpheme, str]]:
    """Yield the nouns that are not listed, are decent, and are clearly of one kind."""
    for noun in nouns:
        if noun.form not in _listed() and not is_blocked(noun.form):
            kind = _kind(noun.id)
            # Of names, only those of places are safe: the others are mostly real people and companies.
            if kind and (noun.pos == "NNP") == (kind == "region"):
                yield noun, kind


@cache
def nouns_by_form() -> dict[str, Morpheme]:
    """Return the nouns that Kiwi's model knows. The lower the id, the more frequent the noun."""
    nouns: dict[str, Morpheme] = {}
    for morpheme in vocabulary():
        if morpheme.pos in ("NNG", "NNP") and morpheme.form.isalpha():
            nouns.setdefault(morpheme.form, morpheme)
    return nouns


@cache
def _listed() -> frozenset[str]:
    return frozenset(noun for nouns in nouns_by_kind().values() for noun in nouns)


@cache
def _examples() -> tuple[list[str], np.ndarray, PretrainedVectors]:
    lists = {**nouns_by_kind(), _BLOCKED: sorted(blocked_words())}
    # A noun of one syllable has several meanings, and its vector may be that of another.
    examples = [
        ("person" if kind == "title" else kind, nouns_by_form()[noun].id)
        for kind, nouns in lists.items()
        for noun in nouns
        if len(noun) > 1 and noun in nouns_by_form()
    ]
    ids = [morpheme for _, morpheme in examples]

    def build() -> Bundle:
        vectors = pretrained_vectors()
        return Bundle(arrays={"examples": vectors.of_morphemes(ids)}, parts={"space": vectors.to_bundle()})

    bundle = cached("mnemonic-nouns", [1, ids], build)
    space = PretrainedVectors.from_bundle(bundle.parts["space"])
    return [kind for kind, _ in examples], bundle.arrays["examples"], space


@cache
def _kind(morpheme: int) -> str | None:
    kinds, examples, space = _examples()
    cosines = examples @ space.of_morphemes([morpheme])[0]
    nearest = np.argsort(-cosines)[:_NEIGHBOURS]
    votes = Counter(kinds[example] for example in nearest)
    kind, count = votes.most_common(1)[0]
    sure = cosines[nearest[0]] >= _MIN_COSINE and count >= _MIN_AGREEMENT * _NEIGHBOURS
    return kind if sure and kind != UNUSABLE and _BLOCKED not in votes else None
