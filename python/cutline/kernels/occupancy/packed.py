"""A route's polls, out of the pieces that `int_occupancy__polls_packed.sql` makes.

A piece has what its polls share, and an integer for each. From the top, that holds the low bits of
the time, of the seats plus 1 and of the stop named, then the state, and whether the bus has left.
"""

import numpy as np

from cutline.kernels.compiling import compiled
from cutline.kernels.occupancy.blocks import taken
from cutline.kernels.udf import Block

_TIME_BITS, _COUNT_BITS, _PROGRESS_BITS = 38, 11, 3
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_TIME_SHIFT = 2 * _COUNT_BITS + _PROGRESS_BITS


def unpacked(pieces: Block, stops: Block) -> tuple[Block, Block, list[int]]:
    """The kept polls by vehicle and time, the pieces that they point to, and how many were
    repeated and conflicting."""
    pieces = taken(pieces, np.lexsort((pieces["base_us"], pieces["vehicle_number"])))
    stops = taken(stops, np.argsort(stops["stop_seq"]))
    words = np.frombuffer(b"".join(pieces["polls"]), np.int64)
    sizes = np.fromiter(map(len, pieces["polls"]), np.intp) // words.itemsize
    stretch = np.cumsum(_changes(pieces["vehicle_number"], pieces["base_us"]))
    keys = np.repeat(stretch << _TIME_BITS, sizes)
    keys += words >> _TIME_SHIFT
    # A stable sort merges runs, so it is linear where polls come in order of time.
    order = np.argsort(keys, kind="stable")
    *columns, has_ties = _decoded(
        order,
        words,
        np.repeat(np.arange(len(sizes), dtype=np.int32), sizes),
        *(pieces[name] for name in ("base_us", "base_stop_seq", "base_seats")),
        stops["stop_seq"],
        stops["stop_number"][0],
    )
    polls = dict(zip(("piece", "utc_us", "stop_number", "seats", "state"), columns, strict=True))
    polls, n_dropped = _one_an_instant(polls, pieces) if has_ties else (polls, [0, 0])
    return polls, pieces, n_dropped


@compiled()
def _decoded(
    order: np.ndarray,
    words: np.ndarray,
    piece_of: np.ndarray,
    base_us: np.ndarray,
    base_stop_seq: np.ndarray,
    base_seats: np.ndarray,
    stop_seqs: np.ndarray,
    first_stop: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray, bool]:
    n = len(order)
    pieces, stops, seats = np.empty(n, np.int32), np.empty(n, np.int32), np.empty(n, np.int32)
    times, states, has_ties = np.empty(n, np.int64), np.empty(n, np.int8), False
    for row in range(n):
        word, piece = words[order[row]], piece_of[order[row]]
        named = base_stop_seq[piece] + (word >> _PROGRESS_BITS & _COUNT_MASK)
        # Most routes count their stops by one, and need no search.
        place = named - stop_seqs[0]
        if place >= len(stop_seqs) or stop_seqs[place] != named:
            place = np.searchsorted(stop_seqs, named)
        pieces[row], states[row] = piece, word >> 1 & 3
        times[row] = base_us[piece] + (word >> _TIME_SHIFT)
        stops[row] = first_stop + place - 1 + (word & 1)
        seats[row] = base_seats[piece] + (word >> (_PROGRESS_BITS + _COUNT_BITS) & _COUNT_MASK) - 1
        has_ties |= row > 0 and times[row] == times[row - 1]
    return pieces, times, stops, seats, states, has_ties


def _one_an_instant(polls: Block, pieces: Block) -> tuple[Block, list[int]]:
    """Copies of a reading are one poll. Different readings of a vehicle at one instant all go."""
    follows = ~_changes(polls["utc_us"], pieces["vehicle_number"][polls["piece"]])
    is_shared = follows | np.roll(follows, -1)
    shared = np.flatnonzero(is_shared)
    instant = np.cumsum(~follows[shared])
    reading = [polls[name][shared] for name in ("stop_number", "state", "seats")]
    order = np.lexsort((pieces["journey_number"][polls["piece"][shared]], *reading, instant))
    distinct = order[_changes(instant, *(column[order] for column in reading))]
    agreed = distinct[np.bincount(instant[distinct])[instant[distinct]] == 1]
    is_shared[shared[agreed]] = False
    return taken(polls, ~is_shared), [len(shared) - len(distinct), len(distinct) - len(agreed)]


def _changes(*columns: np.ndarray) -> np.ndarray:
    """Where a row is the first, or differs from the one before it."""
    changes = np.ones(len(columns[0]), bool)
    changes[1:] = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return changes
