"""ELMo vectors: a frozen language model's layers, mixed as the task prefers and joined to the static vector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve
from scipy.optimize import minimize

from rasa_kor_ner.neural.language_model import LanguageModel
from rasa_kor_ner.progress import progress
from rasa_kor_ner.storage import Bundle
from rasa_kor_ner.text.pretrained import DIMENSIONS, unit_rows
from rasa_kor_ner.text.spans import Example
from rasa_kor_ner.text.tokens import Token

# The mix is four numbers, for which this many examples are plenty.
_ENOUGH_EXAMPLES = 1500
_LAYERS = 3
_LOG_WEIGHT_RANGE = (-2.5, 1.5)

Task = tuple[np.ndarray, Sequence[str]]
"""Rows that hold the static vector and the three layers, and each row's label."""


@dataclass(frozen=True)
class ContextualVectors:
    model: LanguageModel
    centres: np.ndarray
    """Each layer's mean, without which all its vectors would point the same way."""
    shares: np.ndarray
    """Each layer's share of the mix."""
    scale: float
    """The weight of the mix beside the static vector."""

    @classmethod
    def fit(
        cls, model: LanguageModel, sentences: Sequence[Sequence[Token]], examples: Sequence[Example], seed: int = 0
    ) -> ContextualVectors:
        """Learn the mix from the examples' intents and entities. `sentences` are their tokens."""
        order = [at for at in np.random.default_rng(seed).permutation(len(examples)) if sentences[at]]
        pairs = [(sentences[at], examples[at]) for at in order[:_ENOUGH_EXAMPLES]]
        layers = [model.layers(tokens) for tokens, _ in progress(pairs, "Mixing layers", "example")]
        joined = np.concatenate([model.layers([]), *layers], axis=1)
        centres = joined.sum(axis=1, keepdims=True) / np.float32(max(joined.shape[1], 1))

        rows = [
            np.hstack([model.vectors.of_tokens(tokens), *unit_rows(own - centres)])
            for (tokens, _), own in zip(pairs, layers, strict=True)
        ]
        types = [_entity_type(token, example) for tokens, example in pairs for token in tokens]
        intents = [example.intent or "" for _, example in pairs]
        tasks: list[Task] = []
        if len(set(types)) > 1:
            tasks.append((np.vstack(rows), types))
        if len(set(intents)) > 1:
            tasks.append((np.array([own.sum(axis=0) / np.float32(np.sqrt(len(own))) for own in rows]), intents))
        static, *mix = best_weights(tasks)
        return cls(model, centres, np.array(mix, np.float32) / np.float32(sum(mix)), float(sum(mix) / static))

    def of_tokens(self, tokens: Sequence[Token]) -> np.ndarray:
        """Return a row a token of a sentence: its static vector, then its vector in this context."""
        layers = unit_rows(self.model.layers(tokens) - self.centres)
        mix = np.tensordot(self.shares * np.float32(self.scale), layers, 1)
        return np.hstack([self.model.vectors.of_tokens(tokens), mix]) / np.float32(np.hypot(1, self.scale))

    def to_bundle(self) -> Bundle:
        arrays = {"centres": self.centres, "shares": self.shares}
        return Bundle({"scale": self.scale}, arrays, {"model": self.model.to_bundle()})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> ContextualVectors:
        return cls(LanguageModel.from_bundle(bundle.parts["model"]), scale=bundle.data["scale"], **bundle.arrays)


def _entity_type(token: Token, example: Example) -> str:
    return next((span.label.entity for span in example.spans if span.start < token.end and token.start < span.end), "")


def best_weights(tasks: Sequence[Task]) -> list[float]:
    """Return the weights of the static vector and the layers under which ridge regression does best on unseen rows.

    Judged on its own training rows, the layer that is easiest to learn by heart would win.
    """
    start = np.log([1.0, *[1 / _LAYERS] * _LAYERS])
    if not tasks:
        return np.exp(start).tolist()
    probes = [_Probe(*task) for task in tasks]

    def error(logs: np.ndarray) -> tuple[float, np.ndarray]:
        errors, slopes = zip(*(probe.error(np.exp(logs)) for probe in probes), strict=True)
        return sum(errors), sum(slopes) * np.exp(logs)

    bounds = [_LOG_WEIGHT_RANGE] * len(start)
    found = minimize(error, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxfun": 20, "gtol": 1e-4})
    return np.exp(found.x).tolist()


class _Probe:
    """A ridge regression on the first half of a task's rows, scored on the second. Only their products are kept."""

    def __init__(self, rows: np.ndarray, labels: Sequence[str]) -> None:
        names, numbers = np.unique(labels, return_inverse=True)
        truth = (numbers[:, None] == np.arange(len(names))).astype(np.float32)
        truth -= truth.mean(axis=0)
        halves = zip(np.array_split(rows, 2), np.array_split(truth, 2), strict=True)
        self._fitted, self._scored = (((x.T @ x).astype(float), (x.T @ y).astype(float)) for x, y in halves)
        self._spread = float(np.square(truth).sum()) / 2

    def error(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the squared error, as a share of the labels' variance and less a constant, with its gradient."""
        (gram, products), (scored_gram, scored_products) = self._fitted, self._scored

        def mixed(blocks: np.ndarray) -> np.ndarray:
            parts = blocks.reshape(len(weights), DIMENSIONS, -1)
            return np.vstack([weights[0] * parts[0], np.tensordot(weights[1:], parts[1:], 1)])

        def by_block(coefficients: np.ndarray) -> np.ndarray:
            return coefficients.reshape(2, DIMENSIONS, -1)[[0, *[1] * _LAYERS]]

        def unmixed(coefficients: np.ndarray) -> np.ndarray:
            return np.vstack(weights[:, None, None] * by_block(coefficients))

        system = mixed(mixed(gram).T) + np.eye(2 * DIMENSIONS)
        solution = solve(system, mixed(products), assume_a="pos")
        full = unmixed(solution)
        residual = scored_gram @ full - scored_products
        # The solution moves with the weights too, and one more solve accounts for that (the adjoint method).
        adjoint = solve(system, mixed(residual), assume_a="pos")
        slopes = by_block(solution).reshape(full.shape) * (residual - gram @ unmixed(adjoint))
        slopes += by_block(adjoint).reshape(full.shape) * (products - gram @ full)
        error = float((full * (residual - scored_products)).sum())
        return error / self._spread, 2 * slopes.reshape(len(weights), -1).sum(axis=1) / self._spread
