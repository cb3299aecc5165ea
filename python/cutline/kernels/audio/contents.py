"""What a clip's frames hold: their size, their fingerprint, or what is wrong with them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from cutline.kernels.audio.fingerprints import fingerprint
from cutline.kernels.audio.limits import size_problem, values_problem
from cutline.version import __version__

Row = dict[str, Any]

CONTENT = {
    "exclusion": pa.string(),
    **dict.fromkeys(["fingerprint", "n_frames", "n_dimensions"], pa.int64()),
}
PACKED = pa.struct({**CONTENT, "problem": pa.string(), "frames": pa.binary()})


def packed(clips: pa.ListArray) -> pa.Array:
    """Lists of float32 frames as bytes, which engines move far faster and in less memory.

    Each comes with its fingerprint and size, or the reason to exclude it, or what is wrong.
    """

    def pack(frames: Any) -> Row:
        if isinstance(frames, str):
            return {"problem": frames}
        return described(frames) if frames.size else {"exclusion": "empty"}

    given = zip(frame_arrays(clips), clips.is_valid().to_pylist(), strict=True)
    return pa.array([pack(frames) if is_given else None for frames, is_given in given], PACKED)


def frame_arrays(clips: pa.ListArray) -> Iterator[Any]:
    """Each list of frames as a view of (frames, dimensions), or as text that says why it is not."""
    # NULL values become NaN.
    values = clips.flatten().flatten().to_numpy(zero_copy_only=False)
    lengths, widths = item_counts(clips), item_counts(clips.flatten())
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
        least, most = (own.min(), own.max()) if size else (0, 0)
        yield _shaped(values[start : start + size], length, least, most)
        frame, start = frame + length, start + size


def item_counts(lists: pa.ListArray) -> np.ndarray:
    """A NULL list has no items."""
    counts = lists.value_lengths()
    return np.asarray((counts.fill_null(0) if counts.null_count else counts).to_numpy())


def _shaped(values: np.ndarray, n_frames: int, least: int, most: int) -> Any:
    if not values.size:
        return values.reshape(0, 0)
    if least != most:
        return f"has frames of {least} and of {most} dimensions; expected one size"
    frames = values.reshape(n_frames, most)
    return size_problem(n_frames, most) or values_problem(frames) or frames


def described(frames: Any) -> Row:
    """The fingerprint keys stored scores, which another version of Cutline must not find."""
    n_frames, n_dimensions = frames.shape
    return {
        "fingerprint": fingerprint(__version__.encode(), np.int64(n_dimensions), frames),
        "n_frames": n_frames,
        "n_dimensions": n_dimensions,
        "frames": frames.tobytes(),
    }
