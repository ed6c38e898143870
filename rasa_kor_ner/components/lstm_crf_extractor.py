"""LstmCrfEntityExtractor."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.constants import FEATURE_TYPE_SEQUENCE, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner.components import options
from rasa_kor_ner.components.epochs import full_epochs
from rasa_kor_ner.components.extractor import ExtractorComponent
from rasa_kor_ner.components.features import text_features
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.neural.tagger import EPOCHS, LstmCrfTagger
from rasa_kor_ner.tagging.tagger import TaggerInput


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class LstmCrfEntityExtractor(ExtractorComponent):
    """Finds entities with a BiLSTM-CRF whose path score has a term for listed names."""

    options: ClassVar = {
        **ExtractorComponent.options,
        "epochs": options.count(EPOCHS),
        "featurizers": options.names(),
    }
    load_tagger = LstmCrfTagger.from_bundle

    def train(self, training_data: TrainingData) -> Resource:
        messages = [message for message in training_data.nlu_examples if message.get(TEXT)]
        origins = {features.origin for message in messages for features in self._dense(message)}
        with self.blamed("featurizers"):
            for alias in set(self.config["featurizers"] or []) - origins if messages else ():
                raise KorNerError(f"No featurizer before it has the alias '{alias}' and gives dense token features.")
        return super().train(training_data)

    def fit_tagger(self, sentences: Sequence[TaggerInput]) -> LstmCrfTagger:
        return LstmCrfTagger.fit(sentences, self.config["random_seed"], full_epochs(self.config))

    def dense_features(self, message: Message) -> np.ndarray | None:
        blocks = [features.features for features in self._dense(message)]
        return np.hstack(blocks).astype(np.float32) if blocks else None

    def _dense(self, message: Message) -> list[Features]:
        found = text_features(message, FEATURE_TYPE_SEQUENCE, self.config["featurizers"])
        return [features for features in found if not features.is_sparse()]
