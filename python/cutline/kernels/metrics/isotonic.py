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
    ends, values = _pooled(
        *(np.ascontiguousarray(each, float) for each in (scores, positives, weights))
    )
    knots, pools = np.unique(scores[np.concatenate([[0], ends[:-1], ends - 1])], return_index=True)
    return knots, np.tile(values, 2)[pools]


@compiled()
def _pooled(
    scores: np.ndarray, positives: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """End and mean of each pool."""
    ends, hits, totals = (
        np.empty(len(scores), np.int64),
        np.empty(len(scores)),
        np.empty(len(scores)),
    )
    pools, positive, weight = 0, 0.0, 0.0
    for row in range(len(scores)):
        positive, weight = positive + positives[row], weight + weights[row]
        if row + 1 < len(scores) and scores[row + 1] == scores[row]:
            continue
        while pools and hits[pools - 1] / totals[pools - 1] >= positive / weight:
            pools -= 1
            positive += hits[pools]
            weight += totals[pools]
        hits[pools], totals[pools], ends[pools] = positive, weight, row + 1
        pools, positive, weight = pools + 1, 0.0, 0.0
    return ends[:pools], hits[:pools] / totals[:pools]
