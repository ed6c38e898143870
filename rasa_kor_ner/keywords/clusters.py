"""Grouping unlabelled documents by subject, and writing the groups out as draft intents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import yaml
from sklearn.cluster import KMeans

from rasa_kor_ner.errors import KorNerError
from rasa_kor_ner.keywords.extractor import DEFAULT_SELECTION, Keyword, KeywordExtractor, Selection
from rasa_kor_ner.progress import progress
from rasa_kor_ner.storage import atomic_path
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.documents import document_vectors
from rasa_kor_ner.text.files import StrPath
from rasa_kor_ner.text.normalize import clean
from rasa_kor_ner.text.pretrained import pretrained_vectors
from rasa_kor_ner.text.terms import TermCounts

MAX_CLUSTERS = 1_000
_FITTED_DOCUMENTS = 30_000
_RESTARTS = 8
_NAME_KEYWORDS = 3
# Rasa has no escape for its [text](entity) markup. The tokenizer reads these as the plain brackets.
_WIDE_BRACKETS = str.maketrans("[]", "［］")


@dataclass(frozen=True)
class Cluster:
    name: str
    """Its best keywords, joined into a name that no other cluster has."""
    keywords: list[Keyword]
    examples: list[str]
    """Its most typical distinct texts."""
    documents: list[int]
    """The positions of all its documents in the corpus, most typical first."""


def find_clusters(
    extractor: KeywordExtractor, k: int, selection: Selection = DEFAULT_SELECTION, examples: int = 50
) -> list[Cluster]:
    """Return `k` clusters, largest first. A document without words, such as 👍, is in none."""
    if not 2 <= k <= MAX_CLUSTERS:
        raise KorNerError(f"The number of clusters is {k}. Choose one from 2 to {MAX_CLUSTERS:,}.")
    groups = _groups(extractor.counts, k)
    labels = np.full(len(extractor.corpus), None)
    for number, documents in enumerate(groups, 1):
        labels[documents] = str(number)
    keywords = extractor.by_label(labels.tolist(), selection)
    clusters: dict[str, Cluster] = {}
    for number, documents in enumerate(groups, 1):
        words = [re.sub(r"\W", "", keyword.word) for keyword in keywords[str(number)][:_NAME_KEYWORDS]]
        name = "_".join(words)
        if not name or name in clusters:
            name = f"{name or 'cluster'}-{number}"
        typical = list(islice(_distinct_texts(extractor.corpus, documents), examples))
        clusters[name] = Cluster(name, keywords[str(number)], typical, documents)
    return list(clusters.values())


def write_draft_intents(clusters: Sequence[Cluster], path: StrPath) -> None:
    """Write a new file of Rasa NLU data, with an intent for each cluster."""
    require_new_file(path)
    intents = [
        {
            "intent": cluster.name,
            "examples": "".join(f"- {text.translate(_WIDE_BRACKETS)}\n" for text in cluster.examples),
        }
        for cluster in clusters
    ]
    text = yaml.dump({"version": "3.1", "nlu": intents}, Dumper=_BlockDumper, allow_unicode=True, sort_keys=False)
    with atomic_path(Path(path).expanduser()) as draft:
        draft.write_text(text, encoding="utf-8")


def require_new_file(path: StrPath) -> None:
    """Drafts get edited, and data/nlu.yml is the likeliest name to type."""
    if Path(path).expanduser().exists():
        raise KorNerError(f"'{path}' exists, and drafts would replace what it holds. Name a new file.")


class _BlockDumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _groups(counts: TermCounts, k: int) -> list[list[int]]:
    """K-means, fitted on a sample when there are many documents."""
    random = np.random.default_rng(0)
    # Logs repeat themselves. Each set of words counts once, or a flood of one message would bend every cluster.
    fingerprints = counts.matrix @ random.integers(2**63, size=len(counts.terms))
    _, distinct, copy_of = np.unique(fingerprints, return_index=True, return_inverse=True)
    vectors = document_vectors(counts.matrix[distinct], counts.word_vectors(pretrained_vectors()))
    usable = vectors.any(axis=1)
    points = np.unique(vectors[random.permutation(np.flatnonzero(usable))[:_FITTED_DOCUMENTS]].round(4), axis=0)
    if len(points) < k:
        raise KorNerError(
            f"Only {len(points)} documents differ in their words, too few for {k} clusters. Ask for fewer."
        )
    fits = (KMeans(k, n_init=1, random_state=seed).fit(points) for seed in progress(range(_RESTARTS), "Clustering"))
    model = min(fits, key=lambda fit: fit.inertia_)
    labels = np.where(usable, model.predict(vectors), -1)[copy_of]
    groups = []
    for label, centre in enumerate(model.cluster_centers_):
        members = np.flatnonzero(labels == label)
        groups.append(members[np.argsort(-vectors[copy_of[members]] @ centre, kind="stable")].tolist())
    return sorted(filter(None, groups), key=len, reverse=True)


def _distinct_texts(corpus: Corpus, documents: Sequence[int]) -> Iterator[str]:
    seen = set()
    for document in documents:
        text = " ".join(clean(corpus.sentence(document).text).split())
        if text not in seen:
            seen.add(text)
            yield text
