"""Training the BiLSTM-CRF: its loss, and when to stop."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from rasa_kor_ner import learning
from rasa_kor_ner.neural import tagger_network as network
from rasa_kor_ner.neural.crf import Lattice, Spans
from rasa_kor_ner.neural.layers import Batch, Layers, Tensor, Weights
from rasa_kor_ner.tagging.tags import OUTSIDE

if TYPE_CHECKING:
    from rasa_kor_ner.neural.graph import GraphLayers

_DENSE_RATE, _TABLE_RATE = 0.002, 0.01
_MARGIN = 1.0
_TAG_LOSS_WEIGHT = 0.5
# A list holds every name of the training data, so a network that saw it all would distrust all other names.
_SHOWN_LISTINGS = 0.05
_PATIENCE = 2


def lattice(weights: Weights, batch: Batch, penalties: np.ndarray | float = 0.0) -> Lattice:
    """Run the network in numpy, add the listings' bonuses, and take `penalties` off the entities' scores."""
    found = network.scores(Layers(), weights, batch)
    found.spans[batch["listed"], batch["listed_labels"]] += found.bonuses
    found.spans[:, OUTSIDE + 1 :] -= penalties
    return Lattice(Spans(*batch["spans"]), found.spans, weights["transitions"])


def train(
    weights: Weights, batches: Sequence[Batch], held_out: Sequence[Batch], epochs: int, random: np.random.Generator
) -> tuple[Weights, int]:
    """Return the trained weights, and how many epochs they took.

    Training runs at full pace for up to half of `epochs`, or until the held-out sentences stop getting likelier.
    It then takes those in too, and slows to a halt over as many epochs again.
    """
    from rasa_kor_ner.neural.graph import Trainer

    trainer = Trainer(weights, network.TABLES, loss, _DENSE_RATE, _TABLE_RATE, int(random.integers(1 << 31)))
    history: list[float] = []
    while len(history) < epochs // 2 and not (held_out and has_stalled(history)):
        for batch, _ in learning.schedule(batches, 1, random, f"Training entities, epoch {len(history) + 1}"):
            trainer.step(_showing(batch, _SHOWN_LISTINGS, random), 1.0)
        history.append(_log_likelihood(trainer.weights, held_out, random) if held_out else 0.0)
    rest = len(history) if len(history) < epochs // 2 else epochs - len(history)
    for batch, remaining in learning.schedule([*batches, *held_out], rest, random, "Training entities, last epochs"):
        trainer.step(_showing(batch, _SHOWN_LISTINGS, random), remaining)
    return trainer.weights, len(history) + rest


def has_stalled(history: Sequence[float]) -> bool:
    return len(history) > _PATIENCE and max(history[-_PATIENCE:]) <= max(history[:-_PATIENCE])


def loss(layers: GraphLayers, weights: Weights, batch: Batch) -> Tensor:
    """The CRF's negative log-likelihood, and that of the tags alone.

    Without the second, the hashed features would learn the examples by heart before the LSTM learned anything.
    """
    found = network.scores(layers, weights, batch)
    given = [batch[name] for name in ("spans", "listed", "listed_labels", "path")]
    by_path = layers.external_loss(_crf_gradients, [found.spans, found.bonuses, weights["transitions"]], *given)
    return by_path + _TAG_LOSS_WEIGHT * layers.cross_entropy(found.tags, batch["tags"])


def _crf_gradients(
    scores: np.ndarray,
    bonuses: np.ndarray,
    transitions: np.ndarray,
    spans: np.ndarray,
    listed: np.ndarray,
    listed_labels: np.ndarray,
    path: np.ndarray,
) -> list[np.ndarray]:
    scores = scores.copy()
    scores[listed, listed_labels] += bonuses
    scores[path[:, 0], path[:, 1]] -= _MARGIN * (path[:, 1] != OUTSIDE)
    by_score, by_transition = Lattice(Spans(*spans), scores, transitions).gradients(path)
    return [by_score, by_score[listed, listed_labels], by_transition]


def _showing(batch: Batch, share: float, random: np.random.Generator) -> Batch:
    """Hide the listings of all but a share of the sentences."""
    shown = random.random(batch["tags"].shape[1]) < share
    return {**batch, "worth": batch["worth"] * shown[batch["spans"][0, batch["listed"]]]}


def _log_likelihood(weights: Weights, batches: Sequence[Batch], random: np.random.Generator) -> float:
    blind = (_showing(batch, 0, random) for batch in batches)
    return sum(lattice(weights, batch).log_probability(batch["path"]).sum() for batch in blind)
