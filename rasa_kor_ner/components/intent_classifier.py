"""LinearIntentClassifier."""

from typing import Any, ClassVar

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.featurizers.featurizer import Featurizer
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, INTENT, INTENT_RANKING_KEY, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner.components import options
from rasa_kor_ner.components.base import Component
from rasa_kor_ner.components.features import stacked, text_features
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.intents.linear import Block, LinearClassifier
from rasa_kor_ner.learning import one_thread
from rasa_kor_ner.storage import Bundle


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class LinearIntentClassifier(Component, IntentClassifier):
    """Calibrated intents from the sentence features of any featurizers."""

    options: ClassVar = {
        "featurizers": options.names(),
        "ranking_length": options.count(10, least=0),
        "random_seed": options.count(0, least=0),
    }

    @classmethod
    def required_components(cls) -> list[type]:
        return [Featurizer]

    def train(self, training_data: TrainingData) -> Resource:
        examples = [message for message in training_data.intent_examples if message.get(TEXT)]
        if not examples:
            return self.save(Bundle())
        rows = [self._features_by_origin(message) for message in examples]
        origins = list(dict.fromkeys(origin for row in rows for origin in row))
        with self.blamed("featurizers"):
            for alias in set(self.config["featurizers"] or []) - set(origins):
                raise KorNerError(f"No featurizer before it has the alias '{alias}' and gives sentence features.")
        with self.blamed():
            if not origins:
                raise KorNerError("No featurizer gives sentence features. Put KeywordFeaturizer before it.")
        blocks = [stacked([row.get(origin) for row in rows]) for origin in origins]
        labels = [message.get(INTENT) for message in examples]
        model = LinearClassifier.fit(blocks, labels, self.config["random_seed"])
        return self.save(Bundle({"origins": origins}, parts={"model": model.to_bundle()}))

    def restore(self, bundle: Bundle) -> None:
        self.origins: list[str] = bundle.data.get("origins", [])
        self.model = LinearClassifier.from_bundle(bundle.parts["model"]) if bundle.parts else None

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            ranking = self._ranking(message)
            message.set(INTENT, ranking[0] if ranking else {"name": None, "confidence": 0.0}, add_to_output=True)
            message.set(INTENT_RANKING_KEY, ranking, add_to_output=True)
        return messages

    def blocks(self, message: Message) -> list[Block | None]:
        """Return the message's features in the order of the model's weights."""
        found = self._features_by_origin(message)
        return [found[origin].features if origin in found else None for origin in self.origins]

    def _ranking(self, message: Message) -> list[dict[str, Any]]:
        if self.model is None:
            return []
        with one_thread():
            confidences = self.model.confidences(self.blocks(message))[0]
        best = np.argsort(-confidences, kind="stable")[: self.config["ranking_length"] or None].tolist()
        return [{"name": self.model.intents[at], "confidence": float(confidences[at])} for at in best]

    def _features_by_origin(self, message: Message) -> dict[str, Features]:
        found = text_features(message, FEATURE_TYPE_SENTENCE, self.config["featurizers"])
        return {features.origin: features for features in found}
