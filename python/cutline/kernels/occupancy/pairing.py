"""Each of a route's polls beside its vehicle's previous one.

These are the facts of a pair. `int_occupancy__pairs_counted.sql` names its outcome from them.
"""

import numpy as np
import pyarrow as pa

from cutline.kernels.occupancy.blocks import labelled, stacked, taken
from cutline.kernels.udf import Block

MINUTES_A_DAY = 24 * 60
FLAGS = (
    *("is_first", "is_new_day", "is_new_run", "is_after_silence", "is_step_back", "is_too_fast"),
    *("is_long_gap", "has_start", "starts_full", "has_seats", "is_full"),
)
_OF_TARGETS = (
    *("vehicle_number", "utc_us", "at_us", "minute_of_day", "stop_number", "step", "seats"),
    *("starts_run", "is_long_gap", "is_full"),
)
_US_A_MINUTE = 60_000_000
# Stops and steps count from -1, and a route has at most 10,000 stops.
_STOP_BITS = 14


def paired(polls: Block, journeys: Block, first_stop: int, rules: Block) -> tuple[Block, Block]:
    """The kept polls by vehicle and time, with their facts, and the numbers that were dropped.

    Polls of one `kind` have the same stop, step and flags, and so the same outcome.
    """
    journeys = taken(journeys, np.argsort(journeys["journey_number"]))
    polls = polls | {"journey_number": polls["journey_number"] - journeys["journey_number"][0]}
    polls, dropped = _one_an_instant(_in_order(polls, journeys["vehicle_number"]))
    polls |= taken(journeys, polls.pop("journey_number").astype(np.intp))
    polls["at_us"] = polls["utc_us"] + polls["clock_offset_us"]
    minute = polls["at_us"] // _US_A_MINUTE
    polls["minute_of_day"] = (minute - minute // MINUTES_A_DAY * MINUTES_A_DAY).astype(np.int32)
    polls["day"] = (minute - rules["first_minute"][0]) // MINUTES_A_DAY
    polls |= _facts(polls, first_stop, rules)

    flags = sum(polls[name] * np.int16(1 << place) for place, name in enumerate(FLAGS))
    # Where a bus stood still matters to nothing.
    stop = (polls["step"] > 0) * (polls["stop_number"] - np.int64(first_stop - 1))
    polls["kind"] = ((stop << _STOP_BITS) + (polls["step"] + 1) << len(FLAGS)) + flags
    return polls, dropped


def counted(polls: Block, dropped: Block, like_minute: np.ndarray) -> Block:
    """A row for each kind of poll, date and part of the day, and for each way to be dropped."""
    minute = like_minute[polls["minute_of_day"]]
    moment = _codes(polls["day"] * MINUTES_A_DAY + minute)
    group = _codes((moment << 2 * _STOP_BITS + len(FLAGS)) + polls["kind"])
    n_pairs = np.bincount(group)
    example = np.empty(len(n_pairs), np.intp)
    example[group] = np.arange(len(group))
    counts = {name: polls[name][example] for name in ("kind", "day", "stop_number", "step", *FLAGS)}
    counts |= {
        "minute_of_day": minute[example],
        "n_pairs": n_pairs,
        "total_seats": np.bincount(group, polls["seats"]).astype(np.int64),
    }
    return stacked([labelled(counts, is_repeated=False, is_conflicting=False), dropped])


def judged(polls: Block, kinds_read: Block, dates: Block) -> Block:
    """The polls by time and vehicle, with their dates and what SQL made of their kinds."""
    kind = _looked_up(polls["kind"], kinds_read["kind"])
    date = _looked_up(polls["day"], dates["day"])
    found = {name: polls[name] for name in _OF_TARGETS} | {
        "date_number": (date >= 0) * dates["date_number"][date],
        "is_reading": kind >= 0,
        "is_label": (kind >= 0) & kinds_read["is_label"][kind],
        "is_boarding": (kind >= 0) & kinds_read["is_boarding"][kind],
    }
    return taken(found, np.argsort(polls["utc_us"], kind="stable"))


def _looked_up(keys: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each key's place among the known ones, which are distinct, or -1."""
    place = _codes(np.concatenate([known, keys]))[len(known) :]
    return np.where(place < len(known), place, -1)


def _codes(keys: np.ndarray) -> np.ndarray:
    """The keys, numbered from 0 as they first appear. Arrow hashes, where NumPy would sort."""
    return np.asarray(pa.array(keys).dictionary_encode().indices.to_numpy(), np.intp)


def _in_order(polls: Block, vehicle_of_journey: np.ndarray) -> Block:
    # Both sorts are linear: polls mostly come in order of time, and short integers go by radix.
    ranks = vehicle_of_journey - vehicle_of_journey[0]
    vehicles = ranks.astype(np.min_scalar_type(ranks[-1])).take(polls["journey_number"])
    by_time = np.argsort(polls["utc_us"], kind="stable")
    order = by_time[np.argsort(vehicles[by_time], kind="stable")]
    return taken(polls | {"vehicle": vehicles}, order)


def _one_an_instant(polls: Block) -> tuple[Block, Block]:
    """Copies of a reading are one poll. Different readings of a vehicle at one instant all go."""
    follows = ~_changes(polls["utc_us"], polls["vehicle"])
    is_shared = follows | np.roll(follows, -1)
    shared = np.flatnonzero(is_shared)
    instant = np.cumsum(~follows[shared])
    reading = [polls[name][shared] for name in ("stop_number", "state", "seats")]
    order = np.lexsort((polls["journey_number"][shared], *reading, instant))
    distinct = order[_changes(instant, *(column[order] for column in reading))]
    agreed = distinct[np.bincount(instant[distinct])[instant[distinct]] == 1]
    dropped = {
        "is_repeated": np.array([True, False]),
        "is_conflicting": np.array([False, True]),
        "n_pairs": np.array([len(shared) - len(distinct), len(distinct) - len(agreed)]),
    }
    is_shared[shared[agreed]] = False
    return taken(polls, np.flatnonzero(~is_shared)) if len(shared) else polls, dropped


def _facts(polls: Block, first_stop: int, rules: Block) -> Block:
    stop, seats, trip = polls["stop_number"], polls["seats"], polls["trip_number"]
    is_first, is_other_day = _changes(polls["vehicle"]), _changes(polls["day"])
    is_other_trip = _changes(trip) & (trip > 0) & (np.roll(trip, 1) > 0)
    gap_s = (polls["utc_us"] - np.roll(polls["utc_us"], 1)) / 1e6
    moved = stop - np.roll(stop, 1)
    is_silence = gap_s > rules["run_gap_s"][0]
    starts_run = is_first | is_other_day | is_other_trip | (moved < 0) | is_silence

    # A stop visit is an exact departure, so it is a prompt step of one, whatever came before.
    is_visit = polls["is_visit"]
    is_pair = ~is_visit & ~is_first
    has_start = (is_pair | ((moved == 1) & ~starts_run)) & np.roll(seats >= 0, 1)
    return {
        "starts_run": starts_run,
        "step": is_pair * np.maximum(moved, -1) + is_visit,
        "is_first": is_first & ~is_visit,
        "is_new_day": is_pair & is_other_day,
        "is_new_run": is_pair & starts_run,
        "is_after_silence": is_pair & is_silence,
        # A bus that begins its next trip goes most of the way back.
        "is_step_back": is_pair & ~is_other_trip & (moved < 0) & (-moved <= stop - first_stop),
        "is_too_fast": is_pair & (gap_s < rules["min_s_per_stop"][0] * (moved - 1)),
        "is_long_gap": is_pair & (gap_s > rules["point_gap_s"][0]),
        "has_start": has_start,
        "starts_full": has_start & np.roll(seats == 0, 1),
        "has_seats": seats >= 0,
        "is_full": seats == 0,
    }


def _changes(*columns: np.ndarray) -> np.ndarray:
    """Where a row is the first, or differs from the one before it."""
    changes = np.ones(len(columns[0]), bool)
    changes[1:] = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return changes
