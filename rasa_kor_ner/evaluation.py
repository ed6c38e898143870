"""Intent accuracy and exact-span entity scores."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rasa_kor_ner.progress import progress
from rasa_kor_ner.text.spans import Example, Span

_FALLBACK_INTENT = "nlu_fallback"


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, right: int, predicted: int, gold: int) -> "Score":
        return cls(right / max(predicted, 1), right / max(gold, 1), 2 * right / max(predicted + gold, 1), gold)


@dataclass(frozen=True)
class Evaluation:
    examples: int
    intent_accuracy: float | None
    """None where the data has no intents."""
    frame_accuracy: float
    """The share of examples whose intent and entities are all right."""
    entities: Score
    """Micro-averaged over exact (start, end, type)."""
    entity_types: dict[str, Score]


def predict(parse: Callable[[str], Mapping[str, Any]], examples: Sequence[Example]) -> list[Example]:
    """Parse each example's text, and return the parses in the examples' form."""
    return [as_example(example, parse(example.text)) for example in progress(examples, "Parsing", "example")]


def as_example(gold: Example, parse: Mapping[str, Any]) -> Example:
    """A fallback is a decision about confidence, so the intent behind it counts, as in `rasa test`."""
    ranking = [parse["intent"], *parse.get("intent_ranking", [])]
    intent = next((entry["name"] for entry in ranking if entry["name"] != _FALLBACK_INTENT), None)
    shift = len(gold.text) - len(gold.text.lstrip())  # Rasa strips messages.
    spans = map(Span.from_entity, parse["entities"])
    return Example(gold.text, intent, tuple(replace(s, start=s.start + shift, end=s.end + shift) for s in spans))


def is_right(gold: Example, predicted: Example) -> bool:
    return _intent_is_right(gold, predicted) and _exact(gold.spans) == _exact(predicted.spans)


def evaluate(gold: Sequence[Example], predicted: Sequence[Example]) -> Evaluation:
    pairs = list(zip(gold, predicted, strict=True))
    right, found, wanted = Counter[str](), Counter[str](), Counter[str]()
    for truth, guess in pairs:
        true_spans, guessed_spans = _exact(truth.spans), _exact(guess.spans)
        right.update(entity for *_, entity in true_spans & guessed_spans)
        found.update(entity for *_, entity in guessed_spans)
        wanted.update(entity for *_, entity in true_spans)
    intents = [_intent_is_right(truth, guess) for truth, guess in pairs if truth.intent]
    return Evaluation(
        examples=len(pairs),
        intent_accuracy=sum(intents) / len(intents) if intents else None,
        frame_accuracy=sum(is_right(*pair) for pair in pairs) / max(len(pairs), 1),
        entities=Score.of(right.total(), found.total(), wanted.total()),
        entity_types={name: Score.of(right[name], found[name], wanted[name]) for name in sorted(found | wanted)},
    )


def _intent_is_right(gold: Example, predicted: Example) -> bool:
    # The part after a slash is a ResponseSelector's key.
    return not gold.intent or gold.intent.partition("/")[0] == predicted.intent


def _exact(spans: Iterable[Span]) -> set[tuple[int, int, str]]:
    return {(span.start, span.end, span.label.entity) for span in spans}
