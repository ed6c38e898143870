"""The recommender's precision beside mean Word2Vec and TF-IDF: python -m benchmarks.recommend DATA_DIR"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.recommend import Catalog, Recommender
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.pretrained import unit_rows
from rasa_kor_ner.text.tables import Table, read_table
from rasa_kor_ner.text.terms import TermCounts, term_of
from rasa_kor_ner.text.tokens import Tokenizer
from rasa_kor_ner.text.word2vec import word2vec

K = 10


class Baseline:
    """Cosine between the vectors that `embed` makes of term counts."""

    def __init__(self, counts: TermCounts, embed: Callable) -> None:
        self.terms, self.embed, self.vectors = counts.terms, embed, embed(counts.matrix)

    def scores(self, query) -> np.ndarray:
        return self.vectors @ (query if isinstance(query, np.ndarray) else query.toarray()).ravel()

    def similar(self, item: int, unlabelled: list[int]) -> list[int]:
        scores = self.scores(self.vectors[item])
        scores[[item, *unlabelled]] = -np.inf
        return list(np.argpartition(-scores, K)[:K])

    def search(self, text: str) -> list[int]:
        words = set(map(term_of, Tokenizer().tokenize(text)))
        return list(np.argsort(-self.scores(self.embed(np.array([[term in words for term in self.terms]], float))))[:K])


class Ours:
    def __init__(self, catalog: Catalog, text: str, vectors: str) -> None:
        self.recommender = Recommender(catalog, text, vectors)

    def similar(self, item: int, unlabelled: list[int]) -> list[int]:
        return [hit.item for hit in self.recommender.similar(item, K, exclude=unlabelled)]

    def search(self, text: str) -> list[int]:
        return [hit.item for hit in self.recommender.search(text, K)]


def methods(catalog: Catalog, text: str) -> dict:
    corpus = Corpus.from_texts(catalog.cell(item, text) for item in range(len(catalog)))
    counts = TermCounts.from_corpus(corpus)
    words = counts.word_vectors(word2vec(corpus, epochs=15))
    return {
        "mean Word2Vec": Baseline(counts, lambda rows: unit_rows(rows @ words)),
        "TF-IDF": Baseline(counts, TfidfTransformer(sublinear_tf=True).fit(counts.matrix).transform),
        "ours, word2vec": Ours(catalog, text, "word2vec"),
        "ours": Ours(catalog, text, "pretrained"),
    }


def precision(method: Baseline | Ours, catalog: Catalog, column: str) -> float:
    """The share of each labelled item's nearest labelled items that have a label in common with it."""
    labels = [set(catalog.values(item, column)) for item in range(len(catalog))]
    unlabelled = [item for item, own in enumerate(labels) if not own]
    right = [
        sum(bool(own & labels[other]) for other in method.similar(item, unlabelled))
        for item, own in enumerate(labels)
        if own
    ]
    return float(np.mean(right)) / K


def search_scores(method: Baseline | Ours, catalog: Catalog) -> list[float]:
    """How often the described film comes first, and how often among the first ten."""
    described = read_table(Path(__file__).with_name("recommend_descriptions.csv")).rows
    answers = [(title, [catalog.titles[item] for item in method.search(text)]) for title, text in described]
    return [float(np.mean([title in found[:top] for title, found in answers])) for top in (1, K)]


def films_with_genres(data: Path) -> Catalog:
    table = read_table(data / "kowiki" / "plots.jsonl.gz")
    rows = (row for row in table.rows if row[table.index("genres")])
    return Catalog(Table(table.path, table.columns, table.sample, rows), "name")


def main(data: Path) -> None:
    all_films = Catalog.from_file(data / "kowiki" / "plots.jsonl.gz", "name")
    results: dict[str, list[float]] = {}
    for catalog, text, label in [
        (Catalog.from_file(data / "klue" / "headlines.csv", "title"), "title", "topic"),
        (films_with_genres(data), "plot", "genres"),
        (all_films, "plot", "genres"),
    ]:
        for name, method in methods(catalog, text).items():
            results.setdefault(name, []).append(precision(method, catalog, label))
            if catalog is all_films:
                results[name] += search_scores(method, catalog)
    print_table(
        [
            "method",
            "P@10 headlines",
            "P@10 plots",
            "P@10 plots, all indexed",
            "search: first",
            "search: in 10",
        ],
        [(name, *scores) for name, scores in results.items()],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
