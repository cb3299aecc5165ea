"""What a clip may hold. DTW's time grows with the product of two clips' lengths.

A problem is given as words to follow the clip's name.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_SECONDS = 60
MAX_FRAMES = 20_000
MAX_DIMENSIONS = 4096
# float32's range. It also keeps the square of any value within a double's.
MAX_VALUE = float(np.finfo(np.float32).max)


def size_problem(n_frames: int, n_dimensions: int) -> str | None:
    if n_frames > MAX_FRAMES:
        return f"has {n_frames:,} frames; the limit is {MAX_FRAMES:,}"
    if n_dimensions > MAX_DIMENSIONS:
        return f"has {n_dimensions:,} dimensions; the limit is {MAX_DIMENSIONS:,}"
    return None


def values_problem(frames: NDArray[np.floating[Any]]) -> str | None:
    if frames.min() >= -MAX_VALUE and frames.max() <= MAX_VALUE:
        return None
    frame, dimension = np.argwhere(~(np.abs(frames) <= MAX_VALUE))[0]
    return (
        f"has the value {frames[frame, dimension]} in frame {frame + 1}, "
        f"dimension {dimension + 1}; expected a finite number under 3.4e38 in size"
    )
