"""The scales, compiled. models/verification/intermediate/plain/ defines them in SQL.

`pairs` has a row for each reference and a column for each clip. A result holds one set's run of
queries after another, and NaN where there is no trial. Loops run along clips, which lie side by
side in memory, so that they compile to vector code.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from cutline.kernels.compiling import compiled
from cutline.kernels.verification.sets import Flags, Floats, Integers, Sets


class Cohort(NamedTuple):
    column: Integers
    account: Integers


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


@compiled(error_model="numpy")
def raw_scores(pairs: Floats, sets: Sets) -> Floats:
    out, stop = np.empty(sets.length.sum()), 0
    for at in range(len(sets.account)):
        start, stop = stop, stop + sets.length[at]
        _mean_of_rows(pairs, sets.members[at, : sets.size[at]], sets.first[at], out[start:stop])
    return out


@compiled(error_model="numpy")
def tnorm_scores(
    raw: Floats,
    sets: Sets,
    owners: Integers,
    cohort_pairs: Floats,
    cohort_account: Integers,
    is_calibration: Flags,
    cohort_size: int,
) -> Floats:
    """`cohort_pairs` has a column for each clip that a cohort may take, in the order of taking."""
    out, stop = np.full(len(raw), np.nan), 0
    means, positions = np.empty(len(cohort_account)), np.empty(cohort_size, np.int64)
    cohort, spare = np.empty(cohort_size), np.empty(cohort_size)
    ends = np.empty(cohort_size + 2, np.int64)
    for at in range(len(sets.account)):
        start, stop = stop, stop + sets.length[at]
        members = sets.members[at, : sets.size[at]]
        is_open = is_calibration.copy()
        is_open[sets.account[at]] = False
        for member in members:
            is_open[owners[member]] = False
        size = 0
        for position in range(len(cohort_account)):
            positions[size] = position
            size += is_open[cohort_account[position]]
            if size == cohort_size:
                break
        if size > 0:
            _mean_of_rows(cohort_pairs, members, 0, means[: positions[size - 1] + 1])
            for slot in range(size):
                cohort[slot] = means[positions[slot]]
            _share_below(cohort[:size], raw[start:stop], out[start:stop], ends, spare)
    return out


@register_jitable(error_model="numpy")
def _moments(row: Floats, cohort: Cohort, owner: int, account: int) -> tuple[float, float, float]:
    """The count, mean and summed squared deviations of the cohort without two accounts."""
    count = total = origin = squares = 0.0
    for j in range(len(cohort.column)):
        if cohort.account[j] != owner and cohort.account[j] != account:
            # Measured from one of its own scores, a constant cohort deviates by exactly 0.
            origin = origin if count else row[cohort.column[j]]
            total += row[cohort.column[j]] - origin
            count += 1
    mean = origin + total / count
    for j in range(len(cohort.column)):
        if cohort.account[j] != owner and cohort.account[j] != account:
            squares += (row[cohort.column[j]] - mean) ** 2
    return count, mean, squares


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


@compiled(error_model="numpy")
def top3_scores(pairs: Floats, sets: Sets, owners: Integers, cohort: Cohort) -> Floats:
    """The cohort is sorted by account. A reference whose cohort has no spread is skipped."""
    out, stop = np.empty(sets.length.sum()), 0
    known, best = np.full((len(pairs), 3), -1.0), np.empty((3, pairs.shape[1]))
    for at in range(len(sets.account)):
        account, length = sets.account[at], sets.length[at]
        start, stop = stop, stop + length
        own_from = np.searchsorted(cohort.account, account)
        own = cohort.column[own_from : np.searchsorted(cohort.account, account + 1)]
        best[:, :length] = -np.inf
        used = 0
        for member in sets.members[at, : sets.size[at]]:
            row, owner = pairs[member], owners[member]
            if known[member, 0] < 0:
                known[member, 0], known[member, 1], known[member, 2] = _moments(
                    row, cohort, owner, owner
                )
            count, mean, squares = known[member, 0], known[member, 1], known[member, 2]
            if len(own) and account != owner:
                # Taking the query's account out is quick, unless too few digits would be left.
                total = own_squares = 0.0
                for column in own:
                    total += row[column] - mean
                    own_squares += (row[column] - mean) ** 2
                count -= len(own)
                mean, squares = mean - total / count, squares - own_squares - total**2 / count
                if not squares > 1e-4 * known[member, 2]:
                    count, mean, squares = _moments(row, cohort, owner, account)
            if squares > 0:
                used += 1
                queries = row[sets.first[at] :]
                _keep_best_three(queries, mean, np.sqrt(squares / count), best, length)
        used = min(used, 3)
        for j in range(length):
            total = best[0, j] + (best[1, j] if used > 1 else 0) + (best[2, j] if used > 2 else 0)
            out[start + j] = total / used if used else np.nan
    return out
