"""Labelled sentences, read from Rasa's YAML or from JSON Lines without importing Rasa."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.text.files import Paths, expand_paths, format_of, read_yaml
from rasa_kor_ner.text.spans import Example, Span
from rasa_kor_ner.text.tables import read_records

_ANNOTATION = re.compile(r"\[([^\]]+?)\](?:\(([^:)]+?)(?::[^)]+)?\)|(\{[^}]+?\})|(\[.*?\]))")


@dataclass(frozen=True)
class NluData:
    examples: list[Example] = field(default_factory=list)
    lookups: dict[str, list[str]] = field(default_factory=dict)


def read_nlu(paths: Paths) -> NluData:
    """Read the .yml and .jsonl files among `paths`, which may be folders. Stories and rules are passed over."""
    data = NluData()
    for path in expand_paths(paths):
        if format_of(path) in ("yml", "yaml"):
            _add_yaml(data, path)
        elif format_of(path) == "jsonl":
            data.examples.extend(_jsonl_examples(path))
    if not data.examples:
        raise KorNerError(
            f"'{paths}' holds no examples. Give Rasa NLU data (.yml), or .jsonl rows with text, intent and entities."
        )
    return data


def parse_annotated(line: str, intent: str | None = None, source: str = "") -> Example:
    """Parse Rasa's markup: `[서울](city)에서` or `[서울]{"entity": "city", "role": "from"}에서`."""
    text, spans, done = "", [], 0
    for found in _ANNOTATION.finditer(line):
        words, entity, one, several = found.groups()
        text += line[done : found.start()]
        place = {"start": len(text), "end": len(text) + len(words)}
        try:
            labels = [{"entity": entity}] if entity else json.loads(several or f"[{one}]")
            spans += [Span.from_entity({**label, **place}) for label in labels]
        except (ValueError, KeyError, TypeError) as error:
            raise KorNerError(f"The annotation {found.group()} in '{source}' is malformed: {line}") from error
        text, done = text + words, found.end()
    return Example(text + line[done:], intent, tuple(spans), source)


def _add_yaml(data: NluData, path: Path) -> None:
    content = read_yaml(path)
    for block in (content.get("nlu") or []) if isinstance(content, dict) else []:
        if not isinstance(block, dict):
            raise KorNerError(f"'{path}' has an item under nlu that is not an intent or a lookup table: {block!r}.")
        if "intent" in block:
            data.examples.extend(parse_annotated(line, block["intent"], str(path)) for line in _lines(block))
        elif "lookup" in block:
            data.lookups.setdefault(block["lookup"], []).extend(_lines(block))


def _lines(block: dict[str, Any]) -> list[str]:
    examples = block.get("examples") or ""
    if isinstance(examples, list):
        return [(item.get("text", "") if isinstance(item, dict) else str(item)).strip() for item in examples]
    return [line.strip()[1:].strip() for line in examples.splitlines() if line.strip().startswith("-")]


def _jsonl_examples(path: Path) -> Iterator[Example]:
    for number, row in read_records(path):
        try:
            spans = tuple(map(Span.from_entity, row.get("entities") or []))
            if not all(0 <= span.start < span.end <= len(row["text"]) for span in spans):
                raise KorNerError(f"Line {number} of '{path}' has an entity whose offsets lie outside its text.")
            yield Example(row["text"], row.get("intent"), spans, str(path))
        except (KeyError, TypeError) as error:
            raise KorNerError(
                f"Line {number} of '{path}' needs a text, and a start, end and entity for each entity ({error})."
            ) from error
