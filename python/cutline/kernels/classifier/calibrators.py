"""Fit the calibrators, and cross-validate them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from cutline.kernels.metrics.isotonic import isotonic_knots
from cutline.kernels.parallel import thread_map

CALIBRATORS = ("none", "platt", "isotonic")
LOG_LOSS_CLIP = 1e-15
# Above this many rows, Newton's method starts from its answer on that many pooled rows.
POOLED_ROWS = 4096
# Scores within a narrower range get a flat line, since a slope across it could overflow.
LEAST_SPREAD = 1e-200
MAX_NEWTON_STEPS = 200
# The gain in mean loss that is left when Newton's method takes its last step, which squares it.
NEWTON_TOLERANCE = 1e-11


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

    def total_log_losses(self, sample: Sample) -> np.ndarray:
        """One for each of CALIBRATORS."""
        predictions = (
            sample.score,
            expit(self.slope * sample.score + self.intercept),
            np.interp(sample.score, self.knots, self.values),
        )
        return np.array([_total_log_loss(sample, predicted) for predicted in predictions])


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
    used = np.flatnonzero(np.bincount(folds))
    if len(used) < 2:
        return fit_calibrators(sample), np.full(len(CALIBRATORS), np.nan)

    # No event is in fold -1, so leaving that one out gives the fit on all of them.
    def leave_out(fold: int) -> tuple[Fit, np.ndarray]:
        fit = fit_calibrators(sample.take(np.flatnonzero(folds != fold)))
        return fit, fit.total_log_losses(sample.take(np.flatnonzero(folds == fold)))

    fits, losses = zip(*thread_map(leave_out, [-1, *used]), strict=True)
    log_losses = np.sum(losses, axis=0) / sample.weight.sum()
    if sample.score[0] < 0 or sample.score[-1] > 1:
        log_losses[CALIBRATORS.index("none")] = np.nan
    return fits[0], log_losses


def fit_calibrators(sample: Sample) -> Fit:
    positives = sample.weight * sample.is_positive
    knots, values = isotonic_knots(sample.score, positives, sample.weight)

    # Platt's softened targets keep the fit finite when the score separates the classes.
    all_positives = positives.sum()
    all_negatives = (sample.weight - positives).sum()
    target = np.where(
        sample.is_positive, (all_positives + 1) / (all_positives + 2), 1 / (all_negatives + 2)
    )
    centre = sample.score[len(sample.score) // 2]
    spread = sample.score[-1] - sample.score[0]
    if spread < LEAST_SPREAD:
        spread = 1.0
    weight = sample.weight / sample.weight.sum()
    slope, intercept = _logistic_line((sample.score - centre) / spread, weight * target, weight)
    return Fit(knots, values, slope / spread, intercept - slope / spread * centre)


def _logistic_line(x: np.ndarray, hits: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """Slope and intercept by damped Newton steps. `x` ascends and the weights sum to 1."""
    if len(x) > POOLED_ROWS:
        starts = np.arange(0, len(x), -(-len(x) // POOLED_ROWS))
        moment, *pooled = (np.add.reduceat(v, starts) for v in (x * weight, hits, weight))
        line = _logistic_line(moment / pooled[1], *pooled)
    else:
        line = np.array([0, np.log(hits.sum() / (weight - hits).sum())])

    def loss(line: np.ndarray) -> float:
        log_odds = line[0] * x + line[1]
        softplus = np.maximum(log_odds, 0) + np.log1p(np.exp(-np.abs(log_odds)))
        return float((weight * softplus - hits * log_odds).sum())

    for _ in range(MAX_NEWTON_STEPS):
        step, gain = _newton_step(line, x, hits, weight)
        if gain < NEWTON_TOLERANCE:
            return line - step
        # Near the optimum the full step is safe, and the loss need not be worked out.
        if gain > np.sqrt(NEWTON_TOLERANCE):
            before = loss(line)
            while loss(line - step) > before:
                step /= 2
        line = line - step
    # Only extreme weights or outliers get here. Cross-validation judges the line as it stands.
    return line


def _newton_step(
    line: np.ndarray, x: np.ndarray, hits: np.ndarray, weight: np.ndarray
) -> tuple[np.ndarray, float]:
    """The step to subtract, and twice the fall in loss that it promises."""
    predicted = np.maximum(expit(line[0] * x + line[1]), LOG_LOSS_CLIP**2)
    expected = weight * predicted
    residual = expected - hits
    curvature = expected * np.maximum(1 - predicted, np.finfo(float).eps)
    # About this centre slope and intercept are uncorrelated, so there is no matrix to invert.
    centre = np.einsum("i,i", curvature, x) / curvature.sum()
    offset = x - centre
    gradient = np.array([np.einsum("i,i", residual, offset), residual.sum()])
    hessian = np.array([np.einsum("i,i,i", curvature, offset, offset), curvature.sum()])
    step = np.divide(gradient, hessian, out=np.zeros(2), where=hessian > 0)
    return np.array([step[0], step[1] - step[0] * centre]), float(gradient @ step)


def _total_log_loss(sample: Sample, predicted: np.ndarray) -> float:
    clipped = np.clip(predicted, LOG_LOSS_CLIP, 1 - LOG_LOSS_CLIP)
    likelihood = np.where(sample.is_positive, clipped, 1 - clipped)
    return -float((sample.weight * np.log(likelihood)).sum())


def _canonical_order(events: Sample, is_loose: np.ndarray) -> np.ndarray:
    """By score. Loose events are dealt by position, so their ties must not keep the row order."""
    order = np.argsort(events.score)
    if is_loose.any():
        repeats = np.diff(events.score[order]) == 0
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
