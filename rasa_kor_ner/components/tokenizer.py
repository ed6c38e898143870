"""KoreanTokenizer."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.constants import TOKENS_NAMES
from rasa.nlu.tokenizers.tokenizer import Token as RasaToken
from rasa.nlu.tokenizers.tokenizer import Tokenizer as RasaTokenizer
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_kor_ner import components
from rasa_kor_ner.components import options
from rasa_kor_ner.components.base import Component
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.files import expand_paths
from rasa_kor_ner.text.spelling import Speller
from rasa_kor_ner.text.tokens import NO_MORPHEME, Sentence, Token, Tokenizer
from rasa_kor_ner.text.user_words import read_user_words

logger = logging.getLogger(__name__)

MAX_MESSAGE_LENGTH = 5_000
MENDED_TOKENS = "mended_tokens"
"""The message attribute that holds the tokens of the text with a typo mended, where one was found."""


class KoreanToken(RasaToken):
    """A Rasa token that keeps the core's analysis."""

    def __init__(self, token: Token) -> None:
        super().__init__(token.text, token.start, token.end, {"pos": token.pos}, token.lemma)
        self.analysis = token

    def fingerprint(self) -> str:
        # Rasa hashes every token after every node; its own method takes a dozen hashes for each.
        return ascii(tuple(self.analysis))


def sentence_of(message: Message, attribute: str = TEXT) -> Sentence:
    """Return a tokenized message as the core sees it."""
    tokens = message.get(TOKENS_NAMES[attribute]) or []
    return Sentence(message.get(attribute) or "", [token.analysis for token in tokens if token.text])


def _dictionary_files(value: str | list[str]) -> list[Path]:
    return expand_paths(value) if isinstance(value, str) else []


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=True)
class KoreanTokenizer(Component, RasaTokenizer):
    """Splits Korean into morphemes with exact offsets, a lemma and a part of speech."""

    options: ClassVar = {
        "user_words": options.Option(
            None,
            lambda value: options.is_text(value) or options.is_texts(value),
            "a list of words, or the path of a file with one word a line",
            _dictionary_files,
        ),
        "intent_tokenization_flag": options.flag(False),
        "intent_split_symbol": options.text("_"),
        "prefix_separator_symbol": options.text(),
    }

    def __init__(
        self, config: dict[str, Any], storage: ModelStorage, resource: Resource, context: ExecutionContext
    ) -> None:
        Component.__init__(self, config, storage, resource, context)
        RasaTokenizer.__init__(self, self.config)
        self._prepared: dict[str, Sequence[Token]] = {}
        pipeline = {node.uses.__name__ for node in context.graph_schema.nodes.values()}
        # Rasa's LogisticRegressionClassifier crashes on a message without tokens, so it gets one.
        self._needs_a_token = "LogisticRegressionClassifier" in pipeline
        self._mends_typos = any(name in pipeline for name in components.__all__ if name.endswith("Featurizer"))

    def train(self, training_data: TrainingData) -> Resource:
        """Copy the user words into the model, so that it works without their file, and learn the usual spellings."""
        with self.blamed("user_words"):
            words = read_user_words(self.config["user_words"] or [])
        speller = Speller.fit(message.get(TEXT) or "" for message in training_data.training_examples)
        return self.save(Bundle({"user_words": words}, parts={"speller": speller.to_bundle()}))

    def restore(self, bundle: Bundle) -> None:
        self._tokenizer = Tokenizer(tuple(map(tuple, bundle.data["user_words"])))
        self._speller = Speller.from_bundle(bundle.parts["speller"])

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        """Analyse all examples at once, on every core. They are what defines the usual spellings."""
        texts = [text for message in training_data.training_examples if (text := message.get(TEXT))]
        self._prepared = dict(self._tokenizer.sentences(text for text in texts if len(text) <= MAX_MESSAGE_LENGTH))
        super().process_training_data(training_data)
        self._prepared = {}
        return training_data

    def tokenize(self, message: Message, attribute: str) -> list[RasaToken]:
        tokens = self._prepared.get(message.get(attribute)) or self._analyze(message, attribute)
        if not tokens and self._needs_a_token:
            tokens = [Token("", 0, 0, "", "", "SW", "SW", NO_MORPHEME)]
        return [KoreanToken(token) for token in tokens]

    def _analyze(self, message: Message, attribute: str) -> list[Token]:
        text = message.get(attribute)
        if len(text) > MAX_MESSAGE_LENGTH:
            logger.warning("Not analysing a message of %d characters; the limit is %d.", len(text), MAX_MESSAGE_LENGTH)
            return []
        tokens, score = self._tokenizer.analyze(text)
        if self._mends_typos and attribute == TEXT and (mended := self._speller.mended(text, score, self._tokenizer)):
            message.set(MENDED_TOKENS, mended)
        return tokens
