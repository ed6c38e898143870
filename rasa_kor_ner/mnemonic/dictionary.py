"""Nouns beyond the lists, from the user's corpus. Each takes the kind of its listed neighbours."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from rasa_kor_ner.mnemonic.wordlists import UNUSABLE, blocked_words, is_blocked, nouns_by_kind
from rasa_kor_ner.storage import Bundle, cached
from rasa_kor_ner.text.pretrained import Morpheme, PretrainedVectors, pretrained_vectors, vocabulary

_NEIGHBOURS = 5
_MIN_COSINE = 0.4
_BLOCKED = "blocked"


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
    votes = [kinds[example] for example in nearest]
    # One wrong kind makes nonsense of a sentence, so nearly all neighbours must agree with the nearest.
    sure = votes.count(votes[0]) >= _NEIGHBOURS - 1 and cosines[nearest[0]] >= _MIN_COSINE
    return votes[0] if sure and votes[0] != UNUSABLE and _BLOCKED not in votes else None
