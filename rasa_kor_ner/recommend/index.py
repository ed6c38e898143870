"""What is computed once from a catalogue's text, and cached by that text."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.recommend.words import salience, search_term
from rasa_kor_ner.storage import Bundle, cached, file_digest
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.files import StrPath, expand_paths
from rasa_kor_ner.text.pretrained import DIMENSIONS, pretrained_vectors
from rasa_kor_ner.text.terms import TermCounts, rarity
from rasa_kor_ner.text.vectors import WordVectors, read_vectors, vectors_from_bundle
from rasa_kor_ner.text.word2vec import word2vec

_CACHE_VERSION = 3
_BUILT_IN_VECTORS = ("pretrained", "word2vec")
# Rarer terms match only themselves, which bounds the time of a query.
_TERMS_WITH_VECTORS = 16_000
# Okapi BM25's k1 and b.
_SATURATION = 1.2
_LENGTH_PENALTY = 0.75
# A small catalogue needs more passes to move the vectors at all.
_WORD2VEC_TOKENS = 3_000_000


class ItemIndex:
    """Never changed once it is built, so threads can share it."""

    def __init__(self, bundle: Bundle) -> None:
        arrays = bundle.arrays
        self.terms: list[str] = bundle.data["terms"]
        self.columns = {term: column for column, term in enumerate(self.terms)}
        self.rarity = arrays["rarity"]
        self.salience = arrays["salience"]
        self.item_vectors = arrays["item_vectors"]
        self.term_vectors = arrays["term_vectors"].astype(np.float32)
        """The word vectors of the leading terms."""
        self.word_vectors = vectors_from_bundle(bundle.parts["word_vectors"])
        self.by_item = sparse.csr_matrix(
            (arrays["strengths"], arrays["indices"], arrays["indptr"]),
            shape=(len(self.item_vectors), len(self.terms)),
        )
        """How strongly each item has each term, between 0 and 1."""
        self.by_term = self.by_item.tocsc()
        self.norms = arrays["norms"]
        """The length of each item's row, once it is weighted by rarity."""

    @classmethod
    def of(cls, texts: Sequence[str], vectors: StrPath) -> ItemIndex:
        digest = hashlib.sha256()
        for text in texts:
            digest.update(f"{len(text)}:{text}".encode("utf-8", "surrogatepass"))
        source = vectors if vectors in _BUILT_IN_VECTORS else file_digest(expand_paths(vectors))
        key = [_CACHE_VERSION, digest.hexdigest(), source]
        return cls(cached("recommender", key, lambda: _build(Corpus.from_texts(texts), vectors)))

    def terms_of(self, item: int) -> tuple[np.ndarray, np.ndarray]:
        return _slice(self.by_item, item)

    def items_with(self, term: int) -> tuple[np.ndarray, np.ndarray]:
        return _slice(self.by_term, term)


def _slice(matrix: sparse.spmatrix, at: int) -> tuple[np.ndarray, np.ndarray]:
    start, end = matrix.indptr[at : at + 2]
    return matrix.indices[start:end], matrix.data[start:end]


def _build(corpus: Corpus, source: StrPath) -> Bundle:
    from rasa_kor_ner.text.documents import document_vectors  # A cached index needs no scikit-learn.

    searched, counts = TermCounts.from_corpus(corpus, search_term), TermCounts.from_corpus(corpus)
    if not searched.terms:
        raise KorNerError("The catalogue's text has no words to compare. Name a column that describes the items.")
    word_vectors = _word_vectors(corpus, source)
    strengths = _strengths(searched.matrix)
    rarities = rarity(strengths)
    arrays = {
        "rarity": rarities,
        "salience": np.array([salience(word) for word in searched.readings], np.float32),
        "item_vectors": document_vectors(counts.matrix, counts.word_vectors(word_vectors)),
        "term_vectors": searched.word_vectors(word_vectors, _TERMS_WITH_VECTORS).astype(np.float16),
        "strengths": strengths.data,
        "indices": strengths.indices,
        "indptr": strengths.indptr,
        "norms": np.sqrt(strengths.power(2) @ rarities**2),
    }
    return Bundle({"terms": searched.terms}, arrays, {"word_vectors": word_vectors.to_bundle()})


def _word_vectors(corpus: Corpus, source: StrPath) -> WordVectors:
    if source == "pretrained":
        return pretrained_vectors()
    if source == "word2vec":
        epochs = min(max(_WORD2VEC_TOKENS // len(corpus.ids), 2), 10)
        return word2vec(corpus, dimensions=DIMENSIONS, window=10, min_count=1, epochs=epochs, pretrained=True)
    return read_vectors(source)


def _strengths(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    lengths = np.asarray(counts.sum(axis=1), np.float32).ravel()
    halfway = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * lengths / lengths.mean())
    strengths = counts.astype(np.float32)
    strengths.data /= strengths.data + np.repeat(halfway, np.diff(strengths.indptr))
    return strengths
