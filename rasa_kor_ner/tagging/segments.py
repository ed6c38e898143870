"""Probabilities of spans that compete for the same tokens (a semi-Markov field)."""

from math import exp, log1p

import numpy as np

# Spans this unlikely change nothing, and leaving them out makes a plain loop the quickest way.
NEGLIGIBLE = -9.0


def span_probabilities(first: np.ndarray, last: np.ndarray, scores: np.ndarray, tokens: int) -> np.ndarray:
    """Return each span's marginal probability, when a set of disjoint spans weighs exp(its total score)."""
    kept = scores > NEGLIGIBLE
    starts, ends, weights = first[kept], last[kept] + 1, scores[kept].tolist()
    before = _log_totals(starts.tolist(), ends.tolist(), weights, tokens)
    after = _log_totals((tokens - ends).tolist(), (tokens - starts).tolist(), weights, tokens)[::-1]
    return np.exp(np.minimum(before[first] + scores + after[last + 1] - before[-1], 0))


def _log_totals(starts: list[int], ends: list[int], scores: list[float], tokens: int) -> np.ndarray:
    """Return, for each place between tokens, the log of the total weight of all sets of spans before it."""
    totals = [0.0]
    for end, start, score in sorted(zip(ends, starts, scores, strict=True)):
        totals += totals[-1:] * (end + 1 - len(totals))
        high, low = totals[end], totals[start] + score
        if low > high:
            high, low = low, high
        totals[end] = high + log1p(exp(low - high))
    return np.array(totals + totals[-1:] * (tokens + 1 - len(totals)))
