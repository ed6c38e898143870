"""A CRF over whole spans (semi-Markov), with transitions between the labels of neighbours.

A path cuts a sentence into labelled spans. Label 0 is "outside", which single tokens take, and a sentence lies
between two outside tokens. The sums run on scaled probabilities, where a step is one matrix product.
"""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rasa_kor_ner.tagging.tags import OUTSIDE

# Beyond this a score is as good as certain, and within it no product leaves the range of a double.
_SCORE_LIMIT = 100.0


class Spans(NamedTuple):
    """The candidates in some sentences of one length, among which is every single token."""

    sentence: np.ndarray
    first: np.ndarray
    last: np.ndarray


class _Sums(NamedTuple):
    """For each place between tokens and each sentence, the weight of the paths up to there."""

    ended: np.ndarray
    """By the label of their last span."""
    arriving: np.ndarray
    """By the label of the next span."""
    log_scale: np.ndarray


class Lattice:
    """All paths. `scores` has a row a span and a column a label; `transitions` lead from a row to a column."""

    def __init__(self, spans: Spans, scores: np.ndarray, transitions: np.ndarray) -> None:
        self._spans = spans
        self._length = int(spans.last.max()) + 1
        self._scores = np.clip(scores, -_SCORE_LIMIT, _SCORE_LIMIT).astype(np.float64)
        self._scores[spans.first < spans.last, OUTSIDE] = -np.inf
        self._transitions = transitions
        self._weights, self._steps = np.exp(self._scores), np.exp(transitions, dtype=np.float64)
        self._before = self._sums(spans, self._steps)

    @cached_property
    def log_partition(self) -> np.ndarray:
        """The log of the total weight of each sentence's paths."""
        return self._before.log_scale[-1] + np.log(self._before.arriving[-1, :, OUTSIDE])

    @cached_property
    def marginals(self) -> np.ndarray:
        """The probability of each span with each label."""
        (sentence, first, last), before, after = self._spans, self._before, self._after
        scale = before.log_scale[first, sentence] + after.log_scale[last + 1, sentence] - self.log_partition[sentence]
        around = before.arriving[first, sentence] * after.arriving[last + 1, sentence]
        return around * self._weights * np.exp(scale)[:, None]

    def log_probability(self, path: np.ndarray) -> np.ndarray:
        """Return the log-probability of one path a sentence, given as rows of a span's number and its label."""
        owners = self._spans.sentence[path[:, 0]]
        left, right, step_owners = self._path_steps(path)
        scores = np.bincount(owners, self._scores[path[:, 0], path[:, 1]])
        return scores + np.bincount(step_owners, self._transitions[left, right]) - self.log_partition

    def gradients(self, path: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the gradients of the paths' negative log-likelihood by the scores and by the transitions."""
        by_score = self.marginals.copy()
        by_score[path[:, 0], path[:, 1]] -= 1
        scale = np.exp(self._before.log_scale + self._after.log_scale - self.log_partition)
        by_transition = np.tensordot(self._before.ended * scale[:, :, None], self._after.ended, ((0, 1), (0, 1)))
        by_transition *= self._steps
        np.subtract.at(by_transition, self._path_steps(path)[:2], 1)
        return by_score, by_transition

    def viterbi(self, sentence: int) -> list[tuple[int, int]]:
        """Return the best path, as pairs of a span's number and its label."""
        own, first, last = self._spans.sentence == sentence, self._spans.first, self._spans.last
        arriving = np.empty((self._length + 1, len(self._transitions)))
        arriving[0] = self._transitions[OUTSIDE]
        choices = []
        for at in range(self._length):
            ending = np.flatnonzero(own & (last == at))
            totals = arriving[first[ending]] + self._scores[ending]
            onward = totals.max(axis=0)[:, None] + self._transitions
            arriving[at + 1] = onward.max(axis=0)
            choices.append((ending, totals, onward))
        path, at, label = [], self._length - 1, OUTSIDE
        while at >= 0:
            ending, totals, onward = choices[at]
            label = int(onward[:, label].argmax())
            span = int(ending[totals[:, label].argmax()])
            path.append((span, label))
            at = first[span] - 1
        return path[::-1]

    @cached_property
    def _after(self) -> _Sums:
        """The same sums from the other end."""
        sentence, first, last = self._spans
        mirrored = Spans(sentence, self._length - 1 - last, self._length - 1 - first)
        return _Sums(*(array[::-1] for array in self._sums(mirrored, self._steps.T)))

    def _sums(self, spans: Spans, steps: np.ndarray) -> _Sums:
        count = int(spans.sentence.max()) + 1
        order = np.lexsort((spans.sentence, spans.last))
        sentence, first, weights = spans.sentence[order], spans.first[order], self._weights[order]
        bounds = np.searchsorted(spans.last[order] * count + sentence, np.arange(self._length * count + 1))
        ended, arriving = np.zeros((2, self._length + 1, count, len(steps)))
        log_scale = np.zeros((self._length + 1, count))
        ended[0, :, OUTSIDE], arriving[0] = 1, steps[OUTSIDE]
        for at in range(self._length):
            starts = bounds[at * count : (at + 1) * count + 1]
            rows = slice(starts[0], starts[-1])
            origin = first[rows], sentence[rows]
            rescale = np.exp(log_scale[origin] - log_scale[at, sentence[rows]])
            sums = np.add.reduceat(arriving[origin] * weights[rows] * rescale[:, None], starts[:-1] - starts[0])
            totals = sums.sum(axis=1)
            ended[at + 1] = sums / totals[:, None]
            arriving[at + 1] = ended[at + 1] @ steps
            log_scale[at + 1] = log_scale[at] + np.log(totals)
        return _Sums(ended, arriving, log_scale)

    def _path_steps(self, path: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the labels on the left and the right of each transition, and its sentence."""
        sentence, first, last = (array[path[:, 0]] for array in self._spans)
        left, right = np.full((2, *self._before.log_scale.shape), -1)
        left[0] = right[-1] = OUTSIDE
        left[last + 1, sentence] = right[first, sentence] = path[:, 1]
        taken = left >= 0
        return left[taken], right[taken], np.nonzero(taken)[1]
