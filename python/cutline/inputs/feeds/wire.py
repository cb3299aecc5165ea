"""Find chosen fields in protobuf's wire format, for many entities at a time.

Asking the bindings for each field of each vehicle takes several times as long as their parsing.
They still parse every message first, so these bytes are known to be well formed.
"""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.compiling import inlined, kernel

VARINT, FIXED_64, LENGTH, GROUP_START, GROUP_END, FIXED_32 = range(6)
SKIP = 0

Ints = NDArray[np.int64]


@inlined
def _varint(data: NDArray[np.uint8], at: int) -> tuple[int, int]:
    value = shift = 0
    while data[at] >= 128:
        value |= (data[at] & 127) << shift
        shift, at = shift + 7, at + 1
    return value | data[at] << shift, at + 1


@kernel
def find_fields(
    data: NDArray[np.uint8], plan: Ints, stack: Ints, values: Ints, lengths: NDArray[np.int32]
) -> None:
    """Fill a row of `values` and `lengths` for each message that `plan` enters from the top.

    `plan[message, tag]` is SKIP, minus the number of a message to enter, or 1 + a column. A
    number is stored with length 0, and text as its start and length. `stack` is scratch.
    """
    at = message = depth = open_groups = 0
    end, row = len(data), -1
    while at < len(data):
        if at >= end:
            depth -= 1
            message, end = stack[depth, 0], stack[depth, 1]
            continue
        tag, at = _varint(data, at)
        tag &= 0xFFFFFFFF
        kind = tag & 7
        action = plan[message, tag] if tag < plan.shape[1] and not open_groups else SKIP
        if kind in (VARINT, LENGTH):
            number, at = _varint(data, at)
            if action < 0:
                row += depth == 0
                stack[depth, 0], stack[depth, 1] = message, end
                depth, message, end = depth + 1, -action, at + number
                continue
            length = number if kind == LENGTH else 0
            if action > 0:
                values[action - 1, row] = at if kind == LENGTH else number
                lengths[action - 1, row] = length
            at += length
        elif kind in (GROUP_START, GROUP_END):
            open_groups += 1 if kind == GROUP_START else -1
        else:
            at += 8 if kind == FIXED_64 else 4
