"""The logistic fit, and the log loss that kernels judge a fit by."""

import numpy as np

_CLIP = 1e-15
_MAX_STEPS = 200
# The gain in mean loss that is left when the last step is taken, which squares it.
_TOLERANCE = 1e-13
_ROWS_IN_CACHE = 1 << 14
_EPSILON = np.finfo(float).eps


def log_losses(predicted: np.ndarray, is_positive: np.ndarray) -> np.ndarray:
    """Each event's loss, as the macro `log_loss` gives it."""
    clipped = np.clip(predicted, _CLIP, 1 - _CLIP)
    return np.asarray(-np.log(np.where(is_positive, clipped, 1 - clipped)))


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    """NumPy's exponential is vectorised, and SciPy's expit is not."""
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-log_odds)))


def fit_logistic(
    terms: np.ndarray,
    targets: np.ndarray,
    start: np.ndarray,
    weight: np.ndarray | None = None,
    precision: np.ndarray | None = None,
    guess: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients of `terms` (rows, k) that best predict targets in [0, 1], and the curvature.

    With `precision`, `start` is also the mean of a Gaussian prior. The steps are Newton's: SciPy's
    minimisers stop on a gradient that depends on the terms' scale, and are slower on small fits.
    A `guess` near the answer saves steps.
    """
    weights = np.ones(len(terms)) if weight is None else weight
    prior = np.zeros((len(start), len(start))) if precision is None else precision
    columns, tolerance = np.ascontiguousarray(terms.T), _TOLERANCE * max(weights.sum(), _EPSILON)

    def loss(fit: np.ndarray) -> float:
        log_odds, moved = fit @ columns, fit - start
        losses = np.logaddexp(0, log_odds) - targets * log_odds
        return float(weights @ losses + moved @ prior @ moved / 2)

    fit = start if guess is None else guess
    for _ in range(_MAX_STEPS):
        curvature, gradient = prior, prior @ (start - fit)
        for first in range(0, len(targets), _ROWS_IN_CACHE):
            rows = slice(first, first + _ROWS_IN_CACHE)
            part, predicted = columns[:, rows], sigmoid(fit @ columns[:, rows])
            variance = np.maximum(predicted, _CLIP**2) * np.maximum(1 - predicted, _EPSILON)
            curvature = curvature + (part * (weights[rows] * variance)) @ part.T
            gradient = gradient + part @ (weights[rows] * (targets[rows] - predicted))
        step = _solved(curvature, gradient)
        if gradient @ step < tolerance:
            return fit + step, curvature
        # Only a step that moves some log-odds by more than 1 can overshoot.
        if np.abs(step @ columns).max(initial=0) > 1:
            before = loss(fit)
            while loss(fit + step) > before:
                step /= 2
        fit = fit + step
    # Only extreme weights or outliers get here, and the fit is still better than its start.
    return fit, curvature


def _solved(curvature: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """At unit diagonal, so that a term's scale does not matter. A redundant term stays put."""
    scale = 1 / np.sqrt(np.where(curvature.diagonal() > 0, curvature.diagonal(), np.inf))
    unit = curvature * scale * scale[:, None] + 1e-14 * np.eye(len(scale))
    return np.asarray(scale * np.linalg.solve(unit, scale * gradient))
