"""The original recipe, as its author describes it: the baseline of `benchmarks.no_labels`.

The 100 nearest neighbours of each seed are the lexicon. Every token is a row of its four neighbours, a logistic
regression learns whether the token is in the lexicon, and the 1,000 words that most often fool it are added.
"""

from array import array
from collections import Counter

import numpy as np
from gensim.models import Word2Vec
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from rasa_kor_ner.text.spans import Label, Span

MIN_COUNT = 10
OFFSETS = (-2, -1, 1, 2)


def train_vectors(documents):
    return Word2Vec(documents, min_count=MIN_COUNT, workers=2).wv


def nearest_words(vectors, seeds):
    known = [seed for seed in seeds if seed in vectors]
    return {*seeds, *(word for seed in known for word, _ in vectors.most_similar(seed, topn=100))}


def window_matrix(documents, index):
    rows, columns, words = [], [], array("i")
    for document in documents:
        ids = [index.get(word) for word in document]
        for at, word in enumerate(ids):
            if word is None:
                continue
            for slot, offset in enumerate(OFFSETS):
                if 0 <= at + offset < len(ids) and ids[at + offset] is not None:
                    rows.append(len(words))
                    columns.append(slot * len(index) + ids[at + offset])
            words.append(word)
    shape = len(words), len(OFFSETS) * len(index)
    return sparse.csr_matrix((np.ones(len(rows)), (rows, columns)), shape), np.array(words)


def best_scoring_words(matrix, words, vocabulary, lexicon):
    labels = np.array([word in lexicon for word in vocabulary])[words]
    is_likely = LogisticRegression().fit(matrix, labels).predict_proba(matrix)[:, 1] >= 0.05
    scores = np.bincount(words, is_likely) / np.maximum(np.bincount(words), 1)
    return {vocabulary[word] for word in np.argsort(-scores, kind="stable")[:1000]}


def learn(documents, vectors, seeds):
    counts = Counter(word for document in documents for word in document)
    vocabulary = [word for word, count in counts.most_common() if count >= MIN_COUNT]
    matrix, words = window_matrix(documents, {word: at for at, word in enumerate(vocabulary)})
    lexicon = nearest_words(vectors, seeds)
    return lexicon | best_scoring_words(matrix, words, vocabulary, lexicon)


def tag(sentence, entity, words):
    return tuple(Span(token.start, token.end, Label(entity)) for token in sentence.tokens if token.lemma in words)
