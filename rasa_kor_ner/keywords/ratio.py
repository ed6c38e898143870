"""The term proportion ratio, which every keyword feature and command is scored by."""

import numpy as np
from numpy.typing import ArrayLike


def proportion_ratio(
    in_target: ArrayLike,
    target_total: ArrayLike,
    in_reference: ArrayLike,
    reference_total: ArrayLike,
    smoothing: float = 0.0,
) -> np.ndarray:
    """Return p / (p + n), a term's shares of all term occurrences in the target and in the reference.

    The score is 1 for a term found only in the target, 0.5 for one as common in both, and 0 for one absent from
    the target. `smoothing` adds that many occurrences of each term, spread evenly over both sides, which draws the
    scores of rare terms towards 0.5. The arguments broadcast.
    """
    even_share = smoothing / np.maximum(np.add(target_total, reference_total), 1)
    p = np.divide(in_target, np.maximum(target_total, 1)) + even_share
    n = np.divide(in_reference, np.maximum(reference_total, 1)) + even_share
    return p / np.maximum(p + n, 1e-300)
