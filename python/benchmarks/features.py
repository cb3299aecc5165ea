"""Features from audio files, inside the build, beside librosa in a process for each core."""

import multiprocessing
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from multiprocessing.pool import Pool
from pathlib import Path

import duckdb
import librosa
import numpy as np
import pyarrow as pa
import pyarrow.csv
import soundfile
from threadpoolctl import threadpool_limits

from benchmarks.harness import Result, timed
from benchmarks.in_turns import best_in_turns
from benchmarks.model_times import model_seconds
from cutline.kernels.parallel import thread_count, thread_map

MODELS = ["int_verification__windows", "int_verification__audio_features"]
MFCC = {"n_mfcc": 13, "n_fft": 400, "hop_length": 160, "n_mels": 40}
ROUNDS = 2
CHECKED = 100


def run(scale: float) -> Iterator[Result]:
    with multiprocessing.get_context("spawn").Pool(thread_count(), _start_worker) as pool:
        yield _compare(pool, round(10_000 * scale), "wav", 16_000, channels=1)
        for suffix in ("flac", "ogg"):
            yield _compare(pool, round(2000 * scale), suffix, 44_100, channels=2)


def _compare(pool: Pool, count: int, suffix: str, rate: int, channels: int) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        few, inputs, out = (Path(folder) / name for name in ("few", "inputs", "out"))
        _write_clips(few, 8, suffix, rate, channels)
        paths = _write_clips(inputs, count, suffix, rate, channels)
        # Neither side is timed while it imports or compiles.
        model_seconds(few, Path(folder) / "few-out", MODELS)
        pool.map(librosa_features, paths[:200], chunksize=1)
        (seconds, _), (peer_seconds, _) = best_in_turns(
            lambda: (_from_nothing(inputs, out), None),
            partial(timed, partial(pool.map, librosa_features, paths, 50)),
            rounds=ROUNDS,
        )
        with duckdb.connect(str(out / "cutline.duckdb"), read_only=True) as warehouse:
            found = warehouse.execute(
                f"select frames from main_intermediate.{MODELS[0]}"
                f" join main_intermediate.{MODELS[1]} using (window_key) order by clip_id"
            ).fetchall()
        for (blob,), path in zip(found[:CHECKED], paths, strict=False):
            _check(np.frombuffer(blob, np.float32).reshape(-1, 39)[:, :13], path)
    work = f"Features of {count:,} {suffix.upper()} files, {rate / 1000:g} kHz, 0.5 to 1.5 s"
    note = "Cutline's time includes fingerprints and storing the features"
    return Result(work, seconds, "librosa", peer_seconds, note=note)


def _from_nothing(inputs: Path, out: Path) -> float:
    shutil.rmtree(out, ignore_errors=True)
    return sum(model_seconds(inputs, out, MODELS))


def _write_clips(folder: Path, count: int, suffix: str, rate: int, channels: int) -> list[Path]:
    folder.mkdir()
    paths = [folder / f"{number:06d}.{suffix}" for number in range(count)]

    def write(number: int) -> None:
        random = np.random.default_rng(number)
        length = random.integers(rate // 2, 3 * rate // 2)
        swell = np.hanning(length)[:, None]
        soundfile.write(paths[number], swell * random.uniform(-0.5, 0.5, (length, channels)), rate)

    thread_map(write, range(count))
    names = [path.name for path in paths]
    clips = {"clip_id": names, "account_id": names, "kind": ["non_speech"] * count, "path": names}
    pyarrow.csv.write_csv(pa.table(clips), folder / "clips.csv")
    return paths


def _check(coefficients: np.ndarray, path: Path) -> None:
    """librosa trims by another rule, so ours must be some run of its frames of the whole clip."""
    samples, rate = librosa.load(path, sr=None)
    samples = librosa.resample(samples - samples.mean(), orig_sr=rate, target_sr=16_000)
    whole = librosa.feature.mfcc(y=samples, sr=16_000, **MFCC)
    runs = np.lib.stride_tricks.sliding_window_view(whole, len(coefficients), axis=1).T
    errors = np.abs((runs - runs.mean(axis=0)) / runs.std(axis=0) - coefficients[:, None])
    assert errors.max(axis=(0, 2)).min() < 5e-3


def _start_worker() -> None:
    # Only the libraries that are already loaded can be limited.
    librosa.feature.delta(librosa.feature.mfcc(y=np.ones(16_000, np.float32), sr=16_000, **MFCC))
    threadpool_limits(1)


def librosa_features(path: Path) -> np.ndarray:
    samples, rate = librosa.load(path, sr=16_000)
    samples, _ = librosa.effects.trim(samples, top_db=25)
    mfcc = librosa.feature.mfcc(y=samples, sr=rate, **MFCC)
    deltas = [librosa.feature.delta(mfcc, order=order, mode="nearest") for order in (1, 2)]
    frames = np.vstack([mfcc, *deltas]).T
    return (frames - frames.mean(axis=0)) / frames.std(axis=0)
