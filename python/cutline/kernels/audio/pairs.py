"""The cosine scores of two columns of clips, row by row, as `dtw_score` gets them.

A join repeats one side's clip over many rows, and brings the same partners for one clip after
another. So each distinct clip is checked once, and the rows that share one also share the lanes.
"""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
from xxhash import xxh3_128_digest

from cutline.errors import InputError
from cutline.kernels.audio import dtw
from cutline.kernels.audio.contents import frame_arrays, item_counts
from cutline.kernels.audio.warping import Floats, Indexes
from cutline.kernels.parallel import thread_count, thread_map

VALUES_REMEMBERED = 1 << 23
_LONE_PAIRS_A_TASK = 128

# The latest columns, by their content. A thread's own storage would not do: Python forgets it
# whenever one of DuckDB's threads returns from a call.
_latest: deque[tuple[list[bytes], "_Column"]] = deque(maxlen=4)
# glibc returns freed memory to the system above twice the largest block that it has seen freed.
# Without this one, DuckDB maps the arguments afresh for every call, which takes most of the time.
np.empty(31 << 20, np.uint8)


class _Column:
    """Row i holds `clips[codes[i]]`, whose shape is `shapes[i]`."""

    def __init__(self, codes: Indexes, clips: list[Floats]) -> None:
        self.codes, self.clips = codes, clips
        self.shapes = np.array([clip.shape for clip in clips]).reshape(-1, 2)[codes]
        self._laid_out: tuple[bytes, list[dtw.Group]] = (b"", [])

    def at(self, rows: Indexes) -> list[Floats]:
        return [self.clips[code] for code in self.codes[rows].tolist()]

    def groups(self, rows: Indexes) -> list[dtw.Group]:
        key, groups = self._laid_out
        if key != (wanted := self.codes[rows].tobytes()):
            self._laid_out = _, groups = wanted, dtw.cosine_groups(self.at(rows))
        return groups


def pair_scores(first: pa.ListArray, second: pa.ListArray) -> Floats:
    """NaN where either clip has no frames."""
    a, b = _column(first, "first"), _column(second, "second")
    terms = a.shapes.prod(axis=1) * b.shapes[:, 0]
    usable, widths = np.flatnonzero(terms), a.shapes[:, 1]
    for row in usable[widths[usable] != b.shapes[usable, 1]]:
        sizes = f"{widths[row]} and {b.shapes[row, 1]}"
        raise InputError(f"The arguments of dtw_score have {sizes} dimensions.")
    shared, partners = sorted((a, b), key=lambda column: len(column.clips))
    scores = np.full(len(first), np.nan)

    def score_together(rows: Indexes) -> None:
        clip = shared.clips[shared.codes[rows[0]]]
        # Several tasks share the cores already.
        worth = int(terms[rows].sum() / dtw.TERMS_WORTH_A_THREAD) if len(tasks) == 1 else 1
        n_threads = max(min(worth, thread_count()), 1)
        scores[rows] = dtw.cosines_to_groups(clip, partners.groups(rows), n_threads)

    def score_alone(rows: Indexes) -> None:
        scores[rows] = dtw.cosines_of_pairs(shared.at(rows), partners.at(rows))

    codes = shared.codes[usable]
    is_lone = np.bincount(codes)[codes] < dtw.MIN_BUSY_LANES
    tasks: list[Callable[[], None]] = [
        partial(score_together, rows) for rows in _split(usable[~is_lone], shared.codes)
    ]
    for rows in _split(usable[is_lone], widths):
        starts = range(0, len(rows), _LONE_PAIRS_A_TASK)
        tasks += [partial(score_alone, rows[at : at + _LONE_PAIRS_A_TASK]) for at in starts]
    each = thread_map if terms.sum() > dtw.TERMS_WORTH_A_THREAD else map
    list(each(lambda task: task(), tasks))
    return scores


def _split(rows: Indexes, keys: Indexes) -> list[Indexes]:
    """The rows that have the same key."""
    rows = rows[keys[rows].argsort(kind="stable")]
    return np.split(rows, np.flatnonzero(np.diff(keys[rows])) + 1) if len(rows) else []


def _column(clips: pa.ListArray, name: str) -> _Column:
    """One of the latest columns, if that held the same clips."""
    frames = clips.flatten()
    values = frames.flatten().to_numpy(zero_copy_only=False)
    lengths, widths = item_counts(clips), item_counts(frames)
    # Where all frames are equally wide, clips with the same bytes have the same shape.
    is_even = len(values) > 0 and widths.min() == widths.max()
    if is_even and lengths.min() == lengths.max() and _repeats(values, len(clips)):
        return _Column(np.zeros(len(clips), int), _checked(clips[:1], name))
    key = [xxh3_128_digest(part.data) for part in (lengths, widths, values)]
    for known, column in _latest.copy():
        if known == key:
            return column
    codes = _codes(values, lengths.cumsum() * widths[0]) if is_even else np.arange(len(clips))
    _, firsts = np.unique(codes, return_index=True)
    distinct = clips.take(firsts) if len(firsts) < len(clips) else clips
    column = _Column(codes, _checked(distinct, name))
    if len(values) <= VALUES_REMEMBERED:
        _latest.append((key, column))
    return column


def _checked(clips: pa.ListArray, name: str) -> list[Floats]:
    found = list(frame_arrays(clips))
    for problem in (clip for clip in found if isinstance(clip, str)):
        raise InputError(f"The {name} argument of dtw_score {problem}.")
    return found


def _repeats(values: Floats, times: int) -> bool:
    """Comparing the values with themselves, shifted, is far quicker than hashing each stretch."""
    shift = len(values) // times
    return bool(pa.py_buffer(values[shift:]).equals(pa.py_buffer(values[:-shift])))


def _codes(values: Floats, ends: Indexes) -> Indexes:
    """A number for each stretch of values, in the order in which the distinct ones appear."""
    buffers = [None, pa.py_buffer(np.append(0, ends) * values.itemsize), pa.py_buffer(values)]
    as_bytes = pa.Array.from_buffers(pa.large_binary(), len(ends), buffers)
    return np.asarray(as_bytes.dictionary_encode().indices)
