"""Logistic regressions that score each name as if it had not been trained on.

A lexicon is its own training data, so only held-out scores let a wrong member drop out and compare fairly with
the names outside. `positive` and `negative` are weights by row, and each side is scaled to the same total `mass`.
"""

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

_NEWTON_STEPS = 6
_FOLDS = 3


def dense_scores(vectors: np.ndarray, positive: np.ndarray, negative: np.ndarray, mass: float) -> np.ndarray:
    """Return log odds. The last column is the intercept's. Newton's method gives leave-one-out scores for free."""
    rows, labels, weights = _balanced(positive, negative, mass)
    if not len(rows):
        return np.zeros(len(vectors), np.float32)
    inputs = vectors[rows]
    penalty = np.ones(vectors.shape[1], np.float32)
    penalty[-1] = 1e-3
    coefficients = np.zeros_like(penalty)
    for _ in range(_NEWTON_STEPS):
        chances = expit(inputs @ coefficients)
        curvature = weights * chances * (1 - chances)
        scaled = inputs * np.sqrt(curvature)[:, None]
        inverse = np.linalg.inv(scaled.T @ scaled + np.diag(penalty))
        step = inverse @ (inputs.T @ (weights * (chances - labels)) + penalty * coefficients)
        largest_change = np.abs(inputs @ step).max()
        coefficients -= step / max(1.0, float(largest_change) / 4)
        if largest_change < 0.2:
            break
    scores = vectors @ coefficients
    leverage = ((inputs @ inverse) * inputs).sum(axis=1)
    scores[rows] += leverage * weights * (expit(scores[rows]) - labels) / np.maximum(1 - leverage * curvature, 0.1)
    return scores


def sparse_scores(matrix: sparse.csr_matrix, positive: np.ndarray, negative: np.ndarray, mass: float) -> np.ndarray:
    """Return log odds, cross-validated for the rows that were trained on."""
    folds = np.arange(len(positive)) % _FOLDS
    models = np.zeros((matrix.shape[1], _FOLDS), np.float32)
    intercepts = np.zeros(_FOLDS, np.float32)
    for fold in range(_FOLDS):
        rows, labels, weights = _balanced(positive * (folds != fold), negative * (folds != fold), mass)
        if len(rows):
            models[:, fold], intercepts[fold] = fit_sparse(matrix[rows], labels, weights)
    scores = matrix @ models + intercepts
    return np.where(positive + negative > 0, scores[np.arange(len(folds)), folds], scores.mean(axis=1))


def fit_sparse(matrix: sparse.csr_matrix, labels: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Return the coefficients and the intercept. The weights set the strength of the data against the penalty."""
    coefficients = np.zeros(matrix.shape[1], np.float32)
    if labels.all() or not labels.any():
        return coefficients, 9.0 if labels.any() else -9.0
    is_used = np.zeros(matrix.shape[1], bool)
    is_used[matrix.indices] = True
    columns = np.cumsum(is_used, dtype=np.int32) - 1
    compact = sparse.csr_matrix((matrix.data, columns[matrix.indices], matrix.indptr), (len(labels), is_used.sum()))
    model = LogisticRegression(solver="liblinear", tol=0.02, intercept_scaling=5, random_state=0)
    coefficients[is_used] = model.fit(compact, labels, weights).coef_[0]
    return coefficients, float(model.intercept_[0])


def _balanced(positive: np.ndarray, negative: np.ndarray, mass: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the rows, their labels and their weights: no rows, unless there are some on both sides."""
    sides = np.flatnonzero(positive > 0), np.flatnonzero((negative > 0) & (positive <= 0))
    if not all(map(len, sides)):
        return np.zeros(0, int), np.zeros(0, bool), np.zeros(0, np.float32)
    weights = [side * (mass / side.sum()) for side in (positive[sides[0]], negative[sides[1]])]
    rows = np.concatenate(sides)
    return rows, positive[rows] > 0, np.concatenate(weights).astype(np.float32)
