"""The weights of the timetable and of `live`: logistic fits, each pulled towards a broader one."""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.metrics.logistic import fit_logistic
from cutline.kernels.udf import Block

Floats = NDArray[np.float64]

NETWORK_PRECISION = 5.0
ROUTE_PRECISION = 20.0
# With fewer full readings than this, or fewer others, a route keeps the network's weights.
FEWEST_OF_A_CLASS = 30
_N_HISTORY_TERMS = 5


def is_refit(date: int) -> bool:
    """Dates 2, 3, 4, 6, 8, 12, 16, 24 and so on, which keeps the cost linear in dates."""
    return date // (date & -date) in (1, 3)


def fitted_weights(
    lessons: Block, terms: Floats, prior: Floats, n_routes: int, n_situations: int
) -> tuple[Floats, NDArray[np.int64]]:
    """Weights by route and situation, and the number of lessons behind each.

    The lessons are in order of route. Situation 0 is the timetable, which ignores the bus. Every
    other starts from it, so a bus counts only as far as it has been seen to help.
    """
    weights = np.tile(prior, (n_routes, n_situations, 1))
    counts = np.zeros((n_routes, n_situations), np.int64)
    # The terms sharpen as history grows, so a date counts in proportion to its number.
    recency = lessons["date_number"] / lessons["date_number"].max(initial=1)
    is_full = lessons["is_full"].astype(np.float64)

    def fit(rows: np.ndarray, start: Floats, precision: float, n_terms: int) -> Floats:
        pull = precision * np.eye(n_terms)
        own = terms[rows, :n_terms]
        fitted, _ = fit_logistic(own, is_full[rows], start[:n_terms], recency[rows], pull)
        return np.concatenate([fitted, start[n_terms:]])

    timetable = prior
    for situation in range(n_situations):
        teaches = lessons["situation"] == situation if situation else lessons["teaches_timetable"]
        rows, n_terms = np.flatnonzero(teaches), len(prior) if situation else _N_HISTORY_TERMS
        network = fit(rows, timetable, NETWORK_PRECISION, n_terms) if len(rows) else timetable
        weights[:, situation], counts[:, situation] = network, len(rows)
        if not situation:
            timetable = network
        routes, starts = np.unique(lessons["route_number"][rows], return_index=True)
        for route, own in zip(routes, np.split(rows, starts)[1:], strict=True):
            n_full = is_full[own].sum()
            if len(routes) > 1 and min(n_full, len(own) - n_full) >= FEWEST_OF_A_CLASS:
                weights[route - 1, situation] = fit(own, network, ROUTE_PRECISION, n_terms)
                counts[route - 1, situation] = len(own)
    return weights, counts
