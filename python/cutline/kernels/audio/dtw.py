"""DTW pair scores: minus the cost of the cheapest alignment, over the two clips' frames."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cutline.errors import InputError
from cutline.kernels.audio.lanes import LANES
from cutline.kernels.audio.limits import size_problem, values_problem
from cutline.kernels.audio.warping import (
    TILE,
    Floats,
    Indexes,
    costs_of_pairs,
    costs_to_many,
    costs_to_one,
    gather,
)
from cutline.kernels.parallel import thread_count, thread_map

DTYPES = {"cosine": np.float32, "euclidean": np.float64}
# With fewer lanes than this at work, scoring the clips one at a time is faster.
MIN_BUSY_LANES = LANES / 5
# About a millisecond of work: any less, and starting threads costs more than they save.
TERMS_WORTH_A_THREAD = 1e8


class _Stack(NamedTuple):
    """Clips laid end to end, as the kernels read them."""

    frames: Floats
    starts: Indexes


class _Lanes(NamedTuple):
    """Clips side by side, as (steps, dimensions, LANES)."""

    frames: Floats
    lengths: Indexes


# Some clips' positions in their list, and their layout.
Group = tuple[Indexes, _Lanes]


def dtw_scores(
    queries: Iterable[ArrayLike], references: Iterable[ArrayLike], distance: str = "cosine"
) -> NDArray[np.float64]:
    """Score every query against every reference. Higher is closer, and 0 is the highest.

    Each clip is an array of (frames, dimensions), or a flat one for a single dimension.
    `distance` is "cosine" or "euclidean". The result has a row for each query.
    """
    if distance not in DTYPES:
        raise InputError(f"distance is {distance!r}; expected 'cosine' or 'euclidean'.")
    rows = [checked(clip, f"queries[{i}]") for i, clip in enumerate(queries)]
    columns = [checked(clip, f"references[{i}]") for i, clip in enumerate(references)]
    for name, clips in (("queries", rows), ("references", columns)):
        for i, clip in enumerate(clips):
            if clip.shape[1] != (expected := (rows or columns)[0].shape[1]):
                raise InputError(
                    f"{name}[{i}] has {clip.shape[1]} dimensions, but the first has {expected}."
                )
    return score_matrix(rows, columns, distance)


def checked(clip: ArrayLike, name: str) -> Floats:
    """The clip as a float array of (frames, dimensions), or an error that names it."""
    try:
        frames = np.asarray(clip)
        if frames.dtype != np.float32:
            frames = frames.astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} is not an array of numbers with equally long frames.") from error
    if frames.ndim not in (1, 2):
        raise InputError(f"{name} has shape {frames.shape}; expected (frames, dimensions).")
    if not frames.size:
        raise InputError(f"{name} has no frames.")
    frames = frames.reshape(len(frames), -1)
    if problem := size_problem(*frames.shape) or values_problem(frames):
        raise InputError(f"{name} {problem}.")
    return frames


def score_matrix(
    rows: Sequence[Floats], columns: Sequence[Floats], distance: str
) -> NDArray[np.float64]:
    """`dtw_scores` for clips that are already checked."""
    if len(rows) > len(columns):
        # The score is symmetric, and the longer list fills the lanes with less padding.
        return np.ascontiguousarray(score_matrix(columns, rows, distance).T)
    scores = np.empty((len(rows), len(columns)))
    if not rows:
        return scores
    stack = _stack(rows, distance)
    lengths = np.array([len(clip) for clip in columns])
    groups = list(_groups(lengths))
    is_large = stack.frames.size * lengths.sum() > TERMS_WORTH_A_THREAD
    # Few groups would leave a core idle, so then the rows are shared out too. Each part lays its
    # group out again, which costs as much as scoring a row or two.
    n_parts = max(min(4 * thread_count() // len(groups), len(rows) // 16), 1) if is_large else 1
    cuts = np.linspace(0, len(rows), n_parts + 1).astype(int)

    def score(task: tuple[Indexes, tuple[int, int]]) -> None:
        group, (low, high) = task
        part = _Stack(stack.frames, stack.starts[low : high + 1])
        lanes = _lanes([columns[c] for c in group], distance)
        n_frames = np.diff(part.starts)[:, None] + lanes.lengths
        scores[low:high, group] = _scores(_costs(part, lanes, _scratch(part)), n_frames)

    tasks = list(product(groups, pairwise(cuts)))
    list((thread_map if is_large else map)(score, tasks))
    return scores


def cosine_groups(clips: Sequence[Floats]) -> list[Group]:
    return [
        (members, _lanes([clips[member] for member in members], "cosine"))
        for members in _groups(np.array([len(clip) for clip in clips]))
    ]


def cosines_to_groups(clip: Floats, groups: Sequence[Group], n_threads: int) -> Floats:
    """One clip's scores against those that `cosine_groups` laid out."""
    stack = _stack([clip], "cosine")
    costs, lengths = np.empty((2, sum(len(members) for members, _ in groups)))

    def score(first: int) -> None:
        scratch = _scratch(stack)
        for members, lanes in groups[first::n_threads]:
            costs[members], lengths[members] = _costs(stack, lanes, scratch)[0], lanes.lengths

    thread_map(score, range(n_threads))
    return _scores(costs, len(clip) + lengths)


def cosines_of_pairs(clips: Sequence[Floats], others: Sequence[Floats]) -> Floats:
    """Each clip's score against the other in its place, from one compiled call."""
    stack, lengths = _stack(clips, "cosine"), np.array([len(other) for other in others])
    source = np.empty((-(-lengths.max() // LANES), LANES), np.int64)
    laid_out = _zeros((len(source), others[0].shape[1], LANES), np.float32)
    costs = np.empty((len(clips), 1))
    joined = _joined(others, "cosine")
    costs_of_pairs(*stack, joined, lengths, source, laid_out, *_scratch(stack), costs)
    return _scores(costs[:, 0], np.diff(stack.starts) + lengths)


def _groups(lengths: Indexes) -> Iterator[Indexes]:
    """Clips of similar length to share the lanes, longest first. An outlier goes alone."""
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        group = order[:LANES]
        if lengths[group].sum() < MIN_BUSY_LANES * lengths[group[0]]:
            group = group[:1]
        yield group
        order = order[len(group) :]


def _lanes(group: Sequence[Floats], distance: str) -> _Lanes:
    lengths = np.array([len(clip) for clip in group])
    if len(group) == 1:
        source = np.full((-(-lengths[0] // LANES), LANES), -1)
        source.flat[: lengths[0]] = np.arange(lengths[0])
    else:
        source = np.full((lengths.max(), LANES), -1)
        steps = np.arange(len(source))[:, None]
        source[:, : len(group)] = np.where(steps < lengths, steps + lengths.cumsum() - lengths, -1)
    frames = _zeros((len(source), group[0].shape[1], LANES), DTYPES[distance])
    gather(_joined(group, distance), source, frames)
    return _Lanes(frames, lengths)


def _costs(stack: _Stack, lanes: _Lanes, scratch: tuple[Floats, Floats]) -> Floats:
    kernel = costs_to_one if len(lanes.lengths) == 1 else costs_to_many
    costs = np.empty((len(stack.starts) - 1, len(lanes.lengths)))
    kernel(*stack, *lanes, *scratch, costs)
    return costs


def _scratch(stack: _Stack) -> tuple[Floats, Floats]:
    shape = (np.diff(stack.starts).max() + TILE, LANES)
    return _zeros(shape, stack.frames.dtype), _zeros(shape, np.float64)


def _scores(costs: Floats, n_frames: np.ndarray) -> Floats:
    # Rounding can leave the cosine distance of equal frames just under zero.
    return 0.0 - np.maximum(costs, 0) / n_frames


def _stack(clips: Sequence[Floats], distance: str) -> _Stack:
    starts = np.cumsum([0, *map(len, clips)])
    frames = _zeros((starts[-1] + TILE, clips[0].shape[1], 1), DTYPES[distance])
    gather(_joined(clips, distance), np.arange(starts[-1])[:, None], frames)
    return _Stack(frames[:, :, 0], starts)


def _joined(clips: Sequence[Floats], distance: str) -> Floats:
    shape = (sum(map(len, clips)), clips[0].shape[1])
    return np.concatenate(clips, out=_empty(shape, DTYPES[distance]))


def _zeros(shape: tuple[Any, ...], dtype: DTypeLike) -> Floats:
    values = _empty(shape, dtype)
    values.fill(0)
    return values


def _empty(shape: tuple[Any, ...], dtype: DTypeLike) -> Floats:
    """Arrow's memory starts on a cache line, so that no vector load straddles two.

    It is also given back when a thread ends, where malloc would keep a heap for each.
    """
    memory = pa.allocate_buffer(math.prod(shape) * np.dtype(dtype).itemsize)
    return np.ndarray(shape, dtype, memory)
