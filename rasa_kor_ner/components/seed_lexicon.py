"""SeedLexiconBuilder."""

from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner.components import options
from rasa_kor_ner.components.base import Component
from rasa_kor_ner.components.entities import LEXICON_SIZES, SEED_SPANS, annotations_of
from rasa_kor_ner.components.tokenizer import KoreanTokenizer, sentence_of
from rasa_kor_ner.seeds.review import Review
from rasa_kor_ner.seeds.tagger import WeakTagger
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.corpus import Corpus

_REPORTED = 200


def _are_seeds(value: Any) -> bool:
    return isinstance(value, dict) and all(
        options.is_text(entity) and options.is_texts(words) and bool(words) for entity, words in value.items()
    )


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class SeedLexiconBuilder(Component):
    """Learns entity types from seed words and raw text, and marks their names for the extractors."""

    options: ClassVar = {
        "seeds": options.Option(
            None,
            _are_seeds,
            "a list of words for each type, such as {person: [송강호, 디카프리오]}, with numbers in quotes",
        ),
        "corpus": options.paths(),
        "column": options.text(),
        "lexicon": options.path(),
    }

    tagger: WeakTagger | None = None

    @classmethod
    def required_components(cls) -> list[type]:
        return [KoreanTokenizer]

    def train(self, training_data: TrainingData) -> Resource:
        seeds, paths = self.config["seeds"] or {}, self.config["corpus"]
        with self.blamed("lexicon"):
            types = [*seeds, *training_data.entities]
            review = Review.read(self.config["lexicon"], types) if self.config["lexicon"] else Review()
        if not (seeds or review.has_members):
            if paths:
                self.warn("there are no seeds, so the corpus is not used. Add seeds: {type: [word, word]}.")
            return self.save(Bundle())

        from rasa_kor_ner.seeds.learning import learn_lexicon

        with self.blamed("corpus"):
            corpus = Corpus.from_files(paths, self.config["column"]) if paths else None
        examples = [
            (sentence_of(message), annotations_of(message))
            for message in training_data.nlu_examples
            if message.get(TEXT)
        ]
        with self.blamed("seeds"):
            learned = learn_lexicon(seeds, corpus, review=review, examples=examples)
        for note in learned.notes:
            self.warn(note)
        # The report has the model, but not its corpus.
        names, templates = {}, {}
        for entity in learned.types:
            names[entity] = [(row.name, row.score, row.count) for row in learned.candidates(entity, _REPORTED)]
            templates[entity] = [(row.text, row.probability, row.count) for row in learned.templates(entity)]
        return self.save(Bundle({"names": names, "templates": templates}, parts={"tagger": learned.tagger.to_bundle()}))

    def restore(self, bundle: Bundle) -> None:
        self.tagger = WeakTagger.from_bundle(bundle.parts["tagger"]) if bundle.parts else None
        self.best_names: dict[str, list[list]] = bundle.data.get("names", {})
        self.templates: dict[str, list[list]] = bundle.data.get("templates", {})

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        self.process(training_data.training_examples)
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        if self.tagger is not None:
            for message in messages:
                if message.get(TEXT):
                    message.set(SEED_SPANS, self.tagger.tag(sentence_of(message)))
                    message.set(LEXICON_SIZES, self.tagger.sizes)
        return messages
