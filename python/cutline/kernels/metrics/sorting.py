"""The order of scores, from NumPy's sort, which is several times as fast as its argsort."""

import numpy as np

from cutline.kernels.compiling import kernel

_MOVES_A_ROW = 8


def ascending(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows in order of score, and their scores. No score may be NaN.

    A row's number takes the place of its score's last bits, and so travels through the sort. The
    few scores that differ only in those bits are put right afterwards.
    """
    scores = np.ascontiguousarray(scores, float)
    row_bits = np.int64((1 << len(scores).bit_length()) - 1)
    order = np.empty(len(scores), np.int64)
    _number(scores.view(np.int64), row_bits, order)
    order.sort()
    order &= row_bits
    ordered = taken(scores, order)
    if _mended(ordered, order):
        return order, ordered
    order = np.argsort(scores)
    return order, taken(scores, order)


def taken(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`values[rows]` for eight-byte values, twice as fast, since no row is checked."""
    result = np.empty(len(rows), values.dtype)
    _take(values.view(np.int64), rows, result.view(np.int64))
    return result


@kernel
def _take(values: np.ndarray, rows: np.ndarray, result: np.ndarray) -> None:
    for place in range(len(rows)):
        result[place] = values[np.uint64(rows[place])]


@kernel
def _number(bits: np.ndarray, row_bits: np.int64, keys: np.ndarray) -> None:
    for row in range(len(bits)):
        # As integers, doubles are in order once the negative ones are turned round.
        key = bits[row] ^ ((bits[row] >> 63) & 0x7FFFFFFFFFFFFFFF)
        keys[row] = (key & ~row_bits) | row


@kernel
def _mended(scores: np.ndarray, order: np.ndarray) -> bool:
    """An insertion sort, which gives up where it would be slow."""
    moves_left = _MOVES_A_ROW * len(scores)
    for start in range(1, len(scores)):
        if scores[start - 1] > scores[start]:
            score, row, place = scores[start], order[start], start
            while place and scores[place - 1] > score:
                scores[place], order[place] = scores[place - 1], order[place - 1]
                place -= 1
            scores[place], order[place] = score, row
            moves_left -= start - place
            if moves_left < 0:
                return False
    return True
