"""Logistic regression that learns one date at a time, so its cost is linear in dates."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Share of its certainty that a fit keeps from one date to the next. The terms themselves sharpen
# as history grows, so what the first dates said of their weights has to fade.
RETENTION = 0.9
PRIOR_PRECISION = 2.0
_TOLERANCE = 1e-7
_MAX_ITERATIONS = 100


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(log_odds, -700))))


def weights_by_date(batches: list[tuple[Floats, Floats]], prior: Floats) -> Floats:
    """Row i holds the weights after the first i batches of (terms, labels); row 0 is the prior.

    Earlier batches are remembered as a Gaussian belief about the weights (Laplace's method).
    """
    prior_precision = PRIOR_PRECISION * np.eye(len(prior))
    precision, weights = prior_precision, [prior]
    for terms, labels in batches:
        mode, precision = _posterior(terms, labels, weights[-1], precision)
        precision = RETENTION * precision + (1 - RETENTION) * prior_precision
        weights.append(mode)
    return np.array(weights)


def _posterior(
    terms: Floats, labels: Floats, mean: Floats, precision: Floats
) -> tuple[Floats, Floats]:
    """The mode and the curvature there, by Newton's method."""

    def loss(weights: Floats) -> float:
        log_odds, moved = terms @ weights, weights - mean
        fit = np.logaddexp(0, log_odds).sum() - labels @ log_odds
        return float(fit + moved @ precision @ moved / 2)

    weights = mean
    for _ in range(_MAX_ITERATIONS):
        p = sigmoid(terms @ weights)
        curvature = precision + (terms.T * (p * (1 - p))) @ terms
        step = np.linalg.solve(curvature, terms.T @ (labels - p) - precision @ (weights - mean))
        if np.abs(step).max() < _TOLERANCE:
            return weights + step, curvature
        # Only a step that moves some log-odds by more than 1 can overshoot.
        while np.abs(terms @ step).max() > 1 and loss(weights + step) > loss(weights):
            step /= 2
        weights = weights + step
    return weights, curvature
