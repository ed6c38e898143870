"""Words placed on a plane by their vectors, and the same vectors as the Embedding Projector's files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rasa_kor_ner.storage import atomic_path
from rasa_kor_ner.text.pretrained import unit_rows
from rasa_kor_ner.text.tables import as_text_cell
from rasa_kor_ner.text.tokens import Tokenizer
from rasa_kor_ner.text.vectors import WordVectors


@dataclass(frozen=True)
class WordMap:
    words: list[str]
    types: list[str]
    vectors: np.ndarray

    @classmethod
    def of(cls, type_of: Mapping[str, str], vectors: WordVectors) -> WordMap:
        """A name's vector is the mean of its tokens'. Names with none are left out."""
        sums = {text: vectors.of_tokens(tokens).sum(axis=0) for text, tokens in Tokenizer().sentences(type_of)}
        words = [word for word, vector in sums.items() if vector.any()]
        matrix = np.array([sums[word] for word in words], np.float32).reshape(len(words), vectors.dimensions)
        return cls(words, [type_of[word] for word in words], unit_rows(matrix))

    def plane(self) -> np.ndarray:
        """Return two coordinates a word, which keep neighbours together (t-SNE)."""
        from sklearn.manifold import TSNE

        if len(self.words) < 5:
            return self.vectors[:, :2]
        perplexity = min(30, (len(self.words) - 1) / 3)
        return TSNE(perplexity=perplexity, init="pca", learning_rate="auto", random_state=0).fit_transform(self.vectors)

    def write_projector_files(self, folder: Path) -> None:
        """Write vectors.tsv and metadata.tsv. The projector reads neither quotes nor a byte-order mark."""
        with atomic_path(folder / "vectors.tsv") as draft:
            np.savetxt(draft, self.vectors, "%.5f", "\t")
        rows = [("word", "type"), *zip(self.words, self.types, strict=True)]
        lines = ("\t".join(as_text_cell(" ".join(cell.split())) for cell in row) + "\n" for row in rows)
        with atomic_path(folder / "metadata.tsv") as draft:
            draft.write_text("".join(lines), encoding="utf-8")
