"""Word2Vec over the lemmas of a corpus, repeatable and cached."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from rasa_kor_ner.progress import progress
from rasa_kor_ner.storage import Bundle, cached
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.pretrained import pretrained_vectors, unit_rows
from rasa_kor_ner.text.vectors import MAX_WORDS, TableVectors

_CACHE_VERSION = 1
_LONGEST_SENTENCE = 10_000  # gensim ignores what lies beyond.


def word2vec(
    corpus: Corpus,
    *,
    dimensions: int = 100,
    window: int = 5,
    min_count: int = 3,
    epochs: int = 5,
    skip_gram: bool = False,
    pretrained: bool = False,
) -> TableVectors:
    """Return a unit vector for each lemma that occurs `min_count` times, frequent ones first.

    The table is empty if none does. With `pretrained`, training starts from the leading coordinates of Kiwi's
    vectors, of which there are 256.
    """

    def train() -> Bundle:
        from gensim.models import Word2Vec

        counts = Counter[str]()
        for word, count in zip(corpus.words, corpus.counts.tolist(), strict=True):
            counts[word.lemma] += count
        kept = {lemma: count for lemma, count in counts.most_common(MAX_WORDS) if count >= min_count}
        if len(kept) < 2:
            return TableVectors([], np.zeros((0, dimensions), np.float16)).to_bundle()
        # More workers would race each other, and give other vectors on every run.
        model = Word2Vec(vector_size=dimensions, window=window, min_count=1, sg=skip_gram, workers=1, seed=1)
        model.build_vocab_from_freq(kept)
        lemmas = model.wv.index_to_key
        if pretrained:
            model.wv.vectors += _pretrained_rows(corpus, lemmas)[:, :dimensions]
        model.train(_Lemmas(corpus), total_words=len(corpus.ids), epochs=epochs)
        return TableVectors(lemmas, unit_rows(model.wv.vectors).astype(np.float16)).to_bundle()

    key = [_CACHE_VERSION, corpus.digest, dimensions, window, min_count, epochs, skip_gram, pretrained]
    bundle = cached("word2vec", key, train)
    return TableVectors(bundle.data["words"], bundle.arrays["matrix"])


def _pretrained_rows(corpus: Corpus, lemmas: list[str]) -> np.ndarray:
    """Return the vector of each lemma's most frequent reading."""
    words = (corpus.words[at] for at in np.argsort(corpus.counts, kind="stable"))
    morphemes = {word.lemma: word.morpheme for word in words}
    return pretrained_vectors().of_morphemes([morphemes[lemma] for lemma in lemmas])


class _Lemmas:
    """The documents as lists of lemmas, which gensim reads once an epoch."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._lemmas = np.array([word.lemma for word in corpus.words], object)

    def __iter__(self) -> Iterator[list[str]]:
        ids, offsets = self._corpus.ids, self._corpus.offsets
        for first in progress(range(0, len(self._corpus), 1000), "Word2Vec epoch", "k lines"):
            bounds = offsets[first : first + 1001]
            lemmas = self._lemmas[ids[bounds[0] : bounds[-1]]].tolist()
            for start, end in pairwise((bounds - bounds[0]).tolist()):
                for at in range(start, end, _LONGEST_SENTENCE):
                    yield lemmas[at : min(at + _LONGEST_SENTENCE, end)]
