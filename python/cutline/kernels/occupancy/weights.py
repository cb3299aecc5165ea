"""The weights of the timetable and of `live`: logistic fits, each pulled towards a broader one."""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.metrics.logistic import fit_logistic
from cutline.kernels.udf import Block

Floats = NDArray[np.float64]

NETWORK_PRECISION = 5.0
ROUTE_PRECISION = 300.0
# With fewer full readings than this, or fewer others, a route keeps the network's weights.
FEWEST_OF_A_CLASS = 200
_N_HISTORY_TERMS = 5
_N_ANY_DISTANCE_TERMS = 8
# One crowded trip gives many full readings, so a few dates without one prove little.
_DOUBTED, _DOUBTED_WITH_A_BUS = 20, 10
_UNPROVEN_CHANCE = 0.01
_LOG_ODDS_STEPS = np.arange(-9.875, 10, 0.25)


def is_refit(date: int) -> bool:
    """Dates 2 to 8, 10, 12, 14, 16, 20, 24 and so on, which keeps the cost linear in dates."""
    return date // (date & -date) < 8


def fitted_weights(
    lessons: Block, terms: Floats, prior: Floats, last: Floats
) -> tuple[Floats, NDArray[np.int64]]:
    """Weights by route (0 is the network) and situation, and the lessons behind each, counted.

    The lessons are in order of route. Each situation starts from its parent's weights, so a bus
    counts only as far as it has been seen to help. The `last` weights only shorten the search.
    """
    weights, counts = np.empty_like(last), np.empty(last.shape[:2], np.int64)
    is_full, weight = lessons["is_full"].astype(np.float64), _importance(lessons)

    def fit(rows: np.ndarray, start: Floats, precision: float, guess: Floats) -> Floats:
        n_terms = len(guess)
        own, pull = terms[rows, :n_terms], precision * np.eye(n_terms)
        fitted, _ = fit_logistic(own, is_full[rows], start[:n_terms], weight[rows], pull, guess)
        return np.concatenate([fitted, start[n_terms:]])

    for situation in range(last.shape[1]):
        parent, n_terms, teaches = _lineage(situation, lessons, len(prior))
        start, rows = prior if parent is None else weights[0, parent], np.flatnonzero(teaches)
        guesses = last[:, situation, :n_terms]
        network = fit(rows, start, NETWORK_PRECISION, guesses[0])
        weights[:, situation], counts[:, situation] = network, len(rows)
        routes, starts = np.unique(lessons["route_number"][rows], return_index=True)
        for route, own in zip(routes, np.split(rows, starts)[1:], strict=True):
            n_full = is_full[own].sum()
            if len(routes) > 1 and min(n_full, len(own) - n_full) >= FEWEST_OF_A_CLASS:
                weights[route, situation] = fit(own, network, ROUTE_PRECISION, guesses[route])
                counts[route, situation] = len(own)
    return weights, counts


def least_chances(
    lessons: Block, terms: Floats, weights: Floats, network_rate: float
) -> tuple[Floats, Floats]:
    """For each situation, the least chance of a full bus that may be forecast, and of a seat.

    A straight line in log-odds runs on to chances that no readings bear out. It has to stop at the
    lowest rate among the readings up to any fitted log-odds, which is an isotonic fit's first step.
    That rate is shrunk: the timetable's to a small chance, and the others' to the timetable's.
    """
    least, importance = np.empty((weights.shape[1], 2)), _importance(lessons)
    parents = np.minimum(_UNPROVEN_CHANCE, [network_rate / 2, (1 - network_rate) / 2])
    for situation in range(len(least)):
        rows = np.flatnonzero(_lineage(situation, lessons, terms.shape[1])[2])
        own, is_full = weights[lessons["route_number"][rows], situation], lessons["is_full"][rows]
        step = np.searchsorted(_LOG_ODDS_STEPS, np.einsum("ij,ij->i", own, terms[rows]))
        doubted = _DOUBTED_WITH_A_BUS if situation else _DOUBTED
        sides = (step, is_full), (len(_LOG_ODDS_STEPS) - step, ~is_full)
        for side, (place, is_rare) in enumerate(sides):
            n_readings, n_rare = (
                np.bincount(place + 1, counted, minlength=1).cumsum()
                for counted in (importance[rows], importance[rows] * is_rare)
            )
            shrunk = (n_rare + doubted) / (n_readings + doubted / parents[side])
            least[situation, side] = shrunk.min()
        parents = least[0]
    return least[:, 0], least[:, 1]


def _importance(lessons: Block) -> Floats:
    """The terms sharpen as history grows, so a date counts in proportion to its number."""
    recency = lessons["date_number"] / lessons["date_number"].max(initial=1)
    return np.asarray(recency * lessons["stands_for"])


def _lineage(situation: int, lessons: Block, n_terms: int) -> tuple[int | None, int, np.ndarray]:
    """A situation's parent, number of terms and lessons, in the order of `live_situations`.

    0 is the timetable. 1 and 2 are a bus with seats and a full one at any distance, and the rest
    are those two in turn, each within a range of distances.
    """
    seen = lessons["situation"]
    if situation == 0:
        return None, _N_HISTORY_TERMS, lessons["teaches_timetable"]
    if situation <= 2:
        return 0, _N_ANY_DISTANCE_TERMS, (seen > 0) & (seen % 2 == situation % 2)
    return 2 - situation % 2, n_terms, seen == situation
