"""The BiLSTM-CRF tagger, with the ontology as a term of its path score (Jin, Jang and Kim 2018)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rasa_kor_ner import learning
from rasa_kor_ner.neural import tagger_network as network
from rasa_kor_ner.neural import tagger_training as training
from rasa_kor_ner.neural.inputs import recurring_keys, same_length_batches
from rasa_kor_ner.neural.layers import Weights
from rasa_kor_ner.neural.tagger_batch import Group
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.tagging.shapes import Shapes
from rasa_kor_ner.tagging.tagger import Segment, TaggerInput, likely_segments
from rasa_kor_ner.tagging.tags import OUTSIDE
from rasa_kor_ner.text.pretrained import PretrainedVectors, pretrained_vectors
from rasa_kor_ner.text.spans import Label

EPOCHS = 30
_THRESHOLD, _BEST_PATH_THRESHOLD = 0.45, 0.38
_VECTOR_SCALE, _DENSE_SCALE = 3.0, 2.0
# With fewer sentences than this, those held out would be too few to tell when to stop.
_ENOUGH_TO_HOLD_OUT = 500
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 500


@dataclass(frozen=True)
class LstmCrfTagger:
    labels: list[Label]
    shapes: Shapes
    dense_scale: float
    """The factor for the pipeline's features, whatever their units."""
    epochs: int
    """How many epochs training took."""
    keys: np.ndarray
    """The sorted feature hashes."""
    weights: Weights
    vectors: PretrainedVectors

    @classmethod
    def fit(cls, sentences: Sequence[TaggerInput], seed: int = 0, epochs: int = EPOCHS) -> LstmCrfTagger:
        """Train for at most `epochs`."""
        random = np.random.default_rng(seed)
        sentences = [sentence for sentence in sentences if sentence.tokens]
        labels = sorted({segment.label for sentence in sentences for segment in sentence.gold}, key=str)
        shapes = Shapes.fit(sentences)
        tagger = cls(labels, shapes, _dense_scale(sentences), 0, np.zeros(0), {}, pretrained_vectors())

        trained, held_out = (
            [Group([sentences[at] for at in members], tagger._numbers, shapes.longest) for members in batches]
            for batches in _split(np.array([len(sentence.tokens) for sentence in sentences]), random)
        )
        groups = trained + held_out
        # A feature seen once would learn its example by heart. Names are the exception: that is how they are known.
        keys = recurring_keys(np.concatenate([group.token_keys for group in groups]))
        tagger = replace(tagger, keys=np.union1d(keys, np.concatenate([group.entity_keys for group in groups])))
        batches = [{**tagger._arrays(group), **group.targets()} for group in groups]

        weights = network.initial_weights(len(tagger.keys), batches[0]["vectors"].shape[2], len(labels) + 1, random)
        weights, epochs = training.train(weights, batches[: len(trained)], batches[len(trained) :], epochs, random)
        return cls.from_bundle(replace(tagger, weights=weights, epochs=epochs).to_bundle())

    def tag(self, sentence: TaggerInput) -> list[Segment]:
        """Return the likely spans. Those on the best path need a little less, as they fit together."""
        if not sentence.tokens:
            return []
        batch = self._arrays(Group([sentence], self._numbers, self.shapes.longest))
        _, first, last = batch["spans"]
        penalties = self.shapes.penalties(sentence.tokens, first, last)
        penalties[batch["listed"]] = 0
        lattice = training.lattice(self.weights, batch, penalties[:, None])
        least = np.full(len(first), _THRESHOLD)
        least[[span for span, label in lattice.viterbi(0) if label != OUTSIDE]] = _BEST_PATH_THRESHOLD
        return likely_segments(lattice.marginals[:, OUTSIDE + 1 :], first, last, self.labels, least)

    def to_bundle(self) -> Bundle:
        weights = dict(self.weights)
        data = {name: getattr(self, name) for name in ("labels", "shapes", "dense_scale", "epochs")}
        parts = {"embeddings": learning.pack_rows(weights.pop("embeddings")), "vectors": self.vectors.to_bundle()}
        return Bundle(data, {"keys": self.keys, **weights}, parts)

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> LstmCrfTagger:
        weights = {**bundle.arrays, "embeddings": learning.unpack_rows(bundle.parts["embeddings"])}
        return cls(
            labels=[Label(*label) for label in bundle.data["labels"]],
            shapes=Shapes(*bundle.data["shapes"]),
            dense_scale=bundle.data["dense_scale"],
            epochs=bundle.data["epochs"],
            keys=weights.pop("keys"),
            weights=weights,
            vectors=PretrainedVectors.from_bundle(bundle.parts["vectors"]),
        )

    @cached_property
    def _numbers(self) -> dict[Label, int]:
        return {label: number for number, label in enumerate(self.labels, OUTSIDE + 1)}

    def _arrays(self, group: Group) -> dict[str, np.ndarray]:
        tokens = [token for sentence in group.sentences for token in sentence.tokens]
        vectors = self.vectors.of_tokens(tokens) * np.float32(_VECTOR_SCALE)
        if dense := [sentence.dense for sentence in group.sentences if sentence.dense is not None]:
            vectors = np.hstack([vectors, np.vstack(dense).astype(np.float32) * np.float32(self.dense_scale)])
        return group.arrays(self.keys, vectors)


def _dense_scale(sentences: Sequence[TaggerInput]) -> float:
    squares = [np.square(one.dense, dtype=float).sum(axis=1).mean() for one in sentences if one.dense is not None]
    return _DENSE_SCALE / float(np.sqrt(np.mean(squares))) if any(squares) else 0.0


def _split(lengths: np.ndarray, random: np.random.Generator) -> list[Sequence[np.ndarray]]:
    """Return the sentence numbers of the training batches, and of the held-out ones."""
    count = len(lengths)
    held_out = min(int(count * _HELD_OUT_SHARE), _MOST_HELD_OUT) if count >= _ENOUGH_TO_HOLD_OUT else 0
    size = int(np.clip(np.sqrt(count) / 2, 4, 32))
    parts = np.split(random.permutation(count), [count - held_out])
    return [same_length_batches(members, lengths, size, random) for members in parts]
