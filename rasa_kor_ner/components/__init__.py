"""Rasa graph components, written `rasa_kor_ner.components.<Name>` in config.yml."""

from importlib import import_module
from typing import Any

# Model archives store these module paths, so they can never change.
_MODULES = {
    "KoreanTokenizer": "tokenizer",
    "SeedLexiconBuilder": "seed_lexicon",
    "KeywordFeaturizer": "keyword_featurizer",
    "VectorFeaturizer": "vector_featurizer",
    "ContextualFeaturizer": "contextual_featurizer",
    "LinearIntentClassifier": "intent_classifier",
    "WindowEntityExtractor": "window_extractor",
    "LstmCrfEntityExtractor": "lstm_crf_extractor",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"{__name__} has no component '{name}'. Choose from: {', '.join(_MODULES)}.")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
