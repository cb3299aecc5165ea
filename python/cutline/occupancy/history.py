"""What earlier dates say of a stop and time of day, smoothed over its neighbours."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from cutline.occupancy.logistic import Floats

# Rows of (is_weekend, stop from 0, slot, stops back to the upstream bus).
Places = NDArray[np.int32]

# How far each triangular window reaches to either side, in (stops, slots).
_NEAR = (2, 2)
_STOP = (0, 6)
_WIDE = (4, 6)
_MARGIN = 6
_STRENGTH = 3.0
# Layers of the grid: the two day types, and both together.
_ANY_DAY = 2


class History:
    """Running totals of readings, full readings and seats by day type, stop and slot."""

    def __init__(self, n_stops: int, n_slots: int) -> None:
        self._grid = np.zeros((3, n_stops + 2 * _MARGIN, n_slots + 2 * _MARGIN, 3))
        self._route = np.zeros(3)

    def add(self, places: Places, seats: NDArray[np.integer]) -> None:
        _add(self._grid, self._route, places, seats.astype(np.float64))

    def means(self, places: Places) -> Floats:
        """For each place: the near, stop and wide full rates; the near and stop mean seats; and
        how far the last falls from the upstream bus's stop to this one."""
        means = np.empty((len(places), 6))
        _fill_means(self._grid, self._route, places, means)
        return means


@njit(cache=True, nogil=True)
def _add(grid: Floats, route: Floats, places: Places, seats: Floats) -> None:
    for row in range(len(places)):
        stop, slot = places[row, 1] + _MARGIN, places[row, 2] + _MARGIN
        for total, amount in enumerate((1.0, 1.0 if seats[row] == 0 else 0.0, seats[row])):
            grid[places[row, 0], stop, slot, total] += amount
            grid[_ANY_DAY, stop, slot, total] += amount
            route[total] += amount


@njit(cache=True, nogil=True)
def _fill_means(grid: Floats, route: Floats, places: Places, means: Floats) -> None:
    whole_route = (route[1] + 0.5) / (route[0] + 1), route[2] / max(route[0], 1.0)
    for row in range(len(places)):
        day_type, stop, slot = places[row, 0], places[row, 1] + _MARGIN, places[row, 2] + _MARGIN
        wide = _shrunk_window(grid[_ANY_DAY], stop, slot, _WIDE, whole_route)
        means[row, 0], means[row, 3] = _shrunk_window(grid[day_type], stop, slot, _NEAR, wide)
        means[row, 1], means[row, 4] = _shrunk_window(grid[day_type], stop, slot, _STOP, wide)
        means[row, 2] = wide[0]

        stop -= places[row, 3]
        wide = _shrunk_window(grid[_ANY_DAY], stop, slot, _WIDE, whole_route)
        means[row, 5] = _shrunk_window(grid[day_type], stop, slot, _STOP, wide)[1] - means[row, 4]


@njit(cache=True, nogil=True)
def _shrunk_window(
    layer: Floats, stop: int, slot: int, reach: tuple[int, int], parent: tuple[float, float]
) -> tuple[float, float]:
    """The window's full rate and mean seats, pulled to the parent's."""
    stops, slots = reach
    count = fulls = seats = 0.0
    for across in range(-stops, stops + 1):
        for later in range(-slots, slots + 1):
            weight = float((stops + 1 - abs(across)) * (slots + 1 - abs(later)))
            # Unsigned indexes spare the check for a negative one.
            i, j = np.uintp(stop + across), np.uintp(slot + later)
            count += weight * layer[i, j, 0]
            fulls += weight * layer[i, j, 1]
            seats += weight * layer[i, j, 2]
    pseudo = _STRENGTH * (stops + 1) * (slots + 1)
    weight = count + pseudo
    return (fulls + pseudo * parent[0]) / weight, (seats + pseudo * parent[1]) / weight
