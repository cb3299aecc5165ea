"""The compiled kernel that turns pair scores into trial scores on every scale.

Loops run along clips, which lie side by side in memory, so that they compile to vector code.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from cutline.kernels.compiling import compiled

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

RAW, TNORM, TOP3_ZNORM = range(3)


class Pairs(NamedTuple):
    """Pair scores with a row for each reference; NaN where a pair has none."""

    scores: Floats
    cohort_scores: Floats  # The dev non_speech columns again, in cohort order.
    cohort_account: Integers
    reference_account: Integers


class Usage(NamedTuple):
    """What the sets and cohorts really held, by account, for the invariants to check."""

    pooled: Integers  # References lent to another account's set.
    in_cohort: Integers  # Clips used in a cohort.
    in_own_cohort: Integers  # Of those, in the cohort of its own query or of a set it is part of.


@register_jitable(error_model="numpy")
def _mean_of_rows(matrix: Floats, rows: Integers, first: int, out: Floats) -> None:
    for j in range(len(out)):
        out[j] = 0.0
    for row in rows:
        values = matrix[row, first:]
        for j in range(len(out)):
            out[j] += values[j]
    for j in range(len(out)):
        out[j] /= len(rows)


@register_jitable(error_model="numpy")
def _share_below(cohort: Floats, raw: Floats, out: Floats, ends: Integers, spare: Floats) -> None:
    """The share of the cohort strictly below each raw score.

    Dealing the cohort into equal-width buckets is several times as fast as sorting it, and exact,
    because a higher score never lands in a lower bucket.
    """
    size = len(cohort)
    low = high = cohort[0]
    for value in cohort:
        low = value if value < low else low
        high = value if value > high else high
    per_unit = min((size - 1) / (high - low), 1e300) if high > low else 0.0
    for bucket in range(size + 2):
        ends[bucket] = 0
    for value in cohort:
        ends[np.uint32((value - low) * per_unit) + 2] += 1
    for bucket in range(size + 1):
        ends[bucket + 1] += ends[bucket]
    for value in cohort:
        slot = np.uint32((value - low) * per_unit) + 1
        spare[ends[slot]] = value
        ends[slot] += 1
    for j in range(len(raw)):
        value = raw[j]
        home = np.uint32((min(max(value, low), high) - low) * per_unit)
        below = ends[home]
        for position in range(ends[home], ends[home + 1]):
            below += spare[position] < value
        out[j] = below / size


@register_jitable(error_model="numpy", fastmath={"reassoc"})
def _moments(values: Floats, is_kept: Flags, origin: float) -> tuple[float, float]:
    total = squares = 0.0
    for j in range(len(is_kept)):
        offset = values[j] - origin
        offset = offset if is_kept[j] else 0.0
        total += offset
        squares += offset * offset
    return total, squares


@register_jitable(error_model="numpy")
def _keep_best_three(values: Floats, mean: float, deviation: float, best: Floats, n: int) -> None:
    first, second, third = best[0], best[1], best[2]
    for j in range(n):
        z = (values[j] - mean) / deviation
        a, b, c = first[j], second[j], third[j]
        first[j] = z if z > a else a
        z = a if z > a else z
        second[j] = z if z > b else b
        z = b if z > b else z
        third[j] = z if z > c else c


@register_jitable(error_model="numpy")
def _top3_znorm(
    pairs: Pairs,
    members: Integers,
    cohort: Integers,
    is_kept: Flags,
    first: int,
    out: Floats,
    best: Floats,
) -> None:
    for rank in range(3):
        for j in range(len(out)):
            best[rank, j] = -np.inf
    used = 0
    for member in members:
        # Measured from one of its own scores, a constant cohort has a variance of exactly 0.
        origin = pairs.cohort_scores[member, cohort[0]]
        total, squares = _moments(pairs.cohort_scores[member], is_kept, origin)
        shift = total / len(cohort)
        variance = squares / len(cohort) - shift * shift
        if variance > 0:
            used += 1
            values = pairs.scores[member, first:]
            _keep_best_three(values, origin + shift, np.sqrt(variance), best, len(out))
    used = min(used, 3)
    for j in range(len(out)):
        total = best[0, j] + (best[1, j] if used > 1 else 0.0) + (best[2, j] if used > 2 else 0.0)
        out[j] = total / used if used else np.nan


@register_jitable
def _fill_set(
    candidates: Integers,
    owners: Integers,
    account: int,
    is_calibration: Flags,
    set_size: int,
    members: Integers,
) -> int:
    """Take the set from its ordered candidates, kept sorted so that equal sets sum alike."""
    size = 0
    for candidate in candidates:
        owner = owners[candidate]
        if owner == account or (is_calibration[owner] and size < set_size):
            slot = size
            while slot > 0 and members[slot - 1] > candidate:
                members[slot] = members[slot - 1]
                slot -= 1
            members[slot] = candidate
            size += 1
    for slot in range(size, len(members)):
        members[slot] = -1
    return size


@register_jitable
def _fill_cohort(
    pairs: Pairs,
    members: Integers,
    account: int,
    is_open: Flags,
    cohort: Integers,
    is_kept: Flags,
    usage: Usage,
) -> int:
    """Take the first clips of the open accounts that are neither the query's nor the set's."""
    owners = pairs.reference_account
    is_open = is_open.copy()
    is_open[account] = False
    for member in members:
        is_open[owners[member]] = False
    size = 0
    for position in range(len(pairs.cohort_account)):
        is_kept[position] = is_open[pairs.cohort_account[position]]
        cohort[size] = position
        size += is_kept[position]
        if size == len(cohort):
            break

    usage.in_own_cohort[account] -= usage.in_cohort[account]
    for member in members:
        usage.in_own_cohort[owners[member]] -= usage.in_cohort[owners[member]]
    for slot in range(size):
        usage.in_cohort[pairs.cohort_account[cohort[slot]]] += 1
    usage.in_own_cohort[account] += usage.in_cohort[account]
    for member in members:
        usage.in_own_cohort[owners[member]] += usage.in_cohort[owners[member]]
    return size


@register_jitable
def _first_equal_row(sets: Integers, row: int) -> int:
    for earlier in range(row):
        differences = 0
        for slot in range(sets.shape[1]):
            differences += sets[earlier, slot] != sets[row, slot]
        if differences == 0:
            return earlier
    return row


@register_jitable
def _first_nan(values: Floats) -> int:
    for j in range(len(values)):
        if values[j] != values[j]:
            return j
    return -1


@compiled()
def score_word(
    pairs: Pairs,
    candidates: Integers,
    bounds: Integers,
    spans: Integers,
    is_calibration: Flags,
    set_size: int,
    cohort_size: int,
    layers: Integers,
    sets: Integers,
    out: Floats,
    usage: Usage,
) -> tuple[int, int, int]:
    """Score query clips against one word's sets, into `out[layers[scale], set seed, query]`.

    Each row of `spans` is an account with its first and one-past-last column of `pairs.scores`.
    `bounds[account, set seed]` delimits its candidates. `sets` is room for a set per set seed.
    Cells without a trial are left alone. On meeting a pair without a score, this returns the set
    seed, the query column and the cohort position (one of the two is -1); otherwise three -1s.
    """
    longest = 0
    for span in range(len(spans)):
        longest = max(longest, spans[span, 2] - spans[span, 1])
    n_clips = len(pairs.cohort_account)
    raws, best = np.empty(longest), np.empty((3, longest))
    means, cohort_raws, spare = np.empty(n_clips), np.empty(cohort_size), np.empty(cohort_size)
    positions, ends = np.empty(cohort_size, np.int64), np.empty(cohort_size + 2, np.int64)
    is_kept = np.empty(n_clips, np.bool_)
    owners = pairs.reference_account

    stop = 0
    for span in range(len(spans)):
        account, first = spans[span, 0], spans[span, 1]
        start, stop = stop, stop + spans[span, 2] - first
        raw = raws[: stop - start]
        for seed in range(len(sets)):
            offered = candidates[bounds[account, seed, 0] : bounds[account, seed, 1]]
            size = _fill_set(offered, owners, account, is_calibration, set_size, sets[seed])
            if size == 0:
                continue
            # A small pool gives every set seed the same set.
            twin = _first_equal_row(sets, seed)
            if twin < seed:
                for layer in range(len(out)):
                    for j in range(start, stop):
                        out[layer, seed, j] = out[layer, twin, j]
                continue

            members = sets[seed, :size]
            for member in members:
                usage.pooled[owners[member]] += owners[member] != account
            _mean_of_rows(pairs.scores, members, first, raw)
            if _first_nan(raw) >= 0:
                return seed, first + _first_nan(raw), -1
            if layers[RAW] >= 0:
                for j in range(len(raw)):
                    out[layers[RAW], seed, start + j] = raw[j]
            if layers[TNORM] < 0 and layers[TOP3_ZNORM] < 0:
                continue

            size = _fill_cohort(pairs, members, account, is_calibration, positions, is_kept, usage)
            if size == 0:
                continue
            cohort, cohort_raw = positions[:size], cohort_raws[:size]
            reach = cohort[-1] + 1
            _mean_of_rows(pairs.cohort_scores, members, 0, means[:reach])
            for slot in range(size):
                cohort_raw[slot] = means[cohort[slot]]
            if _first_nan(cohort_raw) >= 0:
                return seed, -1, cohort[_first_nan(cohort_raw)]
            if layers[TNORM] >= 0:
                _share_below(cohort_raw, raw, out[layers[TNORM], seed, start:stop], ends, spare)
            if layers[TOP3_ZNORM] >= 0:
                cells = out[layers[TOP3_ZNORM], seed, start:stop]
                _top3_znorm(pairs, members, cohort, is_kept[:reach], first, cells, best)
    return -1, -1, -1
