"""What a clip's frames hold: their size, their fingerprint, or what is wrong with them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from cutline.kernels.audio.fingerprints import fingerprint
from cutline.kernels.audio.limits import size_problem, values_problem

Row = dict[str, Any]


def supplied_contents(clips: pa.ListArray) -> Iterator[Row]:
    """Each clip's fingerprint and size, or the reason to exclude it, or what is wrong with it."""
    for frames in frame_arrays(clips):
        if isinstance(frames, str):
            yield {"problem": frames}
        else:
            yield described(frames) if frames.size else {"exclusion": "empty"}


def frame_arrays(clips: pa.ListArray) -> Iterator[Any]:
    """Each list of frames as a view of (frames, dimensions), or as text that says why it is not."""
    # NULL values become NaN, and a NULL list has no items.
    values = clips.flatten().flatten().to_numpy(zero_copy_only=False)
    widths = clips.flatten().value_lengths().fill_null(0).to_numpy()
    lengths = clips.value_lengths().fill_null(0).to_numpy()
    if len(values) and lengths.all() and widths.min() == widths.max():
        # The usual case needs only one look at all the values, not one for each clip.
        frames, ends = values.reshape(len(widths), -1), np.cumsum(lengths).tolist()
        if not size_problem(lengths.max(), widths[0]) and not values_problem(frames):
            yield from (frames[start:end] for start, end in pairwise([0, *ends]))
            return
    frame = start = 0
    for length in lengths.tolist():
        own = widths[frame : frame + length]
        size = int(own.sum())
        if not size:
            yield np.empty((0, 0), values.dtype)
        elif size != length * int(own.max()):
            yield f"has frames of {own.min()} and of {own.max()} dimensions; expected one size"
        else:
            frames = values[start : start + size].reshape(length, -1)
            yield size_problem(*frames.shape) or values_problem(frames) or frames
        frame, start = frame + length, start + size


def described(frames: Any) -> Row:
    n_frames, n_dimensions = frames.shape
    return {
        "fingerprint": fingerprint(np.int64(n_dimensions), frames),
        "n_frames": n_frames,
        "n_dimensions": n_dimensions,
    }
