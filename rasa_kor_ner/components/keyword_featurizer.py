"""KeywordFeaturizer."""

from collections.abc import Callable, Sequence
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
from rasa_kor_ner.keywords.features import KeywordFeatures
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.tokens import Token


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=True)
class KeywordFeaturizer(FeaturizerComponent, SparseFeaturizer):
    """Sparse features weighted by the term proportion ratio."""

    options: ClassVar = {"alias": options.text()}
    is_sparse = True

    def train(self, training_data: TrainingData) -> Resource:
        labelled = [
            (sentence_of(message, attribute).tokens, message.get_full_intent() or "")
            for message in training_data.training_examples
            for attribute in (TEXT, RESPONSE)
            if message.get(attribute)
        ]
        model = KeywordFeatures.fit([tokens for tokens, _ in labelled], [intent for _, intent in labelled])
        return self.save(model.to_bundle())

    def restore(self, bundle: Bundle) -> None:
        self.model = KeywordFeatures.from_bundle(bundle)

    def token_features(self, tokens: Sequence[Token]) -> Any:
        return self.model.transform([[token] for token in tokens]).tocoo()

    def sentence_features(self, tokens: Sequence[Token], token_features: Callable[[], Any]) -> csr_matrix:
        return self.model.transform([tokens])
