"""The chance of a positive in each band of the score, for the whole input and for each segment."""

import numpy as np
from scipy.special import expit, logit

from cutline.kernels.metrics.isotonic import isotonic_knots
from cutline.kernels.metrics.logistic import fit_logistic

# A segment is fitted as if it also held so many positives of the whole, with their negatives.
BORROWED_POSITIVES = 3
# A segment's risk rises with the score, so that a threshold on one is a threshold on the other.
_LEAST_SLOPE = 0.01


def band_risks(positives: np.ndarray, weights: np.ndarray, n_positives: int) -> np.ndarray:
    """Rows are segments, the first being the whole, and columns are bands in ascending order."""
    prevalence = positives[0].sum() / weights[0].sum()
    whole = _smooth_isotonic(positives[0], weights[0], prevalence, n_positives)
    terms = np.column_stack([logit(whole), np.ones(len(whole))])
    lent = weights[0] * min(BORROWED_POSITIVES / n_positives, 1)
    risks = [whole]
    for own_positives, own_weights in zip(positives[1:], weights[1:], strict=True):
        weight = own_weights + lent
        targets = (own_positives + lent * whole) / np.where(weight > 0, weight, 1)
        line, _ = fit_logistic(terms, targets, np.array([1.0, 0.0]), weight)
        if line[0] < _LEAST_SLOPE:
            level = logit(np.average(targets, weights=weight))
            line = np.array([_LEAST_SLOPE, level - _LEAST_SLOPE * logit(prevalence)])
        risks.append(expit(terms @ line))
    return np.maximum.accumulate(risks, axis=1)


def _smooth_isotonic(
    positives: np.ndarray, weights: np.ndarray, prevalence: float, n_positives: int
) -> np.ndarray:
    """The line through the centres of the isotonic steps, which leaves no two bands tied.

    The ends are drawn in by one positive's worth, since no sample shows a risk of 0 or 1.
    """
    bands = np.arange(len(weights), dtype=float)
    is_seen = weights > 0
    knots, values = isotonic_knots(bands[is_seen], positives[is_seen], weights[is_seen])
    steps, step_of_knot = np.unique(values, return_inverse=True)
    centres = np.bincount(step_of_knot, knots) / np.bincount(step_of_knot)
    centres[0], centres[-1] = 0, bands[-1]
    doubt = 1 / (n_positives + 2)
    return (1 - doubt) * np.interp(bands, centres, steps) + doubt * min(prevalence, 0.5)
