"""Measures of confidence, and ways of spoiling text."""

import random
import unicodedata
from dataclasses import replace

import numpy as np
from sklearn.metrics import roc_auc_score

from rasa_kor_ner.text.hangul import is_syllable
from rasa_kor_ner.text.spans import Example

_KEYBOARD = ["ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ"]


def calibration_error(confidences, right, bins=10):
    """Expected calibration error over equal-width bins."""
    confidences, right = np.asarray(confidences), np.asarray(right)
    owner = np.minimum((confidences * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(owner, confidences - right)).sum() / len(right))


def out_of_scope_auroc(confidences, in_scope):
    return float(roc_auc_score(in_scope, confidences))


def left_out_intents(examples, seed=0):
    return set(random.Random(seed).sample(sorted({example.intent for example in examples}), 10))


def without_spaces(example: Example) -> Example:
    def shift(offset):
        return offset - example.text.count(" ", 0, offset)

    spans = tuple(replace(span, start=shift(span.start), end=shift(span.end)) for span in example.spans)
    return replace(example, text=example.text.replace(" ", ""), spans=spans)


def with_typo(example: Example) -> Example:
    """Replace one letter of one syllable by its neighbour on the two-set keyboard."""
    text = example.text
    typos = [(at, slip) for at, syllable in enumerate(text) if is_syllable(syllable) for slip in _slips(syllable)]
    if not typos:
        return example
    at, slip = random.Random(text).choice(typos)
    return replace(example, text=text[:at] + slip + text[at + 1 :])


def _slips(syllable):
    letters = unicodedata.normalize("NFD", syllable)
    for at, letter in enumerate(letters):
        _, place, name = unicodedata.name(letter).split()
        key = unicodedata.lookup(f"HANGUL LETTER {name}")
        for row in (row for row in _KEYBOARD if key in row):
            column = row.index(key)
            for neighbour in row[max(column - 1, 0) : column] + row[column + 1 : column + 2]:
                if (neighbour >= "ㅏ") == (key >= "ㅏ"):
                    typed = unicodedata.lookup(f"HANGUL {place} {unicodedata.name(neighbour).split()[-1]}")
                    yield unicodedata.normalize("NFC", letters[:at] + typed + letters[at + 1 :])
