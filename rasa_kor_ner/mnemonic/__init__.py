"""Sentences that spell out the first syllables of a study list."""

from rasa_kor_ner.mnemonic.generator import MAX_KEYWORDS, Cue, Mnemonic, MnemonicGenerator
from rasa_kor_ner.mnemonic.request import asks_for_order, split_keywords

__all__ = ["MAX_KEYWORDS", "Cue", "Mnemonic", "MnemonicGenerator", "asks_for_order", "split_keywords"]
