"""Percentile intervals of bootstrap replicates."""

import numpy as np

# Replicates that agree on paper still differ in their last bits.
_AGREEMENT = 1e-12


def percentile_intervals(
    replicates: np.ndarray, confidence: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Lower end, upper end and count of NaN for each row. Replicates that all agree give NaN."""
    ordered = np.sort(replicates, axis=1)
    n_undefined = np.isnan(ordered).sum(axis=1)
    last = np.maximum(ordered.shape[1] - 1 - n_undefined, 0)
    rows = np.arange(len(ordered))
    has_spread = ordered[rows, last] - ordered[:, 0] > _AGREEMENT

    def percentile(share: np.ndarray) -> np.ndarray:
        position = share * last
        below = ordered[rows, np.floor(position).astype(np.intp)]
        above = ordered[rows, np.ceil(position).astype(np.intp)]
        return np.where(has_spread, below + position % 1 * (above - below), np.nan)

    return percentile((1 - confidence) / 2), percentile((1 + confidence) / 2), n_undefined
