"""VectorFeaturizer."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.featurizers.dense_featurizer.dense_featurizer import DenseFeaturizer
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner.components import options
from rasa_kor_ner.components.features import FeaturizerComponent
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.pretrained import pretrained_vectors
from rasa_kor_ner.text.tokens import Token
from rasa_kor_ner.text.vectors import WordVectors, read_vectors, vectors_from_bundle
from rasa_kor_ner.text.word2vec import word2vec


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class VectorFeaturizer(FeaturizerComponent, DenseFeaturizer):
    """Dense word and sentence vectors: Kiwi's pretrained ones, a corpus's Word2Vec, or the user's file."""

    options: ClassVar = {
        "alias": options.text(),
        "vectors": options.path(),
        "corpus": options.paths(),
        "column": options.text(),
    }

    def train(self, training_data: TrainingData) -> Resource:
        with self.blamed("vectors" if self.config["vectors"] else "corpus"):
            return self.save(self._chosen_vectors().to_bundle())

    def restore(self, bundle: Bundle) -> None:
        self.vectors = vectors_from_bundle(bundle)

    def token_features(self, tokens: Sequence[Token]) -> np.ndarray:
        return self.vectors.of_tokens(tokens)

    def _chosen_vectors(self) -> WordVectors:
        if self.config["vectors"] and self.config["corpus"]:
            raise KorNerError("It cannot be used with 'corpus'. For both, list the component twice.")
        if self.config["vectors"]:
            return read_vectors(self.config["vectors"])
        if not self.config["corpus"]:
            return pretrained_vectors()
        vectors = word2vec(Corpus.from_files(self.config["corpus"], self.config["column"]))
        if not vectors.words:
            raise KorNerError("No word recurs in it often enough to get a vector. Add text, or remove the option.")
        return vectors
