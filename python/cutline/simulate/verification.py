"""Simulated clips from accounts that differ in voice and in how word-like their other sounds are.

A clip is a path through a few points. A word is a fixed path; a mimic strays from it, and
non_speech is a random path that leans towards some word by as much as its account's level.
The same paths can be written as audio, as features, as pair scores or as finished trials.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

DEMO_SETTINGS: dict[str, Any] = {}

# 34,000 clips, with most of the non_speech in 43 of 212 accounts.
STUDY_SIZES: dict[str, Any] = {
    "dev_accounts": 172,
    "test_accounts": 40,
    "busy_accounts": 43,
    "words": 16,
    "references": 392,
    "mimics": 1111,
    "inaccurate_mimics": 100,
    "non_speech": 32_397,
    "new": 0,
}

_WORDS = ("hello", "hello there", "goodbye", "peekaboo")
_POINTS, _TRACKS = 6, 3
_RATE = 8000
_STRAY = {"reference": 0.15, "mimic": 0.65, "inaccurate_mimic": 1.0}


@dataclass(frozen=True)
class Truth:
    """`account_levels` is each account's lean towards words, which raises its FAR."""

    account_levels: dict[str, float]
    new_clip_is_mimic: dict[str, bool]


def simulate(
    directory: Path,
    seed: int = 0,
    *,
    form: Literal["audio", "features", "pair_scores", "trials"] = "audio",
    dev_accounts: int = 24,
    test_accounts: int = 8,
    busy_accounts: int | None = None,
    words: int = 4,
    references: int = 80,
    mimics: int = 256,
    inaccurate_mimics: int = 32,
    non_speech: int = 768,
    new: int = 16,
    dimensions: int = 39,
    frames: tuple[int, int] = (50, 150),
    parquet: bool = False,
) -> Truth:
    """Write the verification inputs. Counts of clips are totals, dealt round the accounts.

    With `busy_accounts`, that many dev accounts hold 97% of the non_speech. `dimensions` and
    `frames` (the least and the most) shape the `features` form, which is always Parquet.
    """
    random = np.random.default_rng(seed)
    n_accounts = dev_accounts + test_accounts
    counts = {
        "reference": references,
        "mimic": mimics,
        "inaccurate_mimic": inaccurate_mimics,
        "non_speech": non_speech,
        "new": new,
    }
    kind = np.repeat(list(counts), list(counts.values()))
    turn = np.concatenate([np.arange(count) for count in counts.values()])
    account = turn % n_accounts
    if busy_accounts:
        is_busy = (kind == "non_speech") & (turn < 0.97 * non_speech)
        account = np.where(is_busy, turn % busy_accounts, account)
    word = (account + turn // n_accounts) % words
    is_word = (kind != "non_speech") & ((kind != "new") | (random.random(len(kind)) < 0.5))
    levels = random.uniform(0, 0.55, n_accounts)

    shapes = random.normal(size=(words, _POINTS, _TRACKS))
    # The second word starts as the first does, as its name says.
    shapes[1:2, : _POINTS // 2] = shapes[0, ::2]
    voices = random.normal(0, 0.25, (n_accounts, _POINTS, _TRACKS))
    stray = np.select([kind == name for name in _STRAY], list(_STRAY.values()), _STRAY["mimic"])
    lean = np.where(is_word, 1, levels[account])[:, None, None]
    noise = np.where(is_word, stray, 0.9)[:, None, None] * random.normal(size=shapes[word].shape)
    paths = lean * shapes[word] + voices[account] + noise

    names = np.array([*_WORDS, *(f"word {i + 1:03d}" for i in range(len(_WORDS), words))])
    account_ids = np.array([f"account-{i + 1:03d}" for i in range(n_accounts)])
    clip_ids = np.char.add("clip-", np.char.zfill(np.arange(1, len(kind) + 1).astype(str), 6))
    clips = {
        "clip_id": clip_ids,
        "account_id": account_ids[account],
        "kind": kind,
        "word": pa.array(names[word], mask=kind == "non_speech"),
        "split": np.where(account < dev_accounts, "dev", "test"),
    }

    directory.mkdir(parents=True, exist_ok=True)
    if form == "audio":
        tables = {"clips": clips | _write_audio(directory, paths, clips["account_id"], random)}
    elif form == "features":
        tables = {"clips": clips | {"features": _features(paths, dimensions, frames, random)}}
    elif form == "pair_scores":
        tables = {"clips": clips, "pair_scores": _pair_scores(paths, clip_ids, references)}
    else:
        trials = {name: clips[name] for name in ("account_id", "split")}
        trials |= {"word": names[word], "label": kind == "mimic"}
        trials["score"] = _closeness(paths, shapes)[np.arange(len(word)), word]
        tables = {"trials": pa.table(trials).filter(np.isin(kind, ["mimic", "non_speech"]))}
    for name, columns in tables.items():
        if parquet or form == "features":
            path = directory / f"{name}.parquet"
            pyarrow.parquet.write_table(
                pa.table(columns), path, row_group_size=2048 if form == "features" else None
            )
        else:
            pyarrow.csv.write_csv(pa.table(columns), directory / f"{name}.csv")
    return Truth(
        dict(zip(account_ids.tolist(), levels.tolist(), strict=True)),
        dict(zip(clip_ids[kind == "new"].tolist(), is_word[kind == "new"].tolist(), strict=True)),
    )


def _along(path: np.ndarray, steps: int, pace: float) -> np.ndarray:
    """The path at `steps` moments, as (steps, tracks). A pace other than 1 warps time."""
    moments = np.linspace(0, 1, steps) ** pace * (_POINTS - 1)
    return np.maximum(1 - np.abs(moments[:, None] - np.arange(_POINTS)), 0) @ path


def _write_audio(
    directory: Path, paths: np.ndarray, accounts: np.ndarray, random: np.random.Generator
) -> dict[str, Any]:
    """One recording for each account, in which a clip is three gliding tones, like formants."""
    from scipy.io import wavfile

    (directory / "audio").mkdir(exist_ok=True)
    starts, ends = np.zeros(len(paths)), np.zeros(len(paths))
    for name in np.unique(accounts):
        own = np.flatnonzero(accounts == name)
        hundredths = random.integers(35, 60, len(own))
        ends[own] = np.cumsum(hundredths) / 100
        starts[own] = (np.cumsum(hundredths) - hundredths) / 100
        paces = random.lognormal(0, 0.15, len(own))
        tracks = np.concatenate(list(map(_along, paths[own], hundredths * 4, paces)))
        hertz = np.array([450, 1300, 2700]) * np.exp(np.tanh(tracks / 2) * [0.7, 0.5, 0.3])
        cycles = np.cumsum(np.repeat(hertz.T, _RATE // 400, axis=1) / _RATE, axis=1)
        tones = np.sin(2 * np.pi * (cycles - np.floor(cycles)).astype(np.float32)).mean(axis=0)
        hiss = random.uniform(0.01, 0.1) * random.standard_normal(len(tones), np.float32)
        samples = random.uniform(0.2, 0.6) * (tones + hiss)
        pcm = np.floor(samples.astype(float) * 2**15).clip(-(2**15), 2**15 - 1).astype(np.int16)
        wavfile.write(directory / "audio" / f"{name}.wav", _RATE, pcm)
    return {"path": [f"audio/{name}.wav" for name in accounts], "start_s": starts, "end_s": ends}


def _features(
    paths: np.ndarray, dimensions: int, frames: tuple[int, int], random: np.random.Generator
) -> pa.Array:
    lengths = random.integers(*frames, len(paths), endpoint=True)
    offsets = np.cumsum([0, *lengths])
    encoder = random.normal(size=(_TRACKS, dimensions))
    values = random.standard_normal((offsets[-1], dimensions), np.float32)
    paces = random.lognormal(0, 0.15, len(paths))
    for path, start, length, pace in zip(paths, offsets, lengths, paces, strict=False):
        values[start : start + length] += _along(path, length, pace) @ encoder
    each_frame = pa.ListArray.from_arrays(np.arange(len(values) + 1) * dimensions, values.ravel())
    return pa.ListArray.from_arrays(offsets, each_frame)


def _pair_scores(paths: np.ndarray, clip_ids: np.ndarray, n_references: int) -> dict[str, Any]:
    scores = _closeness(paths[n_references:], paths[:n_references])
    clip, reference = np.divmod(np.arange(scores.size), n_references)
    ids = pa.array(clip_ids)
    return {
        "clip_id": ids.take(clip + n_references),
        "reference_id": ids.take(reference),
        "score": scores.ravel(),
    }


def _closeness(paths: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The cosine between each path and each of the others."""
    a, b = (each.reshape(len(each), -1) for each in (paths, others))
    return a @ b.T / np.outer(np.linalg.norm(a, axis=1), np.linalg.norm(b, axis=1))
