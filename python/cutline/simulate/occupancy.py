"""Simulated bus polls with a known truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv, parquet

DEMO_SETTINGS: dict[str, Any] = {}

FIRST_DATE = np.datetime64("2026-03-02")
FIRST_DEPARTURE_S = 6 * 3600
LAST_DEPARTURE_S = 21 * 3600
CAPACITY = 45
POLL_EVERY_S = 60
SECONDS_PER_STOP = (30, 150)
LOST_POLL_SHARE = 0.04
UNKNOWN_SEATS_SHARE = 0.005
ARRIVED_STATE = 1
UNKNOWN_SEATS = -1

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Truth:
    """What the simulator knows and the polls only hint at."""

    n_polls: int
    n_departures: int
    n_full_departures: int
    p_available_to_full: float | None
    p_full_to_available: float | None


@dataclass(frozen=True)
class _Trips:
    """One date's trips: a row for each trip, and a column for each stop."""

    route: Ints
    vehicle: Ints
    leaves_at_s: Floats
    seats: Ints


def simulate(
    directory: Path,
    seed: int = 0,
    *,
    dates: int = 16,
    routes: int = 2,
    stops: int = 30,
    headway_s: int = 1200,
    transitions: tuple[float, float] | None = None,
    file_format: Literal["csv", "parquet"] = "csv",
) -> Truth:
    """Write `polls` and `stops` for routes whose buses are polled once a minute.

    Seats drain along the way, most of all at weekday peaks. With `transitions` = (a, b) they
    follow a two-state Markov chain instead. Buses often pass a stop between two polls.
    """
    rng = np.random.default_rng(seed)
    is_boarding = np.arange(1, stops + 1) % 8 != 0
    appeal = rng.gamma(4, 1 / 4, (routes, stops)) * is_boarding
    n_departures = n_full = 0

    def daily_polls() -> Iterator[pa.Table]:
        nonlocal n_departures, n_full
        for date in FIRST_DATE + np.arange(dates):
            route, vehicle, leaves_at_s = _timetable(rng, routes, stops, headway_s)
            if transitions:
                seats = _markov_seats(rng, leaves_at_s.shape, *transitions)
            else:
                demand = appeal[route] * _demand(rng, leaves_at_s, bool(np.is_busday(date)))
                seats = _draining_seats(rng, demand, is_boarding)
            n_departures += seats[:, is_boarding].size
            n_full += int((seats[:, is_boarding] == 0).sum())
            yield _poll(rng, date, _Trips(route, vehicle, leaves_at_s, seats))

    polls = pa.concat_tables(daily_polls())
    directory.mkdir(parents=True, exist_ok=True)
    write = csv.write_csv if file_format == "csv" else parquet.write_table
    write(polls, directory / f"polls.{file_format}")
    write(_stop_list(routes, is_boarding), directory / f"stops.{file_format}")
    return Truth(polls.num_rows, n_departures, n_full, *(transitions or (None, None)))


def _timetable(
    rng: np.random.Generator, routes: int, stops: int, headway_s: int
) -> tuple[Ints, Ints, Floats]:
    starts = np.arange(FIRST_DEPARTURE_S, LAST_DEPARTURE_S, headway_s)
    route, trip = np.divmod(np.arange(routes * len(starts)), len(starts))
    # Enough vehicles that each is back before its next trip.
    fleet = stops * SECONDS_PER_STOP[1] // headway_s + 2
    travel_s = rng.uniform(*SECONDS_PER_STOP, (len(trip), stops))
    return route, route * fleet + trip % fleet, starts[trip, None] + travel_s.cumsum(axis=1)


def _demand(rng: np.random.Generator, leaves_at_s: Floats, is_weekday: bool) -> Floats:
    """Riders who want each trip, in busloads."""
    hour = leaves_at_s / 3600
    peaks = np.exp(-(((hour - 7.9) / 1.1) ** 2)) + 0.8 * np.exp(-(((hour - 18.4) / 1.4) ** 2))
    usual = 0.55 + (1.3 if is_weekday else 0.3) * peaks
    return np.asarray(usual * rng.lognormal(0, 0.1) * rng.lognormal(0, 0.3, (len(hour), 1)))


def _draining_seats(rng: np.random.Generator, demand: Floats, is_boarding: NDArray[Any]) -> Ints:
    trips, stops = demand.shape
    along = np.linspace(0, 1, stops)
    boarding_share = (1 - along) / (1 - along).sum()
    alighting_chance = np.minimum(1, 8 / stops * along**4) * is_boarding
    seats = np.empty((trips, stops), np.int64)
    riders = np.zeros(trips, np.int64)
    for stop in range(stops):
        riders -= rng.binomial(riders, alighting_chance[stop])
        waiting = rng.poisson(CAPACITY * boarding_share[stop] * demand[:, stop])
        riders = np.minimum(CAPACITY, riders + waiting)
        seats[:, stop] = CAPACITY - riders
    return seats


def _markov_seats(rng: np.random.Generator, shape: tuple[int, ...], a: float, b: float) -> Ints:
    draws = rng.random(shape)
    is_full = draws < a / (a + b)
    for stop in range(1, shape[1]):
        is_full[:, stop] = draws[:, stop] < np.where(is_full[:, stop - 1], 1 - b, a)
    return np.where(is_full, 0, CAPACITY // 2)


def _poll(rng: np.random.Generator, date: np.datetime64, trips: _Trips) -> pa.Table:
    """What a collector sees of the trips, in the order that it sees it."""
    stops = trips.seats.shape[1]
    first_tick = np.ceil(trips.leaves_at_s / POLL_EVERY_S).astype(np.int64)
    ticks_at_stop = np.diff(first_tick, append=first_tick[:, -1:] + 1).ravel()
    departure = np.repeat(np.arange(ticks_at_stop.size), ticks_at_stop)
    nth_tick = np.arange(len(departure)) - (ticks_at_stop.cumsum() - ticks_at_stop)[departure]
    second = (first_tick.ravel()[departure] + nth_tick) * POLL_EVERY_S

    seen = np.flatnonzero(rng.random(len(second)) >= LOST_POLL_SHARE)
    seen = seen[np.argsort(second[seen], kind="stable")]
    trip, stop = np.divmod(departure[seen], stops)
    state = np.where(stop + 1 < stops, rng.integers(0, 3, len(seen)), 2)
    is_unknown = rng.random(len(seen)) < UNKNOWN_SEATS_SHARE
    return pa.table(
        {
            "observed_at": date + second[seen].astype("timedelta64[s]"),
            "route_id": _route_ids(trips.route[trip]),
            "vehicle_id": _names("bus", trips.vehicle[trip]),
            "stop_seq": (stop + 1 + (state == ARRIVED_STATE)).astype(np.int32),
            "seats": np.where(is_unknown, UNKNOWN_SEATS, trips.seats[trip, stop]).astype(np.int32),
            "state": state.astype(np.int32),
        }
    )


def _stop_list(routes: int, is_boarding: NDArray[Any]) -> pa.Table:
    stops = len(is_boarding)
    route, stop = np.divmod(np.arange(routes * stops), stops)
    return pa.table(
        {
            "route_id": _route_ids(route),
            "stop_seq": stop + 1,
            "stop_name": _names("Stop ", stop),
            "is_boarding": is_boarding[stop],
            "is_turnaround": stop == stops // 2 - 1,
        }
    )


def _route_ids(route: Ints) -> pa.Array:
    return _names("R", route)


def _names(prefix: str, index: Ints) -> pa.Array:
    return pa.array([f"{prefix}{number + 1}" for number in range(index.max() + 1)]).take(index)
