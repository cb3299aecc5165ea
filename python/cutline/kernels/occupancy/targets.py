"""What is to be forecast on one route, with the approaching bus and the history of earlier dates.

A target is a sampled point label, a sampled reading at one lead, or a stop and slot of tomorrow.
"""

from dataclasses import dataclass

import numpy as np

from cutline.kernels.occupancy import buses, history
from cutline.kernels.occupancy.blocks import labelled, stacked, taken
from cutline.kernels.udf import Block

_SLOT_MINUTES = 5
_MINUTES_A_DAY = 24 * 60
_SLOTS_A_DAY = _MINUTES_A_DAY // _SLOT_MINUTES
_HALF_HOURS = 48
# Demand drifts and schedules change, so a reading counts half after 60 more dates of its route.
_FADING = 0.5 ** (1 / 60)
_KEPT = ("vehicle_number", "at_us", "date_number", "stop_number", "step", "is_long_gap")


@dataclass(frozen=True)
class Options:
    forecast_lead_s: float
    point_gap_s: float
    sampled_share: float
    label_share: float
    seed: int
    first_minute: int


def described_targets(
    polls: Block, dates: Block, first_stop: int, last_stop: int, leads: np.ndarray, options: Options
) -> Block:
    dates = taken(dates, np.argsort(dates["date_number"]))
    # Stop 0 of the grid is where a bus waits before it has left the first one.
    polls["stop"] = polls["stop_number"] - (first_stop - 1)
    polls["is_weekend"] = dates["is_weekend"][polls["date_number"] - 1]
    # Slots count from the start of the service day, so that windows reach across midnight.
    first_slot = options.first_minute // _SLOT_MINUTES
    polls["slot"] = (polls["minute_of_day"] // _SLOT_MINUTES - first_slot) % _SLOTS_A_DAY

    names = ("date_number", "is_weekend", "stop", "slot", "seats")
    readings = {name: polls[name][polls["is_reading"]] for name in names}
    places = _places(readings["slot"], last_stop - first_stop + 1)
    places["stop_number"] = places["stop"] + (first_stop - 1)
    places["minute_of_day"] = (places["slot"] + first_slot) % _SLOTS_A_DAY * _SLOT_MINUTES
    tomorrow = labelled(places, date_number=np.int32(len(dates["date_number"])), lead_s=np.nan)
    targets = stacked([*_judged(polls, np.sort(leads), options), tomorrow])
    targets |= _half_hours_before(targets, polls)
    return targets | _history_before(targets, readings, dates)


def _judged(polls: Block, leads: np.ndarray, options: Options) -> list[Block]:
    times, vehicles, stops, seats = (
        polls[name] for name in ("utc_us", "vehicle_number", "stop", "seats")
    )
    shown = {
        name: polls[name]
        for name in (*_KEPT, "stop", "slot", "minute_of_day", "is_weekend", "is_full")
    }
    previous = buses.previous_in_run(vehicles, polls["starts_run"])
    labels, readings = np.flatnonzero(polls["is_label"]), np.flatnonzero(polls["is_reading"])
    draws = np.random.default_rng([options.seed, vehicles.min(), 1]).random(len(labels))
    labels = labels[draws < options.label_share]
    lead, window = int(options.forecast_lead_s * 1e6), int(options.point_gap_s * 1e6)
    distance, left = buses.nearest_upstream(times, vehicles, stops, seats, labels, lead, window)
    hidden = buses.hidden_buses(
        times, previous, stops, polls["date_number"], polls["is_label"], readings
    )
    found = {"bus_distance": distance, "bus_seats": left, "hidden_bus": hidden[labels]}
    blocks = [labelled(taken(shown, labels) | found, is_label=True, lead_s=np.nan, draw=0.0)]

    random = np.random.default_rng([options.seed, vehicles.min()])
    is_drawn = random.random(len(readings)) < options.sampled_share
    sample = readings[is_drawn & polls["is_boarding"][readings]]
    sampled = taken(shown, sample)
    for lead_s in leads:
        distance, left = buses.own_bus(times, previous, stops, seats, sample, int(lead_s * 1e6))
        found = {"bus_distance": distance, "bus_seats": left, "draw": random.random(len(sample))}
        blocks.append(labelled(sampled | found, lead_s=lead_s))
    return blocks


def _half_hours_before(targets: Block, polls: Block) -> Block:
    """The point labels of earlier dates at each target's stop and half hour, sampled or not."""
    labels = taken(
        {
            name: polls[name]
            for name in ("date_number", "is_weekend", "stop", "minute_of_day", "is_full")
        },
        np.flatnonzero(polls["is_label"]),
    )
    wanted, read = (
        rows["stop"] * _HALF_HOURS + rows["minute_of_day"] // 30 for rows in (targets, labels)
    )
    totals = np.zeros((2, (targets["stop"].max() + 1) * _HALF_HOURS), np.int32)
    found = np.empty((2, len(wanted)), np.int32)
    n_days = 2 * (targets["date_number"].max() + 1)
    for asked, added in zip(_by_day(targets, n_days), _by_day(labels, n_days), strict=True):
        found[:, asked] = totals[:, wanted[asked]]
        for total, rows in zip(totals, (added, added[labels["is_full"][added]]), strict=True):
            total += np.bincount(read[rows], minlength=len(total))
    return {"half_hour_labels": found[0], "half_hour_fulls": found[1]}


def _places(slots_read: np.ndarray, n_stops: int) -> Block:
    """Every day type and stop, in each slot that a window of readings reaches."""
    reach = np.arange(-history.WIDE[1], history.WIDE[1] + 1)
    reached = np.unique(np.flatnonzero(np.bincount(slots_read))[:, None] + reach)
    slots = reached[(reached >= 0) & (reached < _SLOTS_A_DAY)].astype(np.int32)
    grids = np.meshgrid([False, True], np.arange(1, n_stops + 1, dtype=np.int32), slots)
    names = ("is_weekend", "stop", "slot")
    return {name: grid.ravel() for name, grid in zip(names, grids, strict=True)}


def _history_before(targets: Block, readings: Block, dates: Block) -> Block:
    """Walk through the dates, and answer for each before taking in its readings."""
    hours = targets["slot"] // history.SLOTS_AN_HOUR
    first_slot = hours.min() * history.SLOTS_AN_HOUR
    shape = (targets["stop"].max() + 1, (np.ptp(hours) + 1) * history.SLOTS_AN_HOUR)
    wanted, read = (
        rows["stop"] * shape[1] + rows["slot"] - first_slot for rows in (targets, readings)
    )
    totals, n_readings = np.zeros((2, 3, *shape)), np.zeros((2, *shape), np.int32)
    networks = np.column_stack([dates["network_rate"], dates["network_seats"]])
    n_days = 2 * (len(networks) + 1)
    found: Block = {}
    so_far = {"trained_through": np.int32(0), "most_seats": np.int32(0)}
    for day, (asked, added) in enumerate(
        zip(_by_day(targets, n_days), _by_day(readings, n_days), strict=True)
    ):
        date, day_type = divmod(day, 2)
        if len(asked):
            means = history.smoothed(totals[day_type], totals[0] + totals[1], networks[date - 1])
            means["n_readings"] = n_readings[day_type]
            here = wanted[asked]
            answers = {name: grid.ravel()[here] for name, grid in means.items()}
            there = here - targets["bus_distance"][asked] * shape[1]
            for name in ("stop_seats", "day_seats"):
                answers[f"bus_{name}"] = means[name].ravel()[there]
            for name, column in labelled(answers, **so_far).items():
                if name not in found:
                    found[name] = np.empty(len(wanted), column.dtype)
                found[name][asked] = column
        if len(added):
            seats = readings["seats"][added]
            today = np.reshape(
                [
                    np.bincount(read[added], of, n_readings[0].size)
                    for of in (None, seats == 0, seats)
                ],
                totals.shape[1:],
            )
            totals *= _FADING
            totals[day_type] += today
            n_readings[day_type] += today[0].astype(np.int32)
            most_seats = max(so_far["most_seats"], seats.max())
            so_far = {"trained_through": np.int32(date), "most_seats": most_seats}
    return found


def _by_day(rows: Block, n_days: int) -> list[np.ndarray]:
    """The rows of each date and day type. Only tomorrow has both types."""
    day = 2 * rows["date_number"] + rows["is_weekend"]
    ends = np.cumsum(np.bincount(day, minlength=n_days))
    return np.split(np.argsort(day, kind="stable"), ends[:-1])
