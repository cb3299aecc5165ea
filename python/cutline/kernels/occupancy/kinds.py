"""A poll's `kind`: one integer that holds its stop, its step and the flags below.

`int_occupancy__kinds_judged.sql` names the outcome of each kind.
"""

import numpy as np

from cutline.kernels.udf import Block

FLAGS = (
    *("is_repeated", "is_conflicting", "is_first", "is_new_day", "is_new_run", "is_after_silence"),
    *("is_step_back", "is_too_fast", "is_long_gap", "has_start", "starts_full", "has_seats"),
    "is_full",
)
# A step counts from -1, and a route has at most 10,000 stops.
STEP_BITS = 14


def facts_of(kinds: np.ndarray, flags: tuple[str, ...] = FLAGS) -> Block:
    place = kinds >> len(FLAGS)
    facts = {"stop_number": place >> STEP_BITS, "step": (place & ((1 << STEP_BITS) - 1)) - 1}
    return facts | {name: kinds & (1 << FLAGS.index(name)) > 0 for name in flags}
