"""An exported policy in a service: warm, and on one core."""

import sys
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import soundfile
from dtaidistance import dtw_ndim
from scipy.special import expit
from threadpoolctl import threadpool_limits

import cutline
from benchmarks.features import librosa_features
from benchmarks.harness import Result, timed, timed_command
from benchmarks.in_turns import timed_in_turns
from cutline.kernels.parallel import limit_threads
from cutline.simulate import occupancy, verification

QUICK = {"bootstrap_replicates": 20, "repeats": 1, "set_seeds": 1}
RATE, SET_SIZE = 16_000, 20


def run(scale: float) -> Iterator[Result]:
    with TemporaryDirectory() as folder, threadpool_limits(1), limit_threads(1):
        yield from _classifier(Path(folder, "classifier"), round(1_000_000 * scale))
        yield _verify(Path(folder, "clips"), round(2700 * scale))
        yield _forecast(Path(folder, "polls"))


def _classifier(folder: Path, count: int) -> Iterator[Result]:
    study, events = _events(50_000), _events(count)
    cutline.run(predictions=study, **QUICK).export(folder)
    script = f"import cutline; cutline.load({str(folder)!r}).decide(0.5)"
    usage = min((timed_command([sys.executable, "-c", script]) for _ in range(5)), key=_seconds)
    yield Result("`load`, in a new process", usage.seconds, peak_gb=usage.peak_gb)

    plain, scores = cutline.load(folder), events["score"]
    narrow = scores.astype(np.float32)
    yield _row("`decide`, one score", lambda: plain.decide(0.5))
    yield _row(f"`decide`, {count:,} scores", lambda: plain.decide(scores), calls=1)
    yield _row(f"`decide`, {count:,} float32 scores", lambda: plain.decide(narrow), calls=1)
    settings = {"thresholds_by": "segment", "costs": {"miss_per_amount": 0.1}}
    rich = cutline.run(predictions=study, **QUICK, **settings).policy
    given = scores, events["segment"].dictionary_encode(), events["amount"]
    yield _row("`decide`, one score, segment and amount", lambda: rich.decide(0.5, "a", 9.0))
    yield _row(f"`decide`, {count:,} of each", lambda: rich.decide(*given), calls=1)


def _events(count: int) -> dict[str, Any]:
    random = np.random.default_rng(0)
    label = random.random(count) < 0.03
    return {
        "score": expit(random.normal(-3, 1.2, count) + 4 * label),
        "label": label,
        "segment": pa.array(random.choice(["a", "b", "c"], count)),
        "amount": random.lognormal(3, 1, count),
        "split": random.choice(["validation", "test"], count),
    }


def _verify(folder: Path, n_cohort: int) -> Result:
    """The set is of one-second references, on both sides. The peer normalises by no cohort."""
    verification.simulate(folder, mimics=max(n_cohort, 256), references=200)
    pinned = {"scale": "top3_contrast", "scope": "common", "target_far": 0.02}
    result = cutline.run(folder, **QUICK, scales=[pinned["scale"]], policy=pinned)
    result.export(folder / "policy", allow_broken=True)
    policy, random = cutline.load(folder / "policy"), np.random.default_rng(0)
    clip, *references = paths = [folder / f"{number}.wav" for number in range(SET_SIZE + 1)]
    for path in paths:
        pitch = np.interp(np.arange(RATE), np.linspace(0, RATE, 8), random.uniform(200, 2000, 8))
        soundfile.write(path, 0.4 * np.sin(2 * np.pi * pitch.cumsum() / RATE), RATE)
    for path in references:
        policy.enrol("zoe", "hello", path)

    def unit_frames(path: Path) -> np.ndarray:
        frames = librosa_features(path).astype(np.float64, order="C")
        return frames / np.linalg.norm(frames, axis=1, keepdims=True)

    def peer() -> list[float]:
        frames = unit_frames(clip)
        return [dtw_ndim.distance_fast(frames, other) for other in enrolled]

    enrolled = list(map(unit_frames, references))
    work = f"`verify`, a one-second WAV against {SET_SIZE} references"
    (seconds, _), (peer_seconds, _) = timed_in_turns(
        lambda: policy.verify(clip, "zoe", "hello"), peer, rounds=200
    )
    return Result(work, seconds, "librosa with dtaidistance", peer_seconds)


def _forecast(folder: Path) -> Result:
    occupancy.simulate(folder)
    policy, at = cutline.run(folder, **QUICK).policy, datetime(2026, 6, 3, 8, 2)
    return _row("`forecast`, with a bus", lambda: policy.forecast("R1", 20, at, 12, 3))


def _row(work: str, call: Callable[[], Any], calls: int = 1000) -> Result:
    return Result(work, timed(lambda: [call() for _ in range(calls)], 10)[0] / calls)


def _seconds(usage: Any) -> float:
    return usage.seconds
