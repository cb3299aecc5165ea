"""What a clip may hold. DTW's time grows with the product of two clips' lengths."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_SECONDS = 60
# Ogg and MP3 are decoded from their start, in memory.
MAX_LOSSY_SECONDS = 3600
MAX_FRAMES = 20_000
MAX_DIMENSIONS = 4096
# float32's range. It also keeps the square of any value within a double's.
MAX_VALUE = float(np.finfo(np.float32).max)


def frames_problem(frames: NDArray[np.floating[Any]]) -> str | None:
    """Why these (frames, dimensions) cannot be scored, as words to follow the clip's name."""
    if len(frames) > MAX_FRAMES:
        return f"has {len(frames):,} frames; the limit is {MAX_FRAMES:,}"
    if frames.shape[1] > MAX_DIMENSIONS:
        return f"has {frames.shape[1]:,} dimensions; the limit is {MAX_DIMENSIONS:,}"
    if not np.abs(frames).max() <= MAX_VALUE:
        frame, dimension = np.argwhere(~(np.abs(frames) <= MAX_VALUE))[0]
        return (
            f"has the value {frames[frame, dimension]} in frame {frame + 1}, "
            f"dimension {dimension + 1}; expected a finite number within ±3.4e38"
        )
    return None
