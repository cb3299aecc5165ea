"""Where the buses were when a forecast was issued. The polls are one route's, in order of time."""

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
    labels: Integers,
    lead: int,
    window: int,
) -> tuple[Integers, Integers]:
    """The upstream bus's distance and seats for each label, or 0 and -1 where there is none.

    Of buses at the same stop the fullest counts, and one whose seats are unknown comes last.
    """
    distances = np.zeros(len(labels), np.int32)
    upstream_seats = np.full(len(labels), UNKNOWN_SEATS, np.int32)
    first_vehicle = vehicles.min()
    latest_poll = np.zeros(vehicles.max() - first_vehicle + 1, np.intp)
    oldest = end = 0
    for row, label in enumerate(labels):
        issued = times[label] - lead
        while times[end] <= issued:
            latest_poll[vehicles[end] - first_vehicle] = end
            end += 1
        while times[oldest] < issued - window:
            oldest += 1
        nearest, fewest = 0, UNKNOWN_SEATS
        for poll in range(oldest, end):
            distance = stops[label] - stops[poll]
            if distance <= 0 or latest_poll[vehicles[poll] - first_vehicle] != poll:
                continue
            is_fuller = fewest == UNKNOWN_SEATS or UNKNOWN_SEATS < seats[poll] < fewest
            if not nearest or distance < nearest or (distance == nearest and is_fuller):
                nearest, fewest = distance, seats[poll]
        if fewest != UNKNOWN_SEATS:
            distances[row], upstream_seats[row] = nearest, fewest
    return distances, upstream_seats


@compiled()
def previous_in_run(vehicles: Integers, starts_run: NDArray[np.bool_]) -> Integers:
    """For each poll, the same bus's previous one, or -1 at the start of a run."""
    first_vehicle = vehicles.min()
    latest_poll = np.full(vehicles.max() - first_vehicle + 1, -1)
    previous = np.empty(len(vehicles), np.int64)
    for poll, vehicle in enumerate(vehicles):
        previous[poll] = -1 if starts_run[poll] else latest_poll[vehicle - first_vehicle]
        latest_poll[vehicle - first_vehicle] = poll
    return previous


@compiled()
def own_bus(
    times: Integers,
    previous: Integers,
    stops: Integers,
    seats: Integers,
    readings: Integers,
    lead: int,
) -> tuple[Integers, Integers]:
    """The distance and seats of each reading's own bus, at its last poll at least `lead` before."""
    distances = np.zeros(len(readings), np.int32)
    own_seats = np.full(len(readings), UNKNOWN_SEATS, np.int32)
    for row, reading in enumerate(readings):
        poll = previous[reading]
        while poll >= 0 and times[poll] > times[reading] - lead:
            poll = previous[poll]
        if poll >= 0 and seats[poll] != UNKNOWN_SEATS and stops[poll] < stops[reading]:
            distances[row], own_seats[row] = stops[reading] - stops[poll], seats[poll]
    return distances, own_seats


@compiled()
def hidden_buses(
    times: Integers,
    previous: Integers,
    stops: Integers,
    dates: Integers,
    is_label: NDArray[np.bool_],
    readings: Integers,
) -> Integers:
    """For each label, 1 if a bus surely passed its stop unseen since the label before it there.

    It is 0 if none is known to have, and -1 for a stop's first label of a date and other polls.
    """
    never = times[-1] + 1
    last_label = np.full(stops.max() + 1, -1)
    passed_by = np.full(len(last_label), never)
    hidden = np.full(len(times), -1, np.int32)
    for reading in readings:
        before, stop = previous[reading], stops[reading]
        if is_label[reading]:
            if last_label[stop] >= 0 and dates[last_label[stop]] == dates[reading]:
                hidden[reading] = passed_by[stop] <= times[before if before >= 0 else reading]
            last_label[stop], passed_by[stop] = reading, never
        else:
            for passed in range(stops[before] + 1, stop + 1):
                if last_label[passed] >= 0 and times[before] >= times[last_label[passed]]:
                    passed_by[passed] = min(passed_by[passed], times[reading])
    return hidden
