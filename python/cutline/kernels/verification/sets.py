"""Fill each account's sets from the order that SQL drew."""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from cutline.kernels.compiling import compiled

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


class Sets(NamedTuple):
    """Sets of one word, each with the run of query columns that meets it."""

    account: Integers
    first: Integers
    length: Integers
    copies: Integers  # The set seeds that drew this same set, as all do from a small pool.
    size: Integers
    members: Integers  # A row of references for each set, ascending so that equal sets sum alike.


@register_jitable
def _is_same(members: Integers, row: int, other: int) -> bool:
    differences = 0
    for slot in range(members.shape[1]):
        differences += members[row, slot] != members[other, slot]
    return differences == 0


@compiled()
def distinct_sets(
    runs: Integers,
    candidates: Integers,
    bounds: Integers,
    owners: Integers,
    is_calibration: Flags,
    set_size: int,
    largest: int,
) -> tuple[Integers, Integers, Integers, Integers]:
    """Each set's run, copies, size and members. An empty set is left out.

    `runs` holds accounts, and `bounds[run, set seed]` delimits that account's `candidates`.
    """
    most = bounds.shape[0] * bounds.shape[1]
    run_of, copies = np.empty(most, np.int64), np.empty(most, np.int64)
    sizes, members = np.empty(most, np.int64), np.empty((most, largest), np.int64)
    count = 0
    for run in range(len(runs)):
        earliest = count
        for seed in range(bounds.shape[1]):
            for slot in range(largest):
                members[count, slot] = -1
            size = 0
            for candidate in candidates[bounds[run, seed, 0] : bounds[run, seed, 1]]:
                owner = owners[candidate]
                if owner != runs[run] and size >= set_size:
                    break
                if owner == runs[run] or is_calibration[owner]:
                    slot = size
                    while slot > 0 and members[count, slot - 1] > candidate:
                        members[count, slot] = members[count, slot - 1]
                        slot -= 1
                    members[count, slot] = candidate
                    size += 1
            twin = earliest
            while twin < count and not _is_same(members, twin, count):
                twin += 1
            if twin < count:
                copies[twin] += 1
            elif size > 0:
                run_of[count], copies[count], sizes[count] = run, 1, size
                count += 1
    return run_of[:count], copies[:count], sizes[:count], members[:count]
