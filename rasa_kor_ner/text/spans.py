"""Labelled stretches of a text, and the examples that hold them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


class Label(NamedTuple):
    """What an extractor predicts for a span."""

    entity: str
    role: str | None = None
    group: str | None = None


@dataclass(frozen=True)
class Span:
    """`[start, end)` in code points of the text as it was given."""

    start: int
    end: int
    label: Label
    confidence: float = 1.0
    value: str | None = None
    """The canonical name, where a list gives one."""

    @classmethod
    def from_entity(cls, entity: Mapping[str, Any]) -> Span:
        """Convert an entity as Rasa writes it."""
        label = Label(entity["entity"], entity.get("role"), entity.get("group"))
        return cls(entity["start"], entity["end"], label, entity.get("confidence_entity", 1.0))

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Example:
    """A labelled sentence."""

    text: str
    intent: str | None = None
    spans: tuple[Span, ...] = ()
    source: str = ""
    """The file that it came from."""


def disjoint(spans: Iterable[Span]) -> list[Span]:
    """Keep each span that overlaps no earlier one, and return them in text order."""
    kept: list[Span] = []
    taken: set[int] = set()
    for span in spans:
        if taken.isdisjoint(covered := range(span.start, span.end)):
            kept.append(span)
            taken.update(covered)
    return sorted(kept, key=lambda span: span.start)
