"""From audio files to a row for each of their windows, in batches that threads can share."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from threading import Lock

import numpy as np

from cutline.errors import InputError
from cutline.kernels.audio import frames
from cutline.kernels.audio.contents import Row, described
from cutline.kernels.audio.decoding import Sound, UnusableAudio, read_windows
from cutline.kernels.audio.fingerprints import fingerprint
from cutline.kernels.parallel import thread_count, thread_map
from cutline.settings.audio import MFCC, AudioSettings

# The frames and spectra of this many samples stay in the processor's cache.
_MFCC_SAMPLES = 1 << 18
# A model takes words of one length together, so it needs more to choose from.
_MODEL_SAMPLES = 1 << 22
_PROGRESS_SECONDS = 5

# A path, and its windows as rows of window_key, start_s, end_s and origin.
File = tuple[str, list[Row]]
# A window's key, and its sound.
Keyed = tuple[str, Sound]

# Reading WAV files is many short calls that each hand the GIL over. Two threads at it spend longer
# waiting than working, so one does it while the others compute.
_SHORT_CALLS = Lock()


def file_problem(path: str, windows: list[Row]) -> str | None:
    try:
        for _ in _sounds([(path, windows)]):
            pass
    except InputError as refusal:
        return str(refusal)
    return None


def extracted_rows(
    files: Sequence[File], settings: AudioSettings, n_before: int, n_clips: int
) -> list[Row]:
    """Each window's frames and fingerprints, or the reason to exclude it, file by file.

    The build has `n_clips` windows to extract, of which `n_before` came before these.
    """
    if settings.encoder == MFCC:
        step = len(files) // (16 * thread_count()) + 1
        shares = [files[start : start + step] for start in range(0, len(files), step)]
        batches = thread_map(lambda own: list(_batches(own, settings, _MFCC_SAMPLES)), shares)
        return [row for share in batches for batch in share for row in batch]
    # PyTorch brings its own threads.
    rows: list[Row] = []
    shown = time.monotonic()
    with frames.encoder_of(settings).limited_to(thread_count()):
        for batch in _batches(files, settings, _MODEL_SAMPLES):
            rows += batch
            n_done = n_before + len(rows)
            if n_done == n_clips or time.monotonic() > shown + _PROGRESS_SECONDS:
                print(f"Encoded {n_done:,} of {n_clips:,} clips.", file=sys.stderr, flush=True)
                shown = time.monotonic()
    return rows


def _batches(files: Sequence[File], settings: AudioSettings, size: int) -> Iterator[list[Row]]:
    sounds = _sounds(files)
    is_wav = all(path.lower().endswith(".wav") for path, _ in files)
    while True:
        with _SHORT_CALLS if is_wav else nullcontext():
            batch = _next_batch(sounds, size)
        if not batch:
            return
        audible = [sound for _, sound in batch if not frames.exclusion(sound)]
        found = iter(frames.sound_frames(audible, settings))
        yield [{"window_key": key, **_content(sound, found)} for key, sound in batch]


def _sounds(files: Sequence[File]) -> Iterator[Keyed]:
    for path, windows in files:
        times = [(window["start_s"], window["end_s"]) for window in windows]
        try:
            for position, sound in read_windows(path, times):
                yield windows[position]["window_key"], sound
        except UnusableAudio as error:
            raise InputError(f"{windows[error.window]['origin']}: {path} {error}.") from None


def _next_batch(sounds: Iterator[Keyed], size: int) -> list[Keyed]:
    batch, n_samples = [], 0
    for key, sound in sounds:
        batch.append((key, sound))
        n_samples += len(sound.samples)
        if n_samples >= size:
            break
    return batch


def _content(sound: Sound, found: Iterator[np.ndarray]) -> Row:
    """`found` holds the frames of the audible sounds."""
    if reason := frames.exclusion(sound):
        return {"exclusion": reason}
    own = next(found)
    return described(own) | {
        "frames": own.tobytes(),
        "sample_fingerprint": fingerprint(np.int64(sound.rate), sound.samples),
    }
