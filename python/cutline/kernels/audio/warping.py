"""The compiled DTW kernels. They trust their input: `dtw.py` checks and lays it out.

Both kernels score each clip of `frames` (clip c is rows `starts[c]` to `starts[c + 1]`, and
`TILE` spare rows follow the last) against `others`, an array of (steps, dimensions, LANES).
They do the same arithmetic in the same order, so a pair's cost is the same from either.

The dtype selects the distance. Unit-length float32 frames give cosine distance, whose error is
bounded because they are unit length. float64 frames give Euclidean distance from differences,
which stays exact for close frames and large offsets. Path costs are always doubles.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import overload
from numpy.typing import NDArray

from cutline.kernels.audio.lanes import (
    LANES,
    load,
    multiply_add,
    prefetch,
    splat,
    sqrt,
    store,
    widen,
)
from cutline.kernels.compiling import inlined, kernel, summing_kernel

Floats = NDArray[np.floating[Any]]
Indexes = NDArray[np.int64]

TILE = 6
# Summing this many dimensions at a time keeps them in the first-level cache, and keeps float32's
# rounding from growing with the number of dimensions.
CHUNK = 128


@summing_kernel
def gather(frames: Floats, source: Indexes, out: Floats) -> None:
    """Set `out[j, :, lane]` to frame `source[j, lane]`, at unit length where `out` is float32.

    A negative source is padding, and is skipped.
    """
    for j in range(source.shape[0]):
        for lane in range(source.shape[1]):
            if source[j, lane] < 0:
                continue
            frame = frames[source[j, lane]]
            squares = 0.0
            for k in range(len(frame)):
                squares += np.float64(frame[k]) * np.float64(frame[k])
            scale = 1 / np.sqrt(squares) if out.itemsize == 4 and squares else 1.0
            for k in range(len(frame)):
                out[j, k, lane] = frame[k] * scale


def _add_term(total: Any, value: Any, others: Any) -> Any:
    """Add one dimension's term to the sums for one frame against a frame in each lane."""


def _distance(total: Any) -> Any:
    """The frame distances, as doubles, from their finished sums."""


@overload(_add_term)
def _add_term_by_dtype(total: Any, value: Any, others: Any) -> Any:
    def product(total: Any, value: Any, others: Any) -> Any:
        return multiply_add(splat(value), others, total)

    def squared_difference(total: Any, value: Any, others: Any) -> Any:
        difference = splat(value) - others
        return multiply_add(difference, difference, total)

    return product if value == types.float32 else squared_difference


@overload(_distance)
def _distance_by_dtype(total: Any) -> Any:
    def cosine(total: Any) -> Any:
        return widen(splat(np.float32(1)) - total)

    def euclidean(total: Any) -> Any:
        return sqrt(total)

    return cosine if total.dtype == types.float32 else euclidean


@inlined
def _sum_terms(frames: Floats, start: int, n: int, others: Floats, sums: Floats) -> None:
    """Fill `sums[i]` for frame `start + i` against the (dimensions, LANES) frames `others`."""
    dimensions = frames.shape[1]
    zero = splat(frames.dtype.type(0))
    for low in range(0, dimensions, CHUNK):
        high = min(low + CHUNK, dimensions)
        for i in range(0, n, TILE):
            # The next chunk arrives a little at a time, while this one is in use.
            for ahead in range(2 * i, min(2 * (i + TILE), high - low)):
                prefetch(others, high + ahead)
            row = np.uint64(start + i)
            a = b = c = d = e = f = zero
            for k in range(np.uint64(low), np.uint64(high)):
                column = load(others, k)
                a = _add_term(a, frames[row, k], column)
                b = _add_term(b, frames[row + np.uint64(1), k], column)
                c = _add_term(c, frames[row + np.uint64(2), k], column)
                d = _add_term(d, frames[row + np.uint64(3), k], column)
                e = _add_term(e, frames[row + np.uint64(4), k], column)
                f = _add_term(f, frames[row + np.uint64(5), k], column)
            if low:
                a, b, c = a + load(sums, i), b + load(sums, i + 1), c + load(sums, i + 2)
                d, e, f = d + load(sums, i + 3), e + load(sums, i + 4), f + load(sums, i + 5)
            store(sums, i, a)
            store(sums, i + 1, b)
            store(sums, i + 2, c)
            store(sums, i + 3, d)
            store(sums, i + 4, e)
            store(sums, i + 5, f)


@inlined
def _step(diagonal: Any, before: Any, above: Any, distance: Any) -> Any:
    """A cell's cost: a diagonal step counts the distance twice, the other two once."""
    return min(min(diagonal + distance, before), above) + distance


@kernel
def costs_to_many(
    frames: Floats,
    starts: Indexes,
    others: Floats,
    lengths: Indexes,
    sums: Floats,
    column: Floats,
    costs: Floats,
) -> None:
    """Fill `costs[c, lane]`, where each lane of `others` holds one clip of `lengths[lane]` frames.

    `sums` and `column` are scratch space of (longest clip + TILE, LANES).
    """
    never = splat(np.inf)
    for clip in range(len(starts) - 1):
        n = starts[clip + 1] - starts[clip]
        for i in range(n):
            store(column, i, never)
        for j in range(len(others)):
            _sum_terms(frames, starts[clip], n, others[j], sums)
            # A path enters the first cell from above at no cost, so that cell counts once.
            diagonal, cost = never, splat(np.inf if j else 0.0)
            for i in range(n):
                before = load(column, i)
                cost = _step(diagonal, before, cost, _distance(load(sums, i)))
                store(column, i, cost)
                diagonal = before
            for lane in range(len(lengths)):
                if lengths[lane] == j + 1:
                    costs[clip, lane] = column[n - 1, lane]


@kernel
def costs_to_one(
    frames: Floats,
    starts: Indexes,
    others: Floats,
    lengths: Indexes,
    sums: Floats,
    column: Floats,
    costs: Floats,
) -> None:
    """Fill `costs[c, 0]`, where the lanes of `others` hold successive frames of a single clip."""
    for clip in range(len(starts) - 1):
        n = starts[clip + 1] - starts[clip]
        for i in range(n):
            column[i, LANES - 1] = np.inf
        for j in range(len(others)):
            _sum_terms(frames, starts[clip], n, others[j], sums)
            # Row n holds the costs one row up, and row n + 1 this row's distances.
            store(column, n, splat(np.inf))
            corner = np.inf
            for i in range(n):
                diagonal = corner
                corner = column[i, LANES - 1]
                cost = corner if i or j else 0.0
                store(column, n + 1, _distance(load(sums, i)))
                for lane in range(LANES):
                    above = column[n, lane]
                    cost = _step(diagonal, above, cost, column[n + 1, lane])
                    column[n, lane] = cost
                    diagonal = above
                column[i, LANES - 1] = cost
        costs[clip, 0] = column[n, (lengths[0] - 1) % LANES]


@kernel
def costs_of_pairs(
    frames: Floats,
    starts: Indexes,
    others: Floats,
    lengths: Indexes,
    source: Indexes,
    laid_out: Floats,
    sums: Floats,
    column: Floats,
    costs: Floats,
) -> None:
    """Fill `costs[c, 0]` against clip c of `others`, which lie end to end as they were given.

    `source` and `laid_out` are scratch space for `gather`, with room for the longest of them.
    """
    start = 0
    for pair, length in enumerate(lengths):
        steps = (length + LANES - 1) // LANES
        for frame in range(steps * LANES):
            source[frame // LANES, frame % LANES] = start + frame if frame < length else -1
        gather(others, source[:steps], laid_out)
        own = starts[pair : pair + 2]
        costs_to_one(frames, own, laid_out[:steps], lengths[pair:], sums, column, costs[pair:])
        start += length
