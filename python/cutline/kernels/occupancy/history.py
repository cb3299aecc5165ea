"""What a route's readings say of each stop and slot, smoothed over its neighbours.

Totals are arrays of (readings, full readings, seats) by stop and slot, in whole hours of slots.
"""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.compiling import compiled
from cutline.kernels.udf import Block

Floats = NDArray[np.float64]

# How far a triangular window reaches to either side, in (stops, slots).
NEAR = (2, 2)
WIDE = (4, 6)
_ALIKE = (8, 12)
SLOTS_AN_HOUR = 12
_STRENGTH = 3.0
# Places whose rough rates differ by this many standard errors lend each other nothing.
_UNLIKE = 3.0
# Each step of shrinking reads the same few trips again, which would take a rate too near 0.
_NETWORKS_SHARE = 0.02


def smoothed(own_days: Floats, all_days: Floats, network: Floats) -> Block:
    """Full rates and mean seats from a day type's totals, all totals, and the network's means."""
    route = _shrunk(all_days.sum(axis=(1, 2), keepdims=True), network[:, None, None])
    likeness = _stops_likeness(all_days)
    by_stop = all_days.sum(axis=2, keepdims=True)
    all_day = _shrunk(by_stop, _shrunk(_window(by_stop, NEAR[0], 0, likeness), route))
    wide = _shrunk(_window(all_days, *WIDE, likeness), route)
    near_totals = _window(own_days, *NEAR, likeness)
    rough = _shrunk(near_totals, wide)

    # A wide window would blur the edge of a peak, so it takes only places that look alike.
    rate = rough[0]
    tolerance = _UNLIKE**2 * rate * (1 - rate) / (near_totals[0] + _STRENGTH)
    at_stop = _pooled(own_days, 0, _ALIKE[1], rate, tolerance)
    near = _shrunk(_pooled(at_stop, _ALIKE[0], 0, rate, tolerance), rough)
    stop = _shrunk(at_stop, near)
    return {
        "near_rate": near[0] + _NETWORKS_SHARE * (network[0] - near[0]),
        "stop_rate": stop[0] + _NETWORKS_SHARE * (network[0] - stop[0]),
        "day_rate": np.broadcast_to(all_day[0], rate.shape),
        "near_seats": near[1],
        "stop_seats": stop[1],
        "day_seats": np.broadcast_to(all_day[1], rate.shape),
    }


def _shrunk(totals: Floats, parent: Floats) -> Floats:
    return np.asarray((totals[1:] + _STRENGTH * parent) / (totals[0] + _STRENGTH))


def _stops_likeness(totals: Floats) -> list[Floats]:
    """How like each stop is to those 1, 2, ... further on, by their seats in the same hours.

    A stop where many board is an edge all day, so this finds it even in slots with no reading.
    """
    readings, _, seats = totals.reshape(*totals.shape[:2], -1, SLOTS_AN_HOUR).sum(axis=3)
    means = _divided(seats, readings)
    compared = []
    for away in range(1, WIDE[0] + 1):
        here, there = readings[:-away], readings[away:]
        shared = _divided(here * there, here + there)
        evidence = shared.sum(axis=1)
        gap = _divided((shared * (means[:-away] - means[away:])).sum(axis=1), evidence)
        compared.append((evidence, evidence * gap**2))
    evidence, squares = compared[0]
    usual_square = (squares.sum() + 1e-6) / (evidence.sum() + 1e-6)
    return [
        1 / (1 + (squares / usual_square + _STRENGTH) / (evidence + _STRENGTH))
        for evidence, squares in compared
    ]


def _divided(totals: Floats, counts: Floats) -> Floats:
    return np.asarray(totals / np.where(counts > 0, counts, 1))


def _window(totals: Floats, stops: int, slots: int, likeness: list[Floats]) -> Floats:
    alike = np.ones(totals.shape[1:])
    at_stop = _pooled(totals, 0, slots, alike, alike)
    pooled = at_stop.copy()
    for away in range(1, stops + 1):
        weight = (1 - away / (stops + 1)) * likeness[away - 1][:, None]
        pooled[:, away:] += weight * at_stop[:, :-away]
        pooled[:, :-away] += weight * at_stop[:, away:]
    return np.asarray(pooled)


@compiled(error_model="numpy")
def _pooled(totals: Floats, stops: int, slots: int, rate: Floats, tolerance: Floats) -> Floats:
    """Each place's sum over its neighbours, which count less the farther and the less alike."""
    _, n_stops, n_slots = totals.shape
    pooled, weights = np.zeros_like(totals), np.empty(n_slots)
    for stop in range(n_stops):
        for other in range(max(0, stop - stops), min(n_stops, stop + stops + 1)):
            for later in range(-min(slots, n_slots - 1), min(slots, n_slots - 1) + 1):
                nearness = (1 - abs(other - stop) / (stops + 1)) * (1 - abs(later) / (slots + 1))
                here, there, length = max(0, -later), max(0, later), n_slots - abs(later)
                # Loops over slices from 0 are the form that compiles to vector instructions.
                own_rate, own_tolerance = rate[stop, here:], tolerance[stop, here:]
                other_rate, other_tolerance = rate[other, there:], tolerance[other, there:]
                for slot in range(length):
                    gap = own_rate[slot] - other_rate[slot]
                    unlike = gap * gap / (own_tolerance[slot] + other_tolerance[slot])
                    weights[slot] = nearness * max(0.0, 1 - unlike)
                for kind in range(len(totals)):
                    sums, terms = pooled[kind, stop, here:], totals[kind, other, there:]
                    for slot in range(length):
                        sums[slot] += weights[slot] * terms[slot]
    return pooled
