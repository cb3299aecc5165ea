"""From files to the sounds that are worth encoding.

Worker processes run this, so it and `decoding` import nothing slow to load: no numba, no Arrow.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import soxr

from cutline.errors import InputError
from cutline.kernels.audio.decoding import Sound, UnusableAudio, read_windows
from cutline.kernels.audio.fingerprints import fingerprint

SILENT_PEAK = 1e-4
# A constant signal strays from its mean by no more than a 16-bit file's dither.
CONSTANT_PEAK = 5e-5

# A path, and its windows as rows of window_key, start_s, end_s and origin.
File = tuple[str, list[dict[str, Any]]]
# What is known of each window so far, and its sound unless it is excluded.
Batch = list[tuple[dict[str, Any], Sound | None]]


def batches(files: Sequence[File], rate: int, size: int) -> Iterator[Batch]:
    """The files' windows at this rate, about `size` samples at a time."""
    batch: Batch = []
    n_samples = 0
    for key, sound in sounds(files):
        if reason := exclusion(sound):
            batch.append(({"window_key": key, "exclusion": reason}, None))
            continue
        samples_key = fingerprint(np.int64(sound.rate), sound.samples)
        sound = at_rate(sound, rate)
        batch.append(({"window_key": key, "sample_fingerprint": samples_key}, sound))
        if (n_samples := n_samples + len(sound.samples)) >= size:
            yield batch
            batch, n_samples = [], 0
    if batch:
        yield batch


def sounds(files: Sequence[File]) -> Iterator[tuple[str, Sound]]:
    """Each window's key and sound."""
    for path, windows in files:
        times = [(window["start_s"], window["end_s"]) for window in windows]
        try:
            for position, sound in read_windows(path, times):
                yield windows[position]["window_key"], sound
        except UnusableAudio as error:
            raise InputError(f"{windows[error.window]['origin']}: {path} {error}.") from None


def exclusion(sound: Sound) -> str | None:
    if sound.peak >= CONSTANT_PEAK and sound.peak + abs(sound.offset) >= SILENT_PEAK:
        return None
    return "silent" if len(sound.samples) else "empty"


def at_rate(sound: Sound, rate: int) -> Sound:
    if sound.rate == rate:
        return sound
    levelled = sound.samples * np.float32(1 / sound.peak)
    return Sound(soxr.resample(levelled, sound.rate, rate), rate, 1)
