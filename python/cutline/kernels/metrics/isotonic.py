"""Isotonic regression by pooling adjacent violators."""

import numpy as np

from cutline.kernels.compiling import compiled


def isotonic_knots(
    scores: np.ndarray, positives: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Knots and values of the fit: `np.interp(x, knots, values)` applies it.

    Scores must ascend and may tie. `positives` is the part of each row's weight that is positive,
    and every weight must be above 0.
    """
    distinct = np.flatnonzero(np.concatenate([[True], scores[1:] != scores[:-1]]))
    ends, values = _pooled(
        np.add.reduceat(positives, distinct, dtype=float),
        np.add.reduceat(weights, distinct, dtype=float),
    )
    corners = np.unique(np.concatenate([[0], ends[:-1], ends - 1]))
    return scores[distinct[corners]], values[np.searchsorted(ends, corners, side="right")]


@compiled()
def _pooled(positives: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """End and mean of each pool. The front of both arguments is overwritten with the pools."""
    ends = np.empty(len(weights), np.int64)
    pools = 0
    for row in range(len(weights)):
        positive, weight = positives[row], weights[row]
        while pools and positives[pools - 1] / weights[pools - 1] >= positive / weight:
            pools -= 1
            positive += positives[pools]
            weight += weights[pools]
        positives[pools], weights[pools], ends[pools] = positive, weight, row + 1
        pools += 1
    for pool in range(pools):
        positives[pool] /= weights[pool]
    return ends[:pools], positives[:pools]
