"""Turning intent scores into confidences that match how often they are right."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

# The share of messages that are assumed to belong to no intent.
_OUT_OF_SCOPE_SHARE = 0.02
# Keeps the confidence of a message with no known feature under 0.08.
_LEAST_NONE_SCORE = 2.5


@dataclass(frozen=True)
class Calibration:
    """A softmax with one more class, "none of these", which takes the mass when every score is low."""

    sharpness: float = 1.0
    none_score: float = _LEAST_NONE_SCORE

    def confidences(self, scores: np.ndarray) -> np.ndarray:
        return np.exp(self._log_chances(scores)[..., :-1])

    @classmethod
    def fit(cls, scores: np.ndarray, truth: np.ndarray) -> Calibration:
        """Fit to held-out scores. A sentence scored without its own intent stands in for one that is out of scope."""
        from scipy.optimize import minimize

        strays = np.where(np.arange(scores.shape[1]) == truth[:, None], -1e3, scores)

        def loss(values: np.ndarray) -> float:
            calibration = cls(*values)
            total = -calibration._log_chances(scores)[np.arange(len(truth)), truth].sum()
            total -= _OUT_OF_SCOPE_SHARE * len(truth) * calibration._log_chances(strays)[:, -1].mean()
            return float(total + 4 * np.log(values[0]) ** 2 + 0.1 * (values[1] - _LEAST_NONE_SCORE) ** 2)

        # Scores are never sharpened: a dozen examples that are all right would make every answer certain.
        best = minimize(loss, [1.0, _LEAST_NONE_SCORE], bounds=[(0.1, 1), (_LEAST_NONE_SCORE, 20)])
        return cls(*map(float, best.x))

    def _log_chances(self, scores: np.ndarray) -> np.ndarray:
        logits = np.full((*scores.shape[:-1], scores.shape[-1] + 1), self.none_score)
        logits[..., :-1] = scores.astype(np.float64) * self.sharpness
        logits -= logits.max(axis=-1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=-1, keepdims=True))
