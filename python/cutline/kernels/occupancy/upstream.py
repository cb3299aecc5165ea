"""The nearest bus before a stop, as the polls showed it when a forecast was issued."""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.compiling import compiled

Integers = NDArray[np.integer]

UNKNOWN_SEATS = -1


@compiled()
def nearest_upstream(
    times: Integers,
    vehicles: Integers,
    stops: Integers,
    seats: Integers,
    moves: Integers,
    is_label: NDArray[np.bool_],
    lead: int,
    window: int,
) -> tuple[Integers, Integers]:
    """The upstream bus's distance and seats for each move that is a label, else 0 and -1.

    The polls are one route's, in order of time, and `moves` holds rising positions among them.
    Of buses at the same stop the fullest counts, and one whose seats are unknown comes last.
    """
    distances = np.zeros(len(moves), np.int32)
    upstream_seats = np.full(len(moves), UNKNOWN_SEATS, np.int32)
    first_vehicle = vehicles.min()
    latest_poll = np.zeros(vehicles.max() - first_vehicle + 1, np.intp)
    oldest = end = 0
    for row, move in enumerate(moves):
        if not is_label[move]:
            continue
        issued = times[move] - lead
        while times[end] <= issued:
            latest_poll[vehicles[end] - first_vehicle] = end
            end += 1
        while times[oldest] < issued - window:
            oldest += 1
        nearest, fewest = 0, UNKNOWN_SEATS
        for poll in range(oldest, end):
            distance = stops[move] - stops[poll]
            if distance <= 0 or latest_poll[vehicles[poll] - first_vehicle] != poll:
                continue
            is_fuller = fewest == UNKNOWN_SEATS or UNKNOWN_SEATS < seats[poll] < fewest
            if not nearest or distance < nearest or (distance == nearest and is_fuller):
                nearest, fewest = distance, seats[poll]
        if fewest != UNKNOWN_SEATS:
            distances[row], upstream_seats[row] = nearest, fewest
    return distances, upstream_seats
