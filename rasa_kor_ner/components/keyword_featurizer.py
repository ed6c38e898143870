"""KeywordFeaturizer."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any, ClassVar

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.featurizers.sparse_featurizer.sparse_featurizer import SparseFeaturizer
from rasa.shared.nlu.constants import RESPONSE, TEXT
from rasa.shared.nlu.training_data.training_data import TrainingData
from scipy.sparse import csr_matrix

from rasa_kor_ner.components import options
from rasa_kor_ner.components.features import FeaturizerComponent
from rasa_kor_ner.components.tokenizer import sentence_of
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.keywords.extractor import Keyword, KeywordExtractor
from rasa_kor_ner.keywords.features import KeywordFeatures
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.tokens import Sentence, Token


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class KeywordFeaturizer(FeaturizerComponent, SparseFeaturizer):
    """Sparse features weighted by the term proportion ratio."""

    options: ClassVar = {"alias": options.text()}
    is_sparse = True

    def train(self, training_data: TrainingData) -> Resource:
        messages = training_data.training_examples
        labelled = [
            (message, attribute) for message in messages for attribute in (TEXT, RESPONSE) if message.get(attribute)
        ]
        sentences = [sentence_of(message, attribute) for message, attribute in labelled]
        intents = [message.get_full_intent() or "" for message, _ in labelled]
        model = KeywordFeatures.fit([sentence.tokens for sentence in sentences], intents)
        return self.save(Bundle({"keywords": _keywords(sentences, intents)}, parts={"model": model.to_bundle()}))

    def restore(self, bundle: Bundle) -> None:
        self.model = KeywordFeatures.from_bundle(bundle.parts["model"])
        self.keywords = {intent: [Keyword(*row) for row in rows] for intent, rows in bundle.data["keywords"].items()}

    def token_features(self, tokens: Sequence[Token]) -> Any:
        return self.model.transform([[token] for token in tokens]).tocoo()

    def sentence_features(self, sentences: Sequence[Sequence[Token]]) -> csr_matrix:
        return self.model.transform(sentences)


def _keywords(sentences: Sequence[Sentence], intents: Sequence[str]) -> dict[str, list[tuple]]:
    """Return each intent's keywords for the report, which has the model but not its training data."""
    try:
        extractor = KeywordExtractor(Corpus.from_sentences(sentences))
    except KorNerError:  # The examples hold no words, only emoji or punctuation.
        return {}
    return {intent: list(map(astuple, keywords)) for intent, keywords in extractor.by_label(intents).items()}
