"""The base of our featurizers."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from rasa.nlu.constants import DENSE_FEATURIZABLE_ATTRIBUTES, FEATURIZER_CLASS_ALIAS, TOKENS_NAMES
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, FEATURE_TYPE_SEQUENCE, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner.components.base import Component
from rasa_kor_ner.components.tokenizer import MENDED_TOKENS, KoreanTokenizer
from rasa_kor_ner.text.tokens import Token


class LazyFeatures(Features):
    """Features that are computed when first read: a linear pipeline never reads those of single tokens."""

    def __init__(self, compute: Callable[[], Any], kind: str, attribute: str, owner: "FeaturizerComponent") -> None:
        self._compute = compute
        self.type = kind
        self.attribute = attribute
        self.origin = owner.alias
        self._sparse = owner.is_sparse
        self._model_digest = owner.model_digest

    @cached_property
    def features(self) -> Any:
        return self._compute()

    def is_sparse(self) -> bool:
        return self._sparse

    def fingerprint(self) -> str:
        # The values follow from the model and the tokens, and the message's fingerprint covers the tokens.
        return f"{self.origin} {self.type} {self.attribute} {self._model_digest}"


class FeaturizerComponent(Component):
    """Subclasses also derive from Rasa's SparseFeaturizer or DenseFeaturizer, and have the option `alias`."""

    is_sparse = False

    @classmethod
    def required_components(cls) -> list[type]:
        return [KoreanTokenizer]

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        cls.check_options(config)

    @property
    def alias(self) -> str:
        return self.config[FEATURIZER_CLASS_ALIAS] or self.context.node_name.removeprefix("run_")

    def token_features(self, tokens: Sequence[Token]) -> Any:
        """Return a row a token."""
        raise NotImplementedError

    def sentence_features(self, tokens: Sequence[Token], token_features: Callable[[], Any]) -> Any:
        """Return one row."""
        raise NotImplementedError

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            for attribute in DENSE_FEATURIZABLE_ATTRIBUTES:
                if message.get(TOKENS_NAMES[attribute]):
                    self._featurize(message, attribute)
        return messages

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        self.process(training_data.training_examples)
        return training_data

    def _featurize(self, message: Message, attribute: str) -> None:
        tokens = [token.analysis for token in message.get(TOKENS_NAMES[attribute])]
        sequence = LazyFeatures(lambda: self.token_features(tokens), FEATURE_TYPE_SEQUENCE, attribute, self)

        def whole() -> Any:
            if attribute == TEXT and (mended := message.get(MENDED_TOKENS)):
                return self.sentence_features(mended, lambda: self.token_features(mended))
            return self.sentence_features(tokens, lambda: sequence.features)

        message.add_features(sequence)
        message.add_features(LazyFeatures(whole, FEATURE_TYPE_SENTENCE, attribute, self))


def text_features(message: Message, kind: str, origins: Sequence[str] | None) -> list[Features]:
    """Return a message's sentence or sequence features, from the featurizers with these aliases or from all."""
    return [
        features
        for features in message.features
        if features.type == kind and features.attribute == TEXT and (not origins or features.origin in origins)
    ]
