"""What earlier dates say of a stop and time of day, smoothed over its neighbours."""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.compiling import compiled, inlined
from cutline.kernels.occupancy.logistic import Floats

# Rows of (is_weekend, stop from 0, slot, stops back to the upstream bus).
Places = NDArray[np.int32]
# Day type, stop and slot in the grid.
Cell = tuple[int, int, int]

# How far each triangular window reaches to either side, in (stops, slots).
_NEAR = (2, 2)
_STOP = (0, 6)
_WIDE = (4, 6)
_MARGIN = 6
_STRENGTH = 3.0
# Each window's layers of the grid: one for each day type, but one for both in the wide window.
_NEAR_LAYERS, _STOP_LAYERS, _WIDE_LAYER = 0, 2, 4


@compiled()
def walk_forward(
    order: NDArray[np.intp],
    dates: NDArray[np.int32],
    places: Places,
    seats: NDArray[np.int32],
    is_wanted: NDArray[np.bool_],
) -> tuple[Floats, NDArray[np.int32]]:
    """Earlier dates' means at each wanted place, and the last of those dates, in `order` of date.

    The means' rows are the near, stop and wide full rates; the near and stop mean seats; and how
    far the last falls from the upstream bus's stop to this one.
    """
    n_stops, n_slots = places[:, 1].max() + 1, places[:, 2].max() + 1
    # Running totals of readings, full readings and seats.
    grid, route = np.zeros((5, n_stops + 2 * _MARGIN, n_slots + 2 * _MARGIN, 3)), np.zeros(3)
    means = np.empty((6, is_wanted.sum()))
    trained_through = np.empty(means.shape[1], np.int32)
    n_added = n_answered = last_added = 0
    for visit in order:
        while dates[order[n_added]] < dates[visit]:
            reading = order[n_added]
            _add(grid, route, _cell(places, reading), float(seats[reading]))
            n_added, last_added = n_added + 1, dates[reading]
        if is_wanted[visit]:
            for row, mean in enumerate(_means(grid, route, _cell(places, visit), places[visit, 3])):
                means[row, n_answered] = mean
            trained_through[n_answered] = last_added
            n_answered += 1
    return means, trained_through


@inlined
def _cell(places: Places, row: int) -> Cell:
    return places[row, 0], places[row, 1] + _MARGIN, places[row, 2] + _MARGIN


@inlined
def _add(grid: Floats, route: Floats, cell: Cell, seats: float) -> None:
    """Spread a reading over the slots, so that a window has only stops left to sum."""
    day_type, stop, slot = cell
    fulls = 1.0 if seats == 0 else 0.0
    route[0] += 1
    route[1] += fulls
    route[2] += seats
    for layer, slots in (
        (_NEAR_LAYERS + day_type, _NEAR[1]),
        (_STOP_LAYERS + day_type, _STOP[1]),
        (_WIDE_LAYER, _WIDE[1]),
    ):
        for later in range(-slots, slots + 1):
            # Unsigned indexes spare the check for a negative one.
            i, j, k = np.uintp(layer), np.uintp(stop), np.uintp(slot + later)
            weight = slots + 1 - abs(later)
            grid[i, j, k, 0] += weight
            grid[i, j, k, 1] += weight * fulls
            grid[i, j, k, 2] += weight * seats


@inlined
def _means(grid: Floats, route: Floats, cell: Cell, stops_back: int) -> tuple[float, ...]:
    day_type, stop, slot = cell
    whole_route = (route[1] + 0.5) / (route[0] + 1), route[2] / max(route[0], 1.0)
    wide = _shrunk_window(grid, _WIDE_LAYER, stop, slot, _WIDE, whole_route)
    near = _shrunk_window(grid, _NEAR_LAYERS + day_type, stop, slot, _NEAR, wide)
    here = _shrunk_window(grid, _STOP_LAYERS + day_type, stop, slot, _STOP, wide)

    stop -= stops_back
    wide_upstream = _shrunk_window(grid, _WIDE_LAYER, stop, slot, _WIDE, whole_route)
    upstream = _shrunk_window(grid, _STOP_LAYERS + day_type, stop, slot, _STOP, wide_upstream)
    return near[0], here[0], wide[0], near[1], here[1], upstream[1] - here[1]


@inlined
def _shrunk_window(
    grid: Floats,
    layer: int,
    stop: int,
    slot: int,
    reach: tuple[int, int],
    parent: tuple[float, float],
) -> tuple[float, float]:
    """The window's full rate and mean seats, pulled to the parent's."""
    stops, slots = reach
    count = fulls = seats = 0.0
    for across in range(-stops, stops + 1):
        weight = stops + 1 - abs(across)
        i, j, k = np.uintp(layer), np.uintp(stop + across), np.uintp(slot)
        count += weight * grid[i, j, k, 0]
        fulls += weight * grid[i, j, k, 1]
        seats += weight * grid[i, j, k, 2]
    pseudo = _STRENGTH * (stops + 1) * (slots + 1)
    total = count + pseudo
    return (fulls + pseudo * parent[0]) / total, (seats + pseudo * parent[1]) / total
