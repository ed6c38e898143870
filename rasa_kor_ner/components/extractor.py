"""The base of our entity extractors: lookup tables, the live ontology, and Rasa's messages."""

import os
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner.components import options
from rasa_kor_ner.components.base import Component
from rasa_kor_ner.components.entities import LEXICON_SIZES, SEED_SPANS, add_entities, annotations_of
from rasa_kor_ner.components.tokenizer import KoreanTokenizer, sentence_of
from rasa_kor_ner.learning import one_thread
from rasa_kor_ner.lexicon.matcher import Entry, Matcher
from rasa_kor_ner.lexicon.ontology import Source, parse_sources, read_ontology
from rasa_kor_ner.live import Live
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.tagging.extractor import Evidence, Extractor
from rasa_kor_ner.tagging.tagger import Tagger, TaggerInput
from rasa_kor_ner.text.files import expand_paths

# Rasa's validator knows only its own extractors. This module is imported only for a pipeline that has one of ours.
warnings.filterwarnings(
    "ignore", "You have defined training data (consisting of|with) (entity examples|lookup tables|entities that)"
)


def _sources(option: Any) -> list[Source]:
    folder = Path(os.environ.get("RASA_KOR_ONTOLOGY_DIR", ""))
    return [source.below(folder) for source in parse_sources(option or [])]


def _read_ontology(option: Any, types: Collection[str]) -> Matcher:
    return Matcher.of(read_ontology(_sources(option), types))


class ExtractorComponent(Component):
    options: ClassVar = {
        "ontology": options.Option(
            None,
            lambda value: isinstance(value, str | dict | list),
            "a path, a mapping with a path and columns, or a list of these",
            lambda value: expand_paths(source.path for source in _sources(value)),
        ),
        "random_seed": options.count(0, least=0),
    }
    load_tagger: ClassVar[Callable[..., Tagger]]

    @classmethod
    def required_components(cls) -> list[type]:
        return [KoreanTokenizer]

    def fit_tagger(self, sentences: Sequence[TaggerInput]) -> Tagger:
        raise NotImplementedError

    def dense_features(self, message: Message) -> np.ndarray | None:
        """Return a row a token, for a tagger that reads the pipeline's features."""
        return None

    def train(self, training_data: TrainingData) -> Resource:
        with self.blamed("ontology"):
            ontology = _read_ontology(self.config["ontology"], training_data.entities)
        with self.blamed():
            tables = training_data.lookup_tables
            lookups = Matcher.of(Entry(str(name), table["name"]) for table in tables for name in table["elements"])
        messages = [message for message in training_data.nlu_examples if message.get(TEXT)]
        evidence = [self._evidence(message, ontology, lookups) for message in messages]
        with self.blamed():
            extractor = Extractor.fit(evidence, list(map(annotations_of, messages)), self.fit_tagger, self.warn)
        parts = {"extractor": extractor.to_bundle(), "lookups": lookups.to_bundle(), "ontology": ontology.to_bundle()}
        return self.save(Bundle(parts=parts))

    def restore(self, bundle: Bundle) -> None:
        self.extractor = Extractor.from_bundle(bundle.parts["extractor"], type(self).load_tagger)
        self._lookups = Matcher.from_bundle(bundle.parts["lookups"])
        paths = [Path(source.path) for source in _sources(self.config["ontology"])]
        self._ontology = Live(
            [file for path in paths for file in (path, *sorted(path.glob("**/*")))],
            partial(_read_ontology, self.config["ontology"], self.extractor.types),
            fallback=lambda: Matcher.from_bundle(bundle.parts["ontology"]),
        )

    def process(self, messages: list[Message]) -> list[Message]:
        with one_thread():
            for message in messages:
                add_entities(message, self.extractor.extract(self.evidence(message)), type(self).__name__)
        return messages

    def evidence(self, message: Message) -> Evidence:
        return self._evidence(message, self._ontology.value, self._lookups)

    def known_names(self) -> Iterator[tuple[str, str]]:
        """Yield the annotated and the listed names, each with its type."""
        yield from self.extractor.trust.annotated_names()
        for matcher in (self._lookups, self._ontology.value):
            yield from ((entry.name, entry.entity) for entry in matcher.entries())

    def _evidence(self, message: Message, ontology: Matcher, lookups: Matcher) -> Evidence:
        sentence = sentence_of(message)
        # The ontology comes last, so that its canonical value wins over a lookup entry's spelling.
        listed = lookups.matches(sentence) + ontology.matches(sentence)
        seeded, sizes = message.get(SEED_SPANS) or (), message.get(LEXICON_SIZES) or {}
        return Evidence(sentence, listed, seeded, self.dense_features(message), sizes)
