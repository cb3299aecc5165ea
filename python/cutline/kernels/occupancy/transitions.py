"""Maximum likelihood for a two-state chain that is seen only every few steps."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Floats = NDArray[np.float64]

_TOLERANCE = 1e-11
_MAX_ITERATIONS = 200
_MAX_HALVINGS = 30
_LONGEST_STEP = 2.0


@dataclass(frozen=True)
class Pairs:
    """Counts of pairs for many fits at once. `fit` numbers the fits from 0."""

    fit: NDArray[np.intp]
    step: NDArray[np.integer]
    starts_full: NDArray[np.bool_]
    n_pairs: Floats
    n_full: Floats


def fit_transitions(pairs: Pairs, prior: Floats, strength: float) -> Floats:
    """Each fit's (a, b), pulled to its row of `prior` by `strength` pseudo-observations apiece.

    Fisher scoring on the log-odds, with steps halved until the likelihood does not fall.
    """
    # From a + b < 1: pairs of even steps alone cannot tell that chain from one that oscillates.
    log_odds = np.full(prior.shape, -2.0)
    is_open = np.ones(len(prior), bool)
    for _ in range(_MAX_ITERATIONS):
        step = _scoring_step(pairs, log_odds, prior, strength) * is_open[:, None]
        floor = _log_likelihood(pairs, log_odds, prior, strength) * (1 + 1e-12) - 1e-12
        for _ in range(_MAX_HALVINGS):
            falls = _log_likelihood(pairs, log_odds + step, prior, strength) < floor
            if not falls.any():
                break
            step[falls] /= 2
        is_open &= np.abs(expit(log_odds + step) - expit(log_odds)).max(axis=1) > _TOLERANCE
        log_odds += step
        if not is_open.any():
            break
    return np.asarray(expit(log_odds))


def _chance_full(pairs: Pairs, rates: Floats) -> tuple[Floats, Floats]:
    """P(full at the end) for each row of `pairs`, and its gradient in (a, b)."""
    a, b = rates[pairs.fit].T
    settled, memory = a / (a + b), 1 - a - b
    remembered = memory**pairs.step
    chance = settled + (pairs.starts_full - settled) * remembered
    through_memory = (settled - pairs.starts_full) * pairs.step * memory ** (pairs.step - 1)
    through_settled = (1 - remembered) / (a + b) ** 2
    gradient = np.column_stack([b * through_settled, -a * through_settled])
    return np.clip(chance, 1e-15, 1 - 1e-15), gradient + through_memory[:, None]


def _log_likelihood(pairs: Pairs, log_odds: Floats, prior: Floats, strength: float) -> Floats:
    chance, _ = _chance_full(pairs, expit(log_odds))
    seen = pairs.n_full * np.log(chance) + (pairs.n_pairs - pairs.n_full) * np.log1p(-chance)
    pseudo = strength * (prior * log_odds - np.logaddexp(0, log_odds))
    return np.asarray(np.bincount(pairs.fit, seen) + pseudo.sum(axis=1))


def _scoring_step(pairs: Pairs, log_odds: Floats, prior: Floats, strength: float) -> Floats:
    rates = expit(log_odds)
    slope = rates * (1 - rates)
    chance, gradient = _chance_full(pairs, rates)
    gradient = gradient * slope[pairs.fit]
    scaled = gradient / (chance * (1 - chance))[:, None]

    score = strength * (prior - rates)
    np.add.at(score, pairs.fit, scaled * (pairs.n_full - pairs.n_pairs * chance)[:, None])
    information = strength * slope[:, :, None] * np.eye(2)
    np.add.at(information, pairs.fit, np.einsum("r,ri,rj->rij", pairs.n_pairs, scaled, gradient))

    step = np.linalg.solve(information, score[:, :, None])[:, :, 0]
    return np.asarray(step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True) / _LONGEST_STEP))
