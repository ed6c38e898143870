"""ContextualFeaturizer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.shared.nlu.constants import INTENT, TEXT
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner.components import options
from rasa_kor_ner.components.entities import annotations_of
from rasa_kor_ner.components.epochs import full_epochs
from rasa_kor_ner.components.features import FeaturizerComponent
from rasa_kor_ner.components.tokenizer import sentence_of
from rasa_kor_ner.neural.contextual import ContextualVectors
from rasa_kor_ner.neural.language_model import EPOCHS, MAX_TOKENS, LanguageModel
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.spans import Example
from rasa_kor_ner.text.tokens import Token


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class ContextualFeaturizer(FeaturizerComponent, DenseFeaturizer):
    """ELMo-style vectors from a language model that is trained on the user's text and then frozen."""

    options: ClassVar = {
        "alias": options.text(),
        "corpus": options.paths(),
        "column": options.text(),
        "epochs": options.count(EPOCHS),
        "max_tokens": options.count(MAX_TOKENS, least=1000),
        "random_seed": options.count(0, least=0),
    }

    def train(self, training_data: TrainingData) -> Resource:
        messages = [message for message in training_data.nlu_examples if message.get(TEXT)]
        sentences = list(map(sentence_of, messages))
        examples = [Example(one.get(TEXT), one.get(INTENT), tuple(annotations_of(one))) for one in messages]
        config = self.config
        with self.blamed("corpus"):
            if config["corpus"]:
                corpus = Corpus.from_files(config["corpus"], config["column"])
            else:
                corpus = Corpus.from_sentences(sentences)
            model = LanguageModel.fit(corpus, full_epochs(config), config["max_tokens"], config["random_seed"])
        tokens = [sentence.tokens for sentence in sentences]
        return self.save(ContextualVectors.fit(model, tokens, examples, config["random_seed"]).to_bundle())

    def restore(self, bundle: Bundle) -> None:
        self.vectors = ContextualVectors.from_bundle(bundle)
        # A message's token features and its sentence features come from one run of the language model.
        self._of_tokens = lru_cache(maxsize=1)(self.vectors.of_tokens)

    def token_features(self, tokens: Sequence[Token]) -> np.ndarray:
        return self._of_tokens(tuple(tokens))
