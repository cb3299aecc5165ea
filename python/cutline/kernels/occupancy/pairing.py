"""Each of a route's polls beside its vehicle's previous one.

A poll's `kind` is one integer that holds its stop, its step and the flags below.
`int_occupancy__kinds_judged.sql` names the outcome of each kind.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa

from cutline.kernels.occupancy.blocks import stacked, taken
from cutline.kernels.udf import Block

FLAGS = (
    *("is_repeated", "is_conflicting", "is_first", "is_new_day", "is_new_run", "is_after_silence"),
    *("is_step_back", "is_too_fast", "is_long_gap", "has_start", "starts_full", "has_seats"),
    "is_full",
)
# A step counts from -1, and a route has at most 10,000 stops.
_STEP_BITS = 14
_MINUTES_A_DAY = 24 * 60
_US_A_MINUTE = 60_000_000
# About as many polls as fit in the processor's cache.
_BATCH = 32_768
_OF_TARGETS = (
    *("kind", "day", "vehicle_number", "utc_us", "at_us", "minute_of_day", "stop_number", "step"),
    *("seats", "starts_run", "is_long_gap", "is_full"),
)

Batches = Iterator[tuple[Block, dict[str, int]]]


def paired(polls: Block, journeys: Block, first_stop: int, rules: Block) -> Batches:
    """For a few vehicles at a time, the kept polls in order, and the numbers that were dropped."""
    journeys = taken(journeys, np.argsort(journeys["journey_number"]))
    first_journey = journeys.pop("journey_number")[0]
    vehicles = journeys["vehicle_number"] - journeys["vehicle_number"][0]
    vehicles = vehicles.astype(np.min_scalar_type(vehicles[-1]))
    for rows in _in_order(vehicles.take(polls["journey_number"] - first_journey), polls["utc_us"]):
        batch = taken(polls, rows)
        batch |= taken(journeys, batch["journey_number"] - np.intp(first_journey))
        batch, dropped = _one_an_instant(batch)
        batch["at_us"] = batch["utc_us"] + batch["clock_offset_us"]
        minute = batch["at_us"] // _US_A_MINUTE
        midnight = minute // _MINUTES_A_DAY * _MINUTES_A_DAY
        batch["minute_of_day"] = (minute - midnight).astype(np.int32)
        batch["day"] = (minute - rules["first_minute"][0]) // _MINUTES_A_DAY
        batch |= _facts(batch, first_stop, rules)
        yield batch | {"kind": _kinds(batch)}, dropped


def counted(batches: Batches, part_of_minute: np.ndarray) -> Block:
    """A row for each kind of poll, day and part of the day. Dropped polls go under day 0."""
    n_parts = part_of_minute.max() + 1
    kept, n_dropped = [], np.zeros(2, np.int64)
    for polls, dropped in batches:
        moment = polls["day"] * n_parts + part_of_minute.take(polls["minute_of_day"])
        kept.append({"moment": moment, "kind": polls["kind"], "seats": polls["seats"]})
        n_dropped += [dropped[flag] for flag in FLAGS[:2]]
    polls = stacked(kept)
    kind, kinds = _coded(polls["kind"])
    group, groups = _coded(polls["moment"] * len(kinds) + kind)
    moment, kind = np.divmod(groups, max(len(kinds), 1))
    counts = {
        "kind": kinds[kind],
        "day": moment // n_parts,
        "part_of_day": moment % n_parts,
        "n_polls": np.bincount(group),
        "total_seats": np.bincount(group, polls["seats"]).astype(np.int64),
    }
    dropped_as = np.flatnonzero(n_dropped)
    return stacked([counts, {"kind": 1 << dropped_as, "n_polls": n_dropped[dropped_as]}])


def judged(batches: Batches, kinds_read: Block, dates: Block) -> Block:
    """The polls by time and vehicle, with their dates and what SQL made of their kinds."""
    polls = stacked([{name: batch[name] for name in _OF_TARGETS} for batch, _ in batches])
    kind = _looked_up(polls.pop("kind"), kinds_read["kind"])
    date = _looked_up(polls.pop("day"), dates["day"])
    polls |= {
        "date_number": (date >= 0) * dates["date_number"][date],
        "is_reading": kind >= 0,
        "is_label": (kind >= 0) & kinds_read["is_label"][kind],
        "is_boarding": (kind >= 0) & kinds_read["is_boarding"][kind],
    }
    return taken(polls, np.argsort(polls["utc_us"], kind="stable"))


def facts_of(kinds: np.ndarray) -> Block:
    """What `_kinds` put in."""
    stop, step = np.divmod(kinds >> len(FLAGS), 1 << _STEP_BITS)
    flags = {name: kinds & (1 << place) > 0 for place, name in enumerate(FLAGS)}
    return flags | {"stop_number": stop, "step": step - 1}


def _kinds(polls: Block) -> np.ndarray:
    flags = sum(polls[name] * np.int16(1 << n) for n, name in enumerate(FLAGS) if name in polls)
    # Where a bus stood still matters to nothing.
    stop = ((polls["step"] > 0) * polls["stop_number"]).astype(np.int64)
    return np.asarray((((stop << _STEP_BITS) + (polls["step"] + 1)) << len(FLAGS)) + flags)


def _in_order(vehicles: np.ndarray, times: np.ndarray) -> Iterator[np.ndarray]:
    """The rows by vehicle and time, in batches of whole vehicles."""
    # Both sorts are linear: short integers go by radix, and polls mostly come in order of time.
    by_time = np.argsort(times, kind="stable")
    order = by_time[np.argsort(vehicles[by_time], kind="stable")]
    starts = np.r_[0, np.cumsum(np.bincount(vehicles))]
    edges = np.union1d(starts[_changes(starts // _BATCH)], len(order))
    return (order[start:end] for start, end in pairwise(edges))


def _one_an_instant(polls: Block) -> tuple[Block, dict[str, int]]:
    """Copies of a reading are one poll. Different readings of a vehicle at one instant all go."""
    follows = ~_changes(polls["utc_us"], polls["vehicle_number"])
    is_shared = follows | np.roll(follows, -1)
    shared = np.flatnonzero(is_shared)
    instant = np.cumsum(~follows[shared])
    reading = [polls[name][shared] for name in ("stop_number", "state", "seats")]
    order = np.lexsort((polls["journey_number"][shared], *reading, instant))
    distinct = order[_changes(instant, *(column[order] for column in reading))]
    agreed = distinct[np.bincount(instant[distinct])[instant[distinct]] == 1]
    dropped = {
        "is_repeated": len(shared) - len(distinct),
        "is_conflicting": len(distinct) - len(agreed),
    }
    is_shared[shared[agreed]] = False
    return taken(polls, np.flatnonzero(~is_shared)) if len(shared) else polls, dropped


def _facts(polls: Block, first_stop: int, rules: Block) -> Block:
    stop, seats, trip = polls["stop_number"], polls["seats"], polls["trip_number"]
    is_first, is_other_day = _changes(polls["vehicle_number"]), _changes(polls["day"])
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


def _coded(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each key's place among the distinct ones, and those. Arrow hashes, where NumPy would sort."""
    coded = pa.array(keys).dictionary_encode()
    return coded.indices.to_numpy(), coded.dictionary.to_numpy()


def _looked_up(keys: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each key's place among the known ones, which are distinct, or -1."""
    place = _coded(np.concatenate([known, keys]))[0][len(known) :]
    return np.where(place < len(known), place, np.intp(-1))
