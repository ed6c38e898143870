"""Entities from a tagger, listed names and seed spans together. Both taggers are used through this."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

import numpy as np

from rasa_kor_ner.lexicon.matcher import longest_names
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.tagging.cuts import Cuts, cut_tokens, learn_cuts
from rasa_kor_ner.tagging.tagger import Segment, Tagger, TaggerInput
from rasa_kor_ner.tagging.trust import Trust
from rasa_kor_ner.text.normalize import clean
from rasa_kor_ner.text.spans import Span, disjoint
from rasa_kor_ner.text.tokens import Sentence, Token

AnyTagger = TypeVar("AnyTagger", bound=Tagger)

# A tagger with few examples knows few contexts. In the others, a name this trustworthy stands by its listing alone.
_TRUSTED_NAME = 0.8
_TRUSTED_SEED_SPAN = 0.4
# Where a corpus gave this many names for each annotation, a tagger must be this sure to add to them.
_NAMES_PER_ANNOTATION = 50
_SURE_GUESS = 0.9


@dataclass(frozen=True)
class Evidence:
    """What is known about a sentence before it is tagged."""

    sentence: Sentence
    listed: Sequence[Span] = ()
    """The matches of the ontology and the lookup tables."""
    seeded: Sequence[Span] = ()
    """The spans found by the model that was grown from seeds."""
    dense: np.ndarray | None = None
    lexicon_sizes: Mapping[str, int] = field(default_factory=dict)
    """For each seeded type, how many of its names that model met in text."""


@dataclass(frozen=True)
class Extractor(Generic[AnyTagger]):
    tagger: AnyTagger | None
    """None where nothing is annotated."""
    types: frozenset[str]
    led_by_seeds: frozenset[str]
    """The seeded types whose lexicon far outweighs their annotations."""
    cuts: Cuts
    trust: Trust

    @classmethod
    def fit(
        cls,
        evidence: Sequence[Evidence],
        annotations: Sequence[Sequence[Span]],
        fit_tagger: Callable[[Sequence[TaggerInput]], AnyTagger],
        report: Callable[[str], None] = lambda problem: None,
    ) -> Extractor[AnyTagger]:
        """Train. `report` is told of each annotation that cannot be learned."""
        counts = Counter(span.label.entity for spans in annotations for span in spans)
        types = frozenset(counts)
        sizes = {entity: size for item in evidence for entity, size in item.lexicon_sizes.items()}
        led_by_seeds = frozenset(entity for entity in sizes if sizes[entity] >= _NAMES_PER_ANNOTATION * counts[entity])
        cuts = learn_cuts((item.sentence for item in evidence), annotations)
        inputs = []
        for item, spans in zip(evidence, annotations, strict=True):
            given = _tagger_input(item, cuts, types)
            gold = segments_of(given.tokens, disjoint(sorted(spans, key=lambda span: span.start - span.end)))
            if len(gold) < len(spans):
                report(f"An annotation in '{item.sentence.text}' is blank or overlaps another, and is not learned.")
            inputs.append(replace(given, gold=gold))
        trust = Trust.fit(inputs if types else [])
        inputs = [_scored(given, trust, training=True) for given in inputs]
        tagger = fit_tagger(inputs) if any(given.gold for given in inputs) else None
        return cls(tagger, types, led_by_seeds, cuts, trust)

    def extract(self, evidence: Evidence) -> list[Span]:
        """Return disjoint spans in text order, each with its value."""
        given = self.tagger_input(evidence)
        tokens = given.tokens
        segments = sorted(self.tagger.tag(given) if self.tagger else [], key=lambda segment: -segment.score)
        spans = disjoint(Span(tokens[s.first].start, tokens[s.last].end, s.label, s.score) for s in segments)
        values = {_typed(name): name.value for name in [*evidence.seeded, *evidence.listed]}
        spans = [
            span
            for span in spans
            if span.label.entity not in self.led_by_seeds or span.confidence >= _SURE_GUESS or _typed(span) in values
        ]
        if values:
            spans = self._with_names(spans, evidence, tokens)
        text = evidence.sentence.text
        return [replace(span, value=values.get(_typed(span)) or clean(text[span.start : span.end])) for span in spans]

    def tagger_input(self, evidence: Evidence) -> TaggerInput:
        return _scored(_tagger_input(evidence, self.cuts, self.types), self.trust, training=False)

    def to_bundle(self) -> Bundle:
        parts = {
            "trust": self.trust.to_bundle(),
            **({"tagger": self.tagger.to_bundle()} if self.tagger else {}),
        }
        data = {"types": sorted(self.types), "led_by_seeds": sorted(self.led_by_seeds), "cuts": self.cuts}
        return Bundle(data, parts=parts)

    @classmethod
    def from_bundle(cls, bundle: Bundle, load_tagger: Callable[[Bundle], AnyTagger]) -> Extractor[AnyTagger]:
        tagger = load_tagger(bundle.parts["tagger"]) if "tagger" in bundle.parts else None
        trust = Trust.from_bundle(bundle.parts["trust"])
        data = bundle.data
        return cls(tagger, frozenset(data["types"]), frozenset(data["led_by_seeds"]), data["cuts"], trust)

    def _with_names(self, tagged: list[Span], evidence: Evidence, tokens: Sequence[Token]) -> list[Span]:
        """Add the names of types that the tagger has not learned, and the trustworthy ones that it has missed."""
        unlearned, trusted = [], []
        for names, least in ((evidence.listed, _TRUSTED_NAME), (evidence.seeded, _TRUSTED_SEED_SPAN)):
            unlearned += [name for name in names if name.label.entity not in self.types]
            for name in names:
                for segment in segments_of(tokens, [name] if name.label.entity in self.types else []):
                    if (chance := self.trust.chance(tokens, segment)) >= least:
                        trusted.append(replace(name, confidence=chance * name.confidence))
        unlearned = longest_names(evidence.sentence, unlearned)
        trusted = longest_names(evidence.sentence, sorted(trusted, key=lambda span: -span.confidence))

        # The tagger decides where a span ends, but of two readings of one span, a listed one beats a guess.
        listed = set(map(_typed, evidence.listed))
        tagged = [span if _typed(span) in listed else _completed(span, evidence.listed) for span in tagged]
        edges = {(span.start, span.end) for span in tagged}
        rivals = [*tagged, *unlearned, *(name for name in trusted if (name.start, name.end) in edges)]
        rivals.sort(key=lambda span: (span.start - span.end, _typed(span) not in listed))
        return disjoint([*rivals, *trusted])


def _completed(span: Span, names: Sequence[Span]) -> Span:
    """The tagger reads the end of the film 도둑들 as a suffix. Return the listed name that a span is the start of."""
    ends = [name.end for name in names if (name.start, name.label.entity) == (span.start, span.label.entity)]
    return replace(span, end=min((end for end in ends if end > span.end), default=span.end))


def _tagger_input(evidence: Evidence, cuts: Cuts, types: frozenset[str]) -> TaggerInput:
    names = {_typed(name): name for name in [*evidence.seeded, *evidence.listed] if name.label.entity in types}
    tokens, parents = cut_tokens(evidence.sentence.tokens, cuts, names.values())
    dense = None if evidence.dense is None else evidence.dense[parents]
    return TaggerInput(tokens, segments_of(tokens, list(names.values())), dense)


def _scored(given: TaggerInput, trust: Trust, training: bool) -> TaggerInput:
    gold = {(segment.first, segment.last, segment.label.entity) for segment in given.gold}
    listed = []
    for name in given.listed:
        own = (name.first, name.last, name.label.entity) in gold if training else None
        listed.append(name._replace(score=name.score * trust.score(given.tokens, name, own)))
    return replace(given, listed=listed)


def segments_of(tokens: Sequence[Token], spans: Sequence[Span]) -> list[Segment]:
    """Return the tokens within each span, which drops the blanks at its edges."""
    segments = []
    for span in spans:
        first = bisect_left(tokens, span.start, key=lambda token: token.start)
        last = bisect_right(tokens, span.end, key=lambda token: token.end) - 1
        if first <= last:
            segments.append(Segment(first, last, span.label, span.confidence))
    return segments


def _typed(span: Span) -> tuple[int, int, str]:
    return span.start, span.end, span.label.entity
