"""An exact isotonic fit that takes in one date at a time, without pooling every score again.

Points that pool within a range of scores stay pooled in any wider range. So a tree over the sorted
scores keeps each range's pools, and a new date pools again only the ranges that it touches.
"""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.compiling import compiled

Floats = NDArray[np.float64]

_FAN_OUT = 16
_FIRST, _LAST, _FULLS, _COUNT = range(4)


class GrowingIsotonic:
    def __init__(self, scores: Floats) -> None:
        """`scores` holds, in order and once each, every score that will ever be added."""
        levels = 1
        while _FAN_OUT ** (levels - 1) < len(scores):
            levels += 1
        self._scores = scores
        # A node's pools, and their number, are stored from the position of its first score.
        self._pools = np.zeros((levels, len(scores), 4), np.int32)
        self._n_pools = np.zeros((levels, len(scores)), np.int32)
        self._pools[0, :, _FIRST] = self._pools[0, :, _LAST] = np.arange(len(scores))

    def add(self, positions: NDArray[np.intp], fulls: Floats, counts: Floats) -> None:
        """Add labels at distinct, rising positions among the scores."""
        self._pools[0, positions, _FULLS] += fulls.astype(np.int32)
        self._pools[0, positions, _COUNT] += counts.astype(np.int32)
        self._n_pools[0, positions] = 1
        _pool_above(self._pools, self._n_pools, positions)

    def knots(self) -> tuple[Floats, Floats]:
        """The scores at which the fit bends, and its values there."""
        pools = self._pools[-1, : self._n_pools[-1, 0]]
        ends, first_seen = np.unique(pools[:, [_FIRST, _LAST]], return_index=True)
        return self._scores[ends], (pools[:, _FULLS] / pools[:, _COUNT])[first_seen // 2]


@compiled()
def _pool_above(
    pools: NDArray[np.int32], n_pools: NDArray[np.int32], positions: NDArray[np.intp]
) -> None:
    child_width = 1
    for level in range(1, len(pools)):
        width, done = child_width * _FAN_OUT, -1
        below, stack = pools[level - 1], pools[level]
        for position in positions:
            node = position - position % width
            if node == done:
                continue
            done = top = node
            for child in range(node, min(node + width, len(below)), child_width):
                for pool in range(child, child + n_pools[level - 1, child]):
                    first = below[pool, _FIRST]
                    fulls, count = np.int64(below[pool, _FULLS]), np.int64(below[pool, _COUNT])
                    while top > node and (
                        stack[top - 1, _FULLS] * count >= fulls * stack[top - 1, _COUNT]
                    ):
                        top -= 1
                        first = stack[top, _FIRST]
                        fulls += stack[top, _FULLS]
                        count += stack[top, _COUNT]
                    stack[top, _FIRST], stack[top, _LAST] = first, below[pool, _LAST]
                    stack[top, _FULLS], stack[top, _COUNT] = fulls, count
                    top += 1
            n_pools[level, node] = top - node
        child_width = width
