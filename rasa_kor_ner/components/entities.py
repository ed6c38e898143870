"""Entities as Rasa's messages carry them."""

from collections.abc import Iterable

from rasa.shared.nlu.constants import ENTITIES
from rasa.shared.nlu.training_data.message import Message

from rasa_kor_ner import components
from rasa_kor_ner.text.spans import Span

SEED_SPANS, LEXICON_SIZES = "seed_spans", "lexicon_sizes"
"""The message attributes in which SeedLexiconBuilder hands its findings to the extractors."""


def annotations_of(message: Message) -> list[Span]:
    return [Span.from_entity(entity) for entity in message.get(ENTITIES) or []]


def add_entities(message: Message, spans: Iterable[Span], extractor: str) -> None:
    """Append entities, except those found already: Rasa would put both copies into a list slot."""
    entities = list(message.get(ENTITIES) or [])
    earlier = [(Span.from_entity(e), e.get("extractor")) for e in entities if e.get("start") is not None]
    for span in spans:
        if any(_repeats(span, *other) for other in earlier):
            continue
        entity = {name: value for name, value in span.label._asdict().items() if value is not None}
        entity.update(start=span.start, end=span.end, value=span.value)
        entities.append({**entity, "confidence_entity": span.confidence, "extractor": extractor})
    message.set(ENTITIES, entities, add_to_output=True)


def _repeats(span: Span, other: Span, extractor: str | None) -> bool:
    # Another type from, say, a regular expression or Duckling is a second reading that the user asked for.
    return span.overlaps(other) and (extractor in components.__all__ or span.label.entity == other.label.entity)
