"""Related words and clusters beside their baselines: python -m benchmarks.keywords DATA_DIR"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import normalized_mutual_info_score

from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.keywords.clusters import find_clusters
from rasa_kor_ner.keywords.extractor import KeywordExtractor
from rasa_kor_ner.keywords.ratio import proportion_ratio
from rasa_kor_ner.keywords.reading import read_corpus, read_labelled
from rasa_kor_ner.text.pretrained import pretrained_vectors, unit_rows

WORDS = ["영화", "연기", "감동", "음악", "반전", "좀비", "송강호", "디즈니"]


def related_by_slicing(matrix, column: int) -> np.ndarray:
    """The original method, with its Python loops vectorised: slice and sum both sides for every query."""
    holds = np.zeros(matrix.shape[0], bool)
    holds[matrix[:, column].nonzero()[0]] = True
    inside, outside = (np.asarray(matrix[rows].sum(axis=0)).ravel() for rows in (holds, ~holds))
    frequent = np.asarray(matrix.sum(axis=0)).ravel() >= 30
    return np.argsort(-proportion_ratio(inside, inside.sum(), outside, outside.sum()) * frequent)[:10]


def milliseconds(call: Callable, *arguments: object) -> float:
    times = []
    for _ in range(5):
        started = time.perf_counter()
        call(*arguments)
        times.append(time.perf_counter() - started)
    return 1000 * float(np.median(times))


def related_words(data: Path) -> None:
    corpus = read_corpus(data / "nsmc" / "reviews.txt.gz")
    started = time.perf_counter()
    extractor = KeywordExtractor(corpus)
    extractor.related(WORDS[0])
    title = f"{len(corpus):,} reviews, fitted in {time.perf_counter() - started:.1f} s after tokenizing"
    counts, rows = extractor.counts, []
    times = {word: milliseconds(extractor.related, word) for word in counts.terms[:500]}
    for word in [*WORDS, max(times, key=times.get)]:
        ours = milliseconds(extractor.related, word)
        sliced = milliseconds(related_by_slicing, counts.matrix, counts.terms.index(word))
        found = " ".join(keyword.word for keyword in extractor.related(word))
        rows.append((word, f"{ours:.2f}", f"{sliced:.0f}", f"{sliced / ours:.0f}x", found))
    print_table(["word", "ours, ms", "slicing, ms", "faster", "related"], rows, title)
    print("The last word is the slowest of the 500 most frequent.")


def clusters(path: Path, by: str, show: bool) -> None:
    corpus, labels = read_labelled(path, by)
    gold = [own[0] for own in labels]
    k = len(set(gold))
    extractor = KeywordExtractor(corpus)
    found = find_clusters(extractor, k)
    ours = np.zeros(len(corpus), int)
    for number, cluster in enumerate(found, 1):
        ours[cluster.documents] = number
    tfidf = TfidfTransformer().fit_transform(extractor.counts.matrix)
    means = unit_rows(tfidf @ extractor.counts.word_vectors(pretrained_vectors()))
    answers = {
        "k-means, TF-IDF": KMeans(k, n_init=3, random_state=0).fit_predict(tfidf),
        "k-means, pretrained vectors": KMeans(k, n_init=3, random_state=0).fit_predict(means),
        "ours": ours,
    }
    scores = [(name, float(normalized_mutual_info_score(gold, answer))) for name, answer in answers.items()]
    print_table(["method", "NMI"], scores, f"{k} clusters of {path.parent.name}/{path.name}")
    if show:
        rows = []
        for cluster in found:
            topics, sizes = np.unique(np.array(gold)[cluster.documents], return_counts=True)
            words = " ".join(keyword.word for keyword in cluster.keywords)
            rows.append((sizes.sum(), topics[sizes.argmax()], f"{sizes.max() / sizes.sum():.0%}", words))
        print_table(["texts", "main topic", "its share", "keywords"], rows)


def main(data: Path) -> None:
    clusters(data / "klue" / "headlines.csv", "topic", show=True)
    clusters(data / "massive" / "dev.jsonl", "intent", show=False)
    related_words(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
