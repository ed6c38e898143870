"""Raw text, tokenized once and kept as integer arrays."""

from __future__ import annotations

import hashlib
import json
import sys
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rasa_kor_ner.progress import progress
from rasa_kor_ner.storage import Bundle, cached, file_digest
from rasa_kor_ner.text.files import Paths, expand_paths, format_of
from rasa_kor_ner.text.kiwi import UserWords
from rasa_kor_ner.text.tables import read_documents
from rasa_kor_ner.text.tokens import Sentence, Token, Tokenizer

_CACHE_VERSION = 1


class Word(NamedTuple):
    """A token without its position; the fields are those of `Token`."""

    text: str
    norm: str
    lemma: str
    pos: str
    last_pos: str
    morpheme: int


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents as one stream of tokens. Document `d`, maybe empty, is `ids[offsets[d]:offsets[d + 1]]`."""

    words: list[Word]
    """The vocabulary, in order of first occurrence."""
    ids: np.ndarray
    """For each token, its place in `words` (int32)."""
    spaced: np.ndarray
    """For each token, whether a blank or the start of its document precedes it."""
    offsets: np.ndarray

    @classmethod
    def from_files(cls, paths: Paths, column: str | None = None, user_words: UserWords = ()) -> Corpus:
        """Read a document from each line or table row. The result is cached by the files' content."""
        files = expand_paths(paths)
        key = [_CACHE_VERSION, file_digest(files), list(map(format_of, files)), column, user_words]
        return cls.from_bundle(
            cached("corpus", key, lambda: cls.from_texts(read_documents(files, column), user_words).to_bundle())
        )

    @classmethod
    def from_texts(cls, texts: Iterable[str], user_words: UserWords = ()) -> Corpus:
        """Tokenize a stream of documents on all cores, without the cache."""
        return cls.from_sentences(progress(Tokenizer(user_words).sentences(texts), "Tokenizing", " lines"))

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sentence]) -> Corpus:
        index: dict[tuple, int] = {}
        ids, spaced, offsets = array("i"), bytearray(), array("q", [0])
        for _, tokens in sentences:
            last_end = -1
            for text, start, end, norm, lemma, pos, last_pos, morpheme in tokens:
                ids.append(index.setdefault((text, norm, lemma, pos, last_pos, morpheme), len(index)))
                spaced.append(start != last_end)
                last_end = end
            offsets.append(len(ids))
        words = list(map(Word._make, index))
        return cls(words, np.frombuffer(ids, np.int32), np.frombuffer(spaced, bool), np.array(offsets))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def documents(self) -> Iterator[np.ndarray]:
        """Yield the word ids of each document."""
        return (self.ids[start:end] for start, end in pairwise(self.offsets))

    def sentence(self, document: int) -> Sentence:
        """Return a document as text, with one space wherever it had blanks."""
        start, end = self.offsets[document : document + 2]
        text, tokens = "", []
        for word_id, spaced in zip(self.ids[start:end].tolist(), self.spaced[start:end].tolist(), strict=True):
            word = self.words[word_id]
            text += " " * (spaced and bool(text)) + word.text
            tokens.append(Token(word.text, len(text) - len(word.text), len(text), *word[1:]))
        return Sentence(text, tokens)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each of `words` occurs."""
        return count_ids(self.ids, len(self.words))

    @cached_property
    def digest(self) -> str:
        """A hash of the content, for the cache keys of whatever is derived from it."""
        digest = hashlib.sha256(json.dumps(self.words).encode())
        for part in (self.ids, self.spaced, self.offsets):
            digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()

    def to_bundle(self) -> Bundle:
        return Bundle({"words": self.words}, {"ids": self.ids, "spaced": self.spaced, "offsets": self.offsets})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Corpus:
        # A word's three spellings are mostly one string, and its tags are among a few dozen.
        words = [Word._make([*map(sys.intern, texts), morpheme]) for *texts, morpheme in bundle.data["words"]]
        return cls(words, **bundle.arrays)


def count_ids(ids: np.ndarray, size: int) -> np.ndarray:
    counts = np.zeros(size, np.int64)
    step = 1 << 20  # bincount copies its input as int64.
    for start in range(0, len(ids), step):
        counts += np.bincount(ids[start : start + step], minlength=size)
    return counts
