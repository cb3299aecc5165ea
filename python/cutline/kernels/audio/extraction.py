"""From audio files to a row for each of their windows, in batches that threads can share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from threading import Lock

import numpy as np

from cutline.errors import InputError
from cutline.kernels.audio import features
from cutline.kernels.audio.contents import Row, described
from cutline.kernels.audio.decoding import Sound, UnusableAudio, Window, check_windows, read_windows
from cutline.kernels.audio.fingerprints import fingerprint
from cutline.settings.audio import FeatureSettings

SILENT_PEAK = 1e-4
# The frames and spectra of this many samples stay in the processor's cache.
_BATCH_SAMPLES = 1 << 18

# A path, and its windows as rows of window_key, start_s, end_s and origin.
File = tuple[str, list[Row]]

# Reading WAV files and making their rows is many short calls that each hand the GIL over. Two
# threads at it spend longer waiting than working, so one does it while the others compute.
_SHORT_CALLS = Lock()


def header_problem(path: str, windows: list[Row]) -> str | None:
    try:
        with _naming_the_clip(path, windows) as times:
            check_windows(path, times)
    except InputError as refusal:
        return str(refusal)
    return None


def extracted_rows(files: Sequence[File], settings: FeatureSettings) -> list[Row]:
    """Each window's features and fingerprints, or the reason to exclude it."""
    is_wav = all(path.lower().endswith(".wav") for path, _ in files)
    sounds = _sounds(files)
    rows: list[Row] = []
    batch: list[Sound] = []
    while True:
        found = features.mfccs([sound for sound in batch if _is_audible(sound)], settings)
        with _SHORT_CALLS if is_wav else nullcontext():
            rows += _rows(batch, iter(found))
            if not (batch := _next_batch(sounds)):
                return rows


def _sounds(files: Sequence[File]) -> Iterator[Sound]:
    for path, windows in files:
        with _naming_the_clip(path, windows) as times:
            yield from read_windows(path, times)


def _next_batch(sounds: Iterator[Sound]) -> list[Sound]:
    batch, n_samples = [], 0
    for sound in sounds:
        batch.append(sound)
        n_samples += len(sound.samples)
        if n_samples >= _BATCH_SAMPLES:
            break
    return batch


def _is_audible(sound: Sound) -> bool:
    return sound.peak >= SILENT_PEAK


def _rows(sounds: list[Sound], found: Iterator[np.ndarray]) -> Iterator[Row]:
    """`found` holds the features of the audible sounds."""
    for sound in sounds:
        if not _is_audible(sound):
            yield {"exclusion": "silent" if len(sound.samples) else "empty"}
        else:
            frames = next(found)
            yield described(frames) | {
                "frames": frames.tobytes(),
                "sample_fingerprint": fingerprint(np.int64(sound.rate), sound.samples),
            }


@contextmanager
def _naming_the_clip(path: str, windows: list[Row]) -> Iterator[list[Window]]:
    try:
        yield [(window["start_s"], window["end_s"]) for window in windows]
    except UnusableAudio as error:
        raise InputError(f"{windows[error.window]['origin']}: {path} {error}.") from None
