"""The user's own dictionary entries."""

from collections.abc import Sequence
from pathlib import Path

from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.text.files import read_lines
from rasa_kor_ner.text.kiwi import UserWords
from rasa_kor_ner.text.normalize import clean

_TAGS = ("NNP", "NNG", "NNB", "NR", "NP", "VV", "VA", "MAG", "MM", "IC", "XR", "SL", "SH")


def read_user_words(source: str | Path | Sequence[str]) -> UserWords:
    """Read a list, or a file, of `word` or `word<TAB>TAG` entries. The default tag is NNP."""
    entries = read_lines(source) if isinstance(source, str | Path) else source
    words = set()
    for entry in entries:
        word, *rest = (clean(cell).strip() for cell in entry.strip().split("\t"))
        tag = rest[0].upper() if rest and rest[0] else "NNP"
        if not word or word.startswith("#"):
            continue
        if tag not in _TAGS:
            raise KorNerError(f"The user word '{word}' has the unknown tag '{tag}'. {suggest(tag, _TAGS)}")
        words.add((word, tag))
    return tuple(sorted(words))
