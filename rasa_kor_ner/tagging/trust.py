"""How far a listing can be trusted, learned from how often the training data annotates what is listed.

A catalogue of films lists 오늘 and 친구, and a list of cities lists only cities. The score learned here is added
to a tagger's own, so that the context still has its say.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.tagging.tagger import Segment, TaggerInput
from rasa_kor_ner.text.tokens import NO_MORPHEME, Token

# What is assumed of a type before any evidence, for a distinctive name and for one made of everyday words.
_PRIOR = {False: 0.9, True: 0.6}
_EVEN_ODDS_SCORE = 6.0
_LEARNED_NAME_SCORE = 2.0
_COUNTED_TOKENS = 3


@dataclass(frozen=True)
class Trust:
    occurrences: Counter[str]
    """How often the training data holds each short run of tokens, annotated or not."""
    annotated: Counter[str]
    """How often it annotates each `type<TAB>name`."""
    right: Counter[str]
    """For each kind of listing, how many names were entities the first time that they were met."""
    met: Counter[str]

    @classmethod
    def fit(cls, sentences: Sequence[TaggerInput]) -> Trust:
        occurrences, annotated = Counter[str](), Counter[str]()
        kinds = {}
        for sentence in sentences:
            tokens = sentence.tokens
            runs = {(at, at + more) for more in range(_COUNTED_TOKENS) for at in range(len(tokens) - more)}
            runs.update(segment[:2] for segment in (*sentence.gold, *sentence.listed))
            norms = [token.norm for token in tokens]
            occurrences.update(["".join(norms[first : last + 1]) for first, last in sorted(runs)])
            annotated.update(_typed_name(tokens, segment) for segment in sentence.gold)
            kinds.update({_typed_name(tokens, name): _kind(tokens, name) for name in sentence.listed})
        # Names that recur are known by heart, and say nothing about the names that are still to be met.
        new = {name: kind for name, kind in kinds.items() if annotated[name] <= 1}
        right = Counter(kind for name, kind in new.items() if annotated[name])
        return cls(occurrences, annotated, right, Counter(new.values()))

    def chance(self, tokens: Sequence[Token], name: Segment, own: bool | None = None) -> float:
        """Return the probability that a listed name is an entity of its type, before looking at its context.

        `own` is for a training sentence: whether it annotates the name. That occurrence is then not counted.
        """
        kind = _kind(tokens, name)
        prior = (self.right[kind] + 2 * _PRIOR[is_everyday(tokens[name.first : name.last + 1])]) / (self.met[kind] + 2)
        occurrences = self.occurrences[_name(tokens, name)] - (own is not None)
        return (self.annotated[_typed_name(tokens, name)] - bool(own) + prior) / (occurrences + 1)

    def score(self, tokens: Sequence[Token], name: Segment, own: bool | None = None) -> float:
        """Return the log-odds that the listing adds, which is little for a name that the tagger has learned."""
        chance = self.chance(tokens, name, own)
        if self.annotated[_typed_name(tokens, name)] - bool(own):
            return _LEARNED_NAME_SCORE * chance
        return max(0.0, _EVEN_ODDS_SCORE + log(chance / (1 - chance)))

    def annotated_names(self) -> list[tuple[str, str]]:
        """Return each annotated name, without its spaces, and its type; the most frequent first."""
        pairs = (typed.split("\t", 1) for typed, _ in self.annotated.most_common())
        return [(name, entity) for entity, name in pairs]

    def to_bundle(self) -> Bundle:
        return Bundle(dict(vars(self)))

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Trust:
        return cls(**{name: Counter(counts) for name, counts in bundle.data.items()})


def _name(tokens: Sequence[Token], name: Segment) -> str:
    return "".join(token.norm for token in tokens[name.first : name.last + 1])


def _typed_name(tokens: Sequence[Token], name: Segment) -> str:
    return f"{name.label.entity}\t{_name(tokens, name)}"


def _kind(tokens: Sequence[Token], name: Segment) -> str:
    return f"{name.label.entity}\t{'everyday' if is_everyday(tokens[name.first : name.last + 1]) else 'distinctive'}"


def is_everyday(name: Sequence[Token]) -> bool:
    """Tell whether a name is a single character, or no more than two ordinary words."""
    if len(name) == 1 and len(name[0].norm) == 1:
        return True
    return len(name) <= 2 and all(t.pos == "SN" or (t.pos != "NNP" and t.morpheme != NO_MORPHEME) for t in name)
