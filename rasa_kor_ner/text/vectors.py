"""Word vectors kept as a table: a corpus's Word2Vec, or the user's word2vec or fastText file."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.files import StrPath, expand_paths, format_of
from rasa_kor_ner.text.normalize import clean
from rasa_kor_ner.text.pretrained import PretrainedVectors, unit_rows
from rasa_kor_ner.text.tokens import Token

# Vector files list frequent words first, and a model archive carries what it keeps.
MAX_WORDS = 200_000
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


class TableVectors:
    """Unit vectors looked up by a token's lemma, or else by its text."""

    def __init__(self, words: Sequence[str], matrix: np.ndarray) -> None:
        self.words = list(words)
        self.matrix = matrix
        self.dimensions: int = matrix.shape[1]
        self._rows = {word: row for row, word in reversed(list(enumerate(self.words)))}

    def of_tokens(self, tokens: Sequence[Token]) -> np.ndarray:
        rows = np.array([self._rows.get(token.lemma, self._rows.get(token.norm, -1)) for token in tokens], int)
        return unit_rows(self.matrix[rows].astype(np.float32)) * (rows >= 0)[:, None]

    def to_bundle(self) -> Bundle:
        return Bundle({"source": "table", "words": self.words}, {"matrix": self.matrix})


WordVectors = PretrainedVectors | TableVectors


def vectors_from_bundle(bundle: Bundle) -> WordVectors:
    if bundle.data["source"] == "pretrained":
        return PretrainedVectors.from_bundle(bundle)
    return TableVectors(bundle.data["words"], bundle.arrays["matrix"])


def read_vectors(path: StrPath) -> TableVectors:
    """Read word2vec text (.vec, .txt), word2vec binary or fastText (.bin), gzipped or not."""
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors
    from gensim.utils import open as open_compressed

    name = str(Path(expand_paths(path)[0]).resolve())
    try:
        with open_compressed(name, "rb") as file:
            is_fasttext = file.read(4) == _FASTTEXT_MAGIC
        if is_fasttext:
            loaded = load_facebook_vectors(name)
        else:
            loaded = KeyedVectors.load_word2vec_format(name, binary=format_of(name) == "bin", limit=MAX_WORDS)
    except (ValueError, EOFError, OSError) as error:
        raise KorNerError(
            f"'{path}' is not a word2vec or fastText file ({error}). Its first line must give the numbers of words "
            "and dimensions; from gensim, write it with save_word2vec_format."
        ) from error
    # Files made from tagged text write 영화/NNG.
    words = [clean(word.rpartition("/")[0] or word).casefold() for word in loaded.index_to_key[:MAX_WORDS]]
    return TableVectors(words, unit_rows(loaded.vectors[:MAX_WORDS]).astype(np.float16))
