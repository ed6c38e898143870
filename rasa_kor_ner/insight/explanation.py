"""Why a model parsed a sentence as it did, in the model's own weights."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rasa_kor_ner.keywords.features import KeywordFeatures
from rasa_kor_ner.tagging.extractor import Evidence, Extractor, segments_of
from rasa_kor_ner.tagging.window import WindowTagger
from rasa_kor_ner.text.pooling import POOLS, pooling_weights
from rasa_kor_ner.text.spans import Span
from rasa_kor_ner.text.tokens import Token


@dataclass(frozen=True)
class Reason:
    text: str
    kind: str
    weight: float
    """What it adds to the score; negative where it speaks against."""


@dataclass(frozen=True)
class EntityExplanation:
    entity: str
    start: int
    end: int
    value: str | None
    confidence: float
    reasons: list[Reason]


@dataclass(frozen=True)
class Explanation:
    text: str
    intent: str | None
    """The classifier's choice, before any fallback."""
    confidence: float
    score: float
    terms: list[Reason]
    """Everything behind the intent, heaviest first. The weights add up to `score`."""
    entities: list[EntityExplanation]


def heaviest_first(reasons: Iterable[Reason]) -> list[Reason]:
    return sorted((reason for reason in reasons if reason.weight), key=lambda reason: -abs(reason.weight))


def keyword_reasons(model: KeywordFeatures, tokens: Sequence[Token], weights: np.ndarray) -> list[Reason]:
    row = model.transform([tokens])
    described = zip(map(model.describe, row.indices), row.data * weights[row.indices], strict=True)
    return [Reason(unicodedata.normalize("NFC", term), kind, float(weight)) for (kind, term), weight in described]


def vector_reasons(tokens: Sequence[Token], vectors: np.ndarray, weights: np.ndarray) -> list[Reason]:
    worth = (pooling_weights(tokens, vectors) * (weights.reshape(POOLS, -1) @ vectors.T)).sum(axis=0)
    return [Reason(token.norm, "meaning", float(weight)) for token, weight in zip(tokens, worth, strict=True)]


def explain_entities(extractor: Extractor, evidence: Evidence) -> list[EntityExplanation]:
    explained = []
    for span in extractor.extract(evidence):
        reasons = heaviest_first(_entity_reasons(extractor, evidence, span))
        explained.append(
            EntityExplanation(span.label.entity, span.start, span.end, span.value, span.confidence, reasons)
        )
    return explained


def _entity_reasons(extractor: Extractor, evidence: Evidence, span: Span) -> Iterable[Reason]:
    given = extractor.tagger_input(evidence)
    own = segments_of(given.tokens, [span])
    learned = span.label.entity in extractor.types
    scores = [
        name.score
        for name in given.listed
        if own and (*name[:2], name.label.entity) == (*own[0][:2], span.label.entity)
    ]
    for kind, names in (("listed", evidence.listed), ("lexicon", evidence.seeded)):
        if any(
            (name.start, name.end, name.label.entity) == (span.start, span.end, span.label.entity) for name in names
        ):
            # Without a tagger's score to add to, the listing is the whole reason.
            yield Reason(span.value or "", kind, scores[0] if learned else span.confidence)
            break
    if learned and isinstance(extractor.tagger, WindowTagger):
        weights = extractor.tagger.token_contributions(given, own[0])
        for at, (token, weight) in enumerate(zip(given.tokens, weights, strict=True)):
            yield Reason(token.norm, "name" if own[0].first <= at <= own[0].last else "context", float(weight))
