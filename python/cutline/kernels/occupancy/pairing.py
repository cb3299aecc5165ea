"""Each of a route's polls beside its vehicle's previous one, which gives it its kind."""

import numpy as np
import pyarrow as pa

from cutline.kernels.compiling import compiled
from cutline.kernels.occupancy.blocks import stacked, taken
from cutline.kernels.occupancy.kinds import FLAGS, STEP_BITS, facts_of
from cutline.kernels.occupancy.packed import unpacked
from cutline.kernels.udf import Block

_MINUTES_A_DAY = 24 * 60
_US_A_MINUTE = 60_000_000
_N_FLAGS = len(FLAGS)
# After those of dropped polls, which are counted apart.
_FIRST, _NEW_DAY, _NEW_RUN, _AFTER_SILENCE, _STEP_BACK, _TOO_FAST, _LONG_GAP = (
    1 << place for place in range(2, 9)
)
_HAS_START, _STARTS_FULL, _HAS_SEATS, _FULL = (1 << place for place in range(9, _N_FLAGS))


def paired(pieces: Block, stops: Block, rules: Block) -> tuple[Block, Block, list[int]]:
    """What `unpacked` gives, with each poll's kind and its place in the service day."""
    polls, pieces, n_dropped = unpacked(pieces, stops)
    columns = _kinds(
        *(polls[name] for name in ("piece", "utc_us", "stop_number", "seats")),
        *(pieces[of] for of in ("vehicle_number", "trip_number", "is_visit", "clock_offset_us")),
        int(stops["stop_number"].min()),
        int(rules["first_minute"][0]),
        *(float(rules[name][0]) for name in ("point_gap_s", "run_gap_s", "min_s_per_stop")),
    )
    polls |= zip(("kind", "day", "minute_of_day", "starts_run"), columns, strict=True)
    return polls, pieces, n_dropped


def counted(polls: Block, n_dropped: list[int], part_of_minute: np.ndarray) -> Block:
    """A row for each kind of poll, day and part of the day. Dropped polls go under day 0."""
    part = part_of_minute.take(polls["minute_of_day"])
    first, n_polls, total_seats = _tallied(polls["kind"], polls["day"], part, polls["seats"])
    counts = {"kind": polls["kind"][first], "day": polls["day"][first], "part_of_day": part[first]}
    counts |= {"n_polls": n_polls, "total_seats": total_seats}
    dropped_as = np.flatnonzero(n_dropped)
    return stacked([counts, {"kind": 1 << dropped_as, "n_polls": np.take(n_dropped, dropped_as)}])


def judged(polls: Block, pieces: Block, kinds_read: Block, dates: Block) -> Block:
    """The polls by time and vehicle, with their dates and what SQL made of their kinds."""
    del polls["state"]
    polls = taken(polls, np.argsort(polls["utc_us"], kind="stable"))
    piece, kinds = polls.pop("piece"), polls.pop("kind")
    kind, date = _looked_up(kinds, kinds_read["kind"]), _looked_up(polls.pop("day"), dates["day"])
    return (
        facts_of(kinds, ("is_long_gap", "is_full"))
        | polls
        | {
            "vehicle_number": pieces["vehicle_number"][piece],
            "at_us": polls["utc_us"] + pieces["clock_offset_us"][piece],
            "date_number": (date >= 0) * dates["date_number"][date],
            "is_reading": kind >= 0,
            "is_label": (kind >= 0) & kinds_read["is_label"][kind],
            "is_boarding": (kind >= 0) & kinds_read["is_boarding"][kind],
        }
    )


@compiled()
def _kinds(
    pieces: np.ndarray,
    times: np.ndarray,
    stops: np.ndarray,
    seats: np.ndarray,
    vehicles: np.ndarray,
    trips: np.ndarray,
    are_visits: np.ndarray,
    clock_offsets: np.ndarray,
    first_stop: int,
    first_minute: int,
    point_gap_s: float,
    run_gap_s: float,
    min_s_per_stop: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    n = len(times)
    kinds, run_starts = np.empty(n, np.int64), np.empty(n, np.bool_)
    days, minutes_of_day = np.empty(n, np.int32), np.empty(n, np.int32)
    for row in range(n):
        before = max(row - 1, 0)
        piece, stop = pieces[row], stops[row]
        minute = (times[row] + clock_offsets[piece]) // _US_A_MINUTE
        days[row] = (minute - first_minute) // _MINUTES_A_DAY
        minutes_of_day[row] = minute % _MINUTES_A_DAY

        trip, last_trip = trips[piece], trips[pieces[before]]
        gap_s, moved = (times[row] - times[before]) / 1e6, stop - stops[before]
        is_first = (row == 0) | (vehicles[piece] != vehicles[pieces[before]])
        is_other_day, is_silence = days[row] != days[before], gap_s > run_gap_s
        is_other_trip = (trip != last_trip) & (trip > 0) & (last_trip > 0)
        starts_run = is_first | is_other_day | is_other_trip | (moved < 0) | is_silence

        if are_visits[piece]:
            # A stop visit is an exact departure: a prompt step of one, whatever came before.
            step, flags, follows = 1, 0, (moved == 1) & (not starts_run)
        elif is_first:
            step, flags, follows = 0, _FIRST, False
        else:
            step, follows = max(moved, -1), True
            # A bus that begins its next trip goes most of the way back.
            is_step_back = (not is_other_trip) & (moved < 0) & (-moved <= stop - first_stop)
            flags = (
                _NEW_DAY * is_other_day
                | _NEW_RUN * starts_run
                | _AFTER_SILENCE * is_silence
                | _STEP_BACK * is_step_back
                | _TOO_FAST * (gap_s < min_s_per_stop * (moved - 1))
                | _LONG_GAP * (gap_s > point_gap_s)
            )
        flags |= follows * (_HAS_START * (seats[before] >= 0) | _STARTS_FULL * (seats[before] == 0))
        flags |= _HAS_SEATS * (seats[row] >= 0) | _FULL * (seats[row] == 0)
        # Where a bus stood still matters to nothing.
        kinds[row] = ((((step > 0) * stop << STEP_BITS) + step + 1) << _N_FLAGS) + flags
        run_starts[row] = starts_run
    return kinds, days, minutes_of_day, run_starts


@compiled()
def _tallied(
    kinds: np.ndarray, days: np.ndarray, parts: np.ndarray, seats: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first row, size and total seats of each group, from a hash table with linear probing."""
    n_slots = 2
    while n_slots <= 1.5 * len(kinds):
        n_slots *= 2
    slots, n_groups = np.zeros(n_slots, np.int32), 0
    # From row 1, a group's kind, moment, first row, size and seats.
    groups = np.empty((len(kinds) + 1, 5), np.int64)
    for row in range(len(kinds)):
        kind, moment = kinds[row], days[row] * 2 * _MINUTES_A_DAY + parts[row]
        slot = ((kind * 1_000_003 + moment) * 0x2545F4914F6CDD1D >> 32) & (n_slots - 1)
        group = slots[slot]
        while group and (groups[group, 0] != kind or groups[group, 1] != moment):
            slot = (slot + 1) & (n_slots - 1)
            group = slots[slot]
        if not group:
            n_groups += 1
            slots[slot] = group = n_groups
            groups[group, 0], groups[group, 1], groups[group, 2] = kind, moment, row
            groups[group, 3] = groups[group, 4] = 0
        groups[group, 3] += 1
        groups[group, 4] += seats[row]
    found = groups[1 : n_groups + 1]
    return found[:, 2], found[:, 3], found[:, 4]


def _looked_up(keys: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each key's place among the known ones, which are distinct, or -1."""
    # Arrow hashes, where NumPy would sort.
    coded = pa.array(np.concatenate([known, keys])).dictionary_encode()
    place = coded.indices.to_numpy()[len(known) :]
    return np.where(place < len(known), place, np.intp(-1))
