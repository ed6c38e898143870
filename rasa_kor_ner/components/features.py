"""The base of our featurizers."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from rasa.nlu.constants import DENSE_FEATURIZABLE_ATTRIBUTES, FEATURIZER_CLASS_ALIAS, TOKENS_NAMES
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, FEATURE_TYPE_SEQUENCE, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from scipy.sparse import issparse, vstack

from rasa_kor_ner.components.base import Component
from rasa_kor_ner.components.tokenizer import MENDED_TOKENS, KoreanTokenizer
from rasa_kor_ner.text.pooling import sentence_vector
from rasa_kor_ner.text.tokens import Token


class LazyFeatures(Features):
    """Features that are computed when first read: a linear pipeline never reads those of single tokens."""

    def __init__(self, owner: "FeaturizerComponent", tokens: Sequence[Token], kind: str, attribute: str) -> None:
        self.owner = owner
        self.tokens = tokens
        self.type = kind
        self.attribute = attribute
        self.origin = owner.alias

    @cached_property
    def features(self) -> Any:
        if self.type == FEATURE_TYPE_SEQUENCE:
            return self.owner.token_features(self.tokens)
        return self.owner.sentence_features([self.tokens])

    def is_sparse(self) -> bool:
        return self.owner.is_sparse

    def fingerprint(self) -> str:
        # The values follow from the model and the tokens, and the message's fingerprint covers the tokens.
        return f"{self.origin} {self.type} {self.attribute} {self.owner.model_digest}"


class FeaturizerComponent(Component):
    """Subclasses also derive from Rasa's SparseFeaturizer or DenseFeaturizer, and have the option `alias`."""

    is_sparse = False

    @classmethod
    def required_components(cls) -> list[type]:
        return [KoreanTokenizer]

    @classmethod
    def validate_config(cls, config: dict[str, Any]) -> None:
        cls.check_options(config)

    @cached_property
    def alias(self) -> str:
        return self.config[FEATURIZER_CLASS_ALIAS] or self.context.node_name.removeprefix("run_")

    def token_features(self, tokens: Sequence[Token]) -> Any:
        """Return a row a token."""
        raise NotImplementedError

    def sentence_features(self, sentences: Sequence[Sequence[Token]]) -> Any:
        """Return a row a sentence."""
        return np.vstack([sentence_vector(tokens, self.token_features(tokens)) for tokens in sentences])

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
        mended = message.get(MENDED_TOKENS) if attribute == TEXT else None
        message.add_features(LazyFeatures(self, tokens, FEATURE_TYPE_SEQUENCE, attribute))
        message.add_features(LazyFeatures(self, mended or tokens, FEATURE_TYPE_SENTENCE, attribute))


def text_features(message: Message, kind: str, origins: Sequence[str] | None) -> list[Features]:
    """Return a message's sentence or sequence features, from the featurizers with these aliases or from all."""
    return [
        features
        for features in message.features
        if features.type == kind and features.attribute == TEXT and (not origins or features.origin in origins)
    ]


def stacked(rows: Sequence[Features | None]) -> Any:
    """Return one featurizer's sentence features of many messages as a matrix, with zeros where it gave none."""
    first = next(row for row in rows if row is not None)
    ours = [row.tokens for row in rows if isinstance(row, LazyFeatures)]
    if isinstance(first, LazyFeatures) and len(ours) == len(rows):
        return first.owner.sentence_features(ours)
    filled = [first.features * 0 if row is None else row.features for row in rows]
    return vstack(filled, "csr", np.float32) if issparse(first.features) else np.vstack(filled)
