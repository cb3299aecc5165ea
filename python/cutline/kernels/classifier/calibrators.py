"""Fit the calibrators, and cross-validate them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from cutline.kernels.metrics.isotonic import isotonic_knots
from cutline.kernels.metrics.logistic import fit_logistic, log_losses, sigmoid
from cutline.kernels.metrics.sorting import ascending, taken
from cutline.kernels.parallel import thread_map

CALIBRATORS = ("none", "platt", "isotonic")
# Scores of exactly 0 and 1 are common, and would pull the line from far away.
LOGIT_CLIP = 1e-6
# On many rows, Newton's method starts from its answer on pools: this many of equal size, cut again
# at as many equal steps. One step then often ends it.
POOLS = 8192
# Scores within a narrower range get a flat line, since a slope across it could overflow.
LEAST_SPREAD = 1e-200


@dataclass(frozen=True)
class Sample:
    """Labelled events, in ascending order of score."""

    score: np.ndarray
    is_positive: np.ndarray
    weight: np.ndarray

    def take(self, rows: np.ndarray) -> Self:
        return type(self)(self.score[rows], self.is_positive[rows], self.weight[rows])


@dataclass(frozen=True)
class Fit:
    """Isotonic knots with their values, and Platt's line in log-odds."""

    knots: np.ndarray
    values: np.ndarray
    slope: float
    intercept: float
    takes_logit: bool

    def total_log_losses(self, sample: Sample) -> np.ndarray:
        """One for each of CALIBRATORS."""
        predictions = (
            sample.score,
            sigmoid(self.slope * platt_input(sample.score, self.takes_logit) + self.intercept),
            np.interp(sample.score, self.knots, self.values),
        )
        return np.array([sample.weight @ log_losses(p, sample.is_positive) for p in predictions])


def cross_validated_fit(
    events: Sample, folds: np.ndarray, n_folds: int, seed: int
) -> tuple[Fit, np.ndarray]:
    """The fit on all events, which may be in any order, and each calibrator's held-out log loss.

    An event whose fold is negative has no cluster and is dealt to a fold here. A loss is NaN where
    it is undefined: with a single cluster, and for `none` when a score is not a probability.
    """
    order = _canonical_order(events, folds < 0)
    sample = events.take(order)
    folds = _with_loose_events_dealt(folds[order], sample.is_positive, n_folds, seed)
    is_probability = bool(sample.score[0] >= 0 and sample.score[-1] <= 1)
    x = platt_input(sample.score, is_probability)
    used = np.flatnonzero(np.bincount(folds))
    if len(used) < 2:
        return fit_calibrators(sample, x, is_probability), np.full(len(CALIBRATORS), np.nan)

    # No event is in fold -1, so leaving that one out gives the fit on all of them.
    def leave_out(fold: int) -> tuple[Fit, np.ndarray]:
        kept = np.flatnonzero(folds != fold)
        fit = fit_calibrators(sample.take(kept), taken(x, kept), is_probability)
        return fit, fit.total_log_losses(sample.take(np.flatnonzero(folds == fold)))

    fits, losses = zip(*thread_map(leave_out, [-1, *used]), strict=True)
    mean_losses = np.sum(losses, axis=0) / sample.weight.sum()
    if not is_probability:
        mean_losses[CALIBRATORS.index("none")] = np.nan
    return fits[0], mean_losses


def platt_input(score: np.ndarray, takes_logit: bool) -> np.ndarray:
    """Undersampling shifts a probability's log-odds, which no line in the probability undoes."""
    if not takes_logit:
        return score
    clipped = score.clip(LOGIT_CLIP, 1 - LOGIT_CLIP)
    # NumPy's logarithm is vectorised, and SciPy's logit is not.
    return np.asarray(np.log(clipped / (1 - clipped)))


def fit_calibrators(sample: Sample, x: np.ndarray, takes_logit: bool) -> Fit:
    """`x` is the sample's `platt_input`."""
    positives = sample.weight * sample.is_positive
    knots, values = isotonic_knots(sample.score, positives, sample.weight)

    # Platt's softened targets keep the fit finite when the score separates the classes.
    all_positives, all_negatives = positives.sum(), sample.weight.sum(where=~sample.is_positive)
    target = np.where(
        sample.is_positive, (all_positives + 1) / (all_positives + 2), 1 / (all_negatives + 2)
    )
    centre, spread = x[len(x) // 2], x[-1] - x[0]
    if spread < LEAST_SPREAD:
        spread = 1.0
    terms = np.ones((2, len(x)))
    np.divide(np.subtract(x, centre, out=terms[0]), spread, out=terms[0])
    weight = sample.weight / (all_positives + all_negatives)
    slope, intercept = _logistic_line(terms, target, weight)
    return Fit(knots, values, slope / spread, intercept - slope / spread * centre, takes_logit)


def _logistic_line(terms: np.ndarray, target: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Slope and intercept. The terms are x, which ascends, and 1. The weights sum to 1."""
    if len(x := terms[0]) > 2 * POOLS:
        by_size = np.arange(0, len(x), -(-len(x) // POOLS))
        by_step = np.searchsorted(x, np.linspace(x[0], x[-1], POOLS, endpoint=False))
        starts = np.union1d(by_size, by_step)
        total = np.add.reduceat(weight, starts)
        mean, rate = (np.add.reduceat(each * weight, starts) / total for each in (x, target))
        start = _logistic_line(np.array([mean, np.ones(len(mean))]), rate, total)
    else:
        start = np.array([0, np.log(weight @ target / (weight @ (1 - target)))])
    return fit_logistic(terms.T, target, start, weight)[0]


def _canonical_order(events: Sample, is_loose: np.ndarray) -> np.ndarray:
    """By score. Loose events are dealt by position, so their ties must not keep the row order."""
    order, scores = ascending(events.score)
    if is_loose.any():
        repeats = np.diff(scores) == 0
        is_tied = np.append(repeats, False) | np.append(False, repeats)
        tied = events.take(order[is_tied])
        order[is_tied] = order[is_tied][np.lexsort((tied.weight, tied.is_positive, tied.score))]
    return order


def _with_loose_events_dealt(
    folds: np.ndarray, is_positive: np.ndarray, n_folds: int, seed: int
) -> np.ndarray:
    """Positives go round the folds first, so that each fold gets its share of them."""
    rng = np.random.default_rng([seed, *b"calibration folds"])
    shuffled = [
        rng.permutation(np.flatnonzero((folds < 0) & (is_positive == side)))
        for side in (True, False)
    ]
    loose = np.concatenate(shuffled)
    folds[loose] = np.arange(len(loose)) % n_folds
    return folds
