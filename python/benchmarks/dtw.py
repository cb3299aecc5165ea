"""DTW pair scores beside dtaidistance, a NumPy product with a numba loop, and the product alone.

dtaidistance has no cosine distance. It is timed on unit-length frames with its default, squared
Euclidean distance, which is twice the cosine distance. Its step pattern counts a diagonal step
once, so its answers are checked against the numba loop set to do the same.
"""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from dtaidistance import dtw_ndim
from numba import njit
from threadpoolctl import threadpool_info, threadpool_limits

import cutline
from benchmarks.harness import Result, timed
from benchmarks.in_turns import best_in_turns, timed_in_turns
from benchmarks.model_times import model_seconds
from cutline.kernels.audio.contents import frame_arrays
from cutline.kernels.parallel import thread_map
from cutline.simulate.verification import STUDY_SIZES, simulate

Clips = list[np.ndarray]
LOOP = "NumPy product and numba loop"
# The peers score this many queries, and their time is scaled by the number of frames.
SAMPLE = 24
ROUNDS = 2

_random = np.random.default_rng(0)


def run(scale: float) -> Iterator[Result]:
    n = max(round(2000 * scale), SAMPLE)
    references = _clips(392)
    yield from _in_python("39 dimensions, dtw_scores", _clips(n), references)
    yield from _inside_the_build(scale)
    yield _beside_the_product(_clips(max(n // 8, SAMPLE), 768), _clips(392, 768))
    yield from _in_python("one query, 20 references", _clips(1), _clips(20), rounds=100)
    unequal = [_clips(count, lengths=_long_tailed(count)) for count in (n // 2, 200)]
    yield from _in_python("5 to 3,000 frames", *unequal)
    yield from _in_python("Euclidean", _clips(n // 2), references, distance="euclidean")
    yield from _in_sql(_clips(max(n // 20, SAMPLE)), _clips(200))


def _clips(count: int, dimensions: int = 39, lengths: np.ndarray | None = None) -> Clips:
    lengths = _random.integers(50, 151, count) if lengths is None else lengths
    return [_random.standard_normal((length, dimensions), np.float32) for length in lengths]


def _long_tailed(count: int) -> np.ndarray:
    return _random.lognormal(4.2, 1.2, count).clip(5, 3000).astype(int)


def _in_python(
    work: str, queries: Clips, references: Clips, distance: str = "cosine", rounds: int = ROUNDS
) -> list[Result]:
    ours = partial(timed, partial(cutline.dtw_scores, queries, references, distance))
    return _beside_peers(work, ours, queries, references, distance, rounds)


def _beside_peers(
    work: str,
    ours: Callable[[], tuple[float, np.ndarray]],
    queries: Clips,
    references: Clips,
    distance: str = "cosine",
    rounds: int = ROUNDS,
) -> list[Result]:
    sample = queries[:SAMPLE]
    (seconds, scores), (c_seconds, costs), (loop_seconds, expected) = best_in_turns(
        ours,
        partial(timed, partial(dtaidistance_costs, sample, references, distance)),
        partial(timed, partial(_loop_scores, sample, references, distance)),
        rounds=rounds,
    )
    np.testing.assert_allclose(scores[:SAMPLE], expected, rtol=0, atol=1e-5)
    once = _loop_scores(sample[:2], references, distance, diagonal_weight=1)
    np.testing.assert_allclose(costs[:2], once, rtol=0, atol=1e-5)
    share, note = _frames(sample) / _frames(queries), _note(queries, references, seconds)
    return [
        Result(f"DTW, {work}", seconds, peer, peer_seconds / share, note=note)
        for peer, peer_seconds in {"dtaidistance": c_seconds, LOOP: loop_seconds}.items()
    ]


def _inside_the_build(scale: float) -> list[Result]:
    """The whole model that scores: packing blocks, DTW and storing the scores."""
    sizes = STUDY_SIZES | {"non_speech": round(STUDY_SIZES["non_speech"] * scale / 4)}
    models = ["int_verification__dtw_scores", "int_verification__clip_scores"]
    with tempfile.TemporaryDirectory() as folder:
        inputs, out = Path(folder) / "inputs", Path(folder) / "out"

        def ours() -> tuple[float, np.ndarray]:
            shutil.rmtree(out, ignore_errors=True)
            seconds = sum(model_seconds(inputs, out, models))
            with duckdb.connect(str(out / "cutline.duckdb"), read_only=True) as warehouse:
                query = f"select scores from main_intermediate.{models[1]} order by clip_id"
                return seconds, np.array(warehouse.sql(query).limit(SAMPLE).fetchall())[:, 0]

        simulate(inputs, form="features", **sizes | {"test_accounts": 0})
        features = pq.read_table(inputs / "clips.parquet")["features"].combine_chunks()
        clips = list(frame_arrays(features))
        references, queries = clips[: sizes["references"]], clips[sizes["references"] :]
        return _beside_peers("39 dimensions, inside the build", ours, queries, references)


def _beside_the_product(queries: Clips, references: Clips) -> Result:
    left, right = np.concatenate(queries[:SAMPLE]), np.concatenate(references)
    product = np.empty((len(left), len(right)), np.float32)
    (seconds, scores), (product_seconds, _) = timed_in_turns(
        partial(cutline.dtw_scores, queries, references),
        partial(np.matmul, left, right.T, out=product),
    )
    expected = _loop_scores(queries[:2], references, "cosine")
    np.testing.assert_allclose(scores[:2], expected, rtol=0, atol=1e-5)
    kernels = {
        pool.get("architecture") for pool in threadpool_info() if "numpy" in pool["filepath"]
    }
    return Result(
        "DTW, 768 dimensions",
        seconds,
        f"The matrix product alone (BLAS kernel: {', '.join(map(str, kernels))})",
        product_seconds * _frames(queries) / len(left),
        note=_note(queries, references, seconds),
    )


def _in_sql(queries: Clips, references: Clips) -> list[Result]:
    query = "select dtw_score(q.frames, r.frames) from queries q, refs r order by q.id, r.id"
    with cutline.connect() as connection:
        for name, clips in (("queries", queries), ("refs", references)):
            table = pa.table({"id": range(len(clips)), "frames": [list(clip) for clip in clips]})
            connection.from_arrow(table).create(name)

        def ours() -> tuple[float, np.ndarray]:
            seconds, found = timed(lambda: connection.execute(query).fetchall())
            return seconds, np.reshape(found, (len(queries), -1))

        return _beside_peers("dtw_score in SQL", ours, queries, references, rounds=4)


def _note(queries: Clips, references: Clips, seconds: float) -> str:
    per_cell = seconds * 1e9 / _frames(queries) / _frames(references)
    sampled = f"; peer scaled from {SAMPLE} queries" if len(queries) > SAMPLE else ""
    return f"{len(queries):,} x {len(references):,} clips, {per_cell:.2g} ns a cell{sampled}"


def _frames(clips: Clips) -> int:
    return sum(map(len, clips))


def _unit(clips: Clips) -> Clips:
    return [clip / np.linalg.norm(clip, axis=1, keepdims=True) for clip in clips]


def dtaidistance_costs(queries: Clips, references: Clips, distance: str) -> np.ndarray:
    """Minus the cost over the frames, from its C code on all cores."""
    clips = [clip.astype(np.float64) for clip in queries + references]
    costs = dtw_ndim.distance_matrix_fast(
        _unit(clips) if distance == "cosine" else clips,
        block=((0, len(queries)), (len(queries), len(clips))),
        compact=True,
        inner_dist="squared euclidean" if distance == "cosine" else "euclidean",
    )
    costs = np.reshape(costs, (len(queries), -1))
    frames = np.add.outer([len(clip) for clip in queries], [len(clip) for clip in references])
    return -(costs**2 / 2 if distance == "cosine" else costs) / frames


def _loop_scores(
    queries: Clips, references: Clips, distance: str, diagonal_weight: int = 2
) -> np.ndarray:
    """One product and one compiled loop for each pair, with the queries shared over all cores."""
    if distance == "cosine":
        queries, references = _unit(queries), _unit(references)
    squares = [(clip * clip).sum(axis=1) for clip in references]

    def row(query: np.ndarray) -> list[float]:
        own = (query * query).sum(axis=1)[:, None]
        return [
            _loop(
                1 - query @ other.T
                if distance == "cosine"
                else np.sqrt(np.maximum(own + square - 2 * query @ other.T, 0)),
                diagonal_weight,
            )
            for other, square in zip(references, squares, strict=True)
        ]

    if len(queries) == 1:
        return np.array([row(queries[0])])
    with threadpool_limits(1):
        return np.array(thread_map(row, queries))


@njit(cache=True, nogil=True)
def _loop(distances: np.ndarray, diagonal_weight: int) -> float:
    n, m = distances.shape
    costs = np.cumsum(distances[0].astype(np.float64))
    for i in range(1, n):
        diagonal = costs[0]
        cost = costs[0] = diagonal + distances[i, 0]
        for j in range(1, m):
            above, here = costs[j], distances[i, j]
            cost = costs[j] = min(min(diagonal + diagonal_weight * here, above + here), cost + here)
            diagonal = above
    return -costs[-1] / (n + m)
