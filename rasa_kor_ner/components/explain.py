"""Explanations of a trained model's parses."""

from collections.abc import Iterator, Sequence

from rasa.shared.nlu.training_data.message import Message

from rasa_kor_ner.components.extractor import ExtractorComponent
from rasa_kor_ner.components.features import FeaturizerComponent
from rasa_kor_ner.components.intent_classifier import LinearIntentClassifier
from rasa_kor_ner.components.keyword_featurizer import KeywordFeaturizer
from rasa_kor_ner.components.model import Model
from rasa_kor_ner.components.tokenizer import MENDED_TOKENS, sentence_of
from rasa_kor_ner.components.vector_featurizer import VectorFeaturizer
from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.insight.explanation import (
    Explanation,
    Reason,
    explain_entities,
    heaviest_first,
    keyword_reasons,
    vector_reasons,
)


def explain(model: Model, text: str) -> Explanation:
    """Return the terms behind a sentence's intent, and the words and listings behind its entities."""
    classifiers = [found for found in model.components(LinearIntentClassifier) if found.model]
    extractors = model.components(ExtractorComponent)
    if not classifiers and not extractors:
        raise KorNerError(f"'{model.path}' has no LinearIntentClassifier and none of our extractors to explain.")
    message = model.process(text)
    entities = [e for one in extractors[:1] for e in explain_entities(one.extractor, one.evidence(message))]
    for classifier in classifiers[-1:]:
        assert classifier.model
        confidences = classifier.model.confidences(classifier.blocks(message))[0]
        best = int(confidences.argmax())
        terms = heaviest_first(_intent_reasons(classifier, model.components(FeaturizerComponent), message, best))
        score = float(classifier.model.scores(classifier.blocks(message))[0, best])
        intent = classifier.model.intents[best]
        return Explanation(message.get("text"), intent, float(confidences[best]), score, terms, entities)
    return Explanation(message.get("text"), None, 0.0, 0.0, [], entities)


def _intent_reasons(
    classifier: LinearIntentClassifier, featurizers: Sequence[FeaturizerComponent], message: Message, intent: int
) -> Iterator[Reason]:
    assert classifier.model
    by_alias = {featurizer.alias: featurizer for featurizer in featurizers}
    tokens = message.get(MENDED_TOKENS) or sentence_of(message).tokens
    for origin, block, weights in zip(
        classifier.origins, classifier.blocks(message), classifier.model.weights, strict=True
    ):
        featurizer = by_alias.get(origin)
        if block is None:
            continue
        if isinstance(featurizer, KeywordFeaturizer):
            yield from keyword_reasons(featurizer.model, tokens, weights[:, intent])
        elif isinstance(featurizer, VectorFeaturizer):
            yield from vector_reasons(tokens, featurizer.token_features(tokens), weights[:, intent])
        else:
            yield Reason(origin, "featurizer", float((block @ weights[:, intent]).sum()))
