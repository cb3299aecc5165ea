"""From audio files to a row for each of their windows, in batches that the cores share."""

import sys
import time
from collections.abc import Sequence
from functools import partial

from cutline.errors import InputError
from cutline.kernels import workers
from cutline.kernels.audio import frames, hearing
from cutline.kernels.audio.contents import Row, described
from cutline.kernels.audio.hearing import Batch, File
from cutline.kernels.parallel import limit_threads, thread_count, thread_map
from cutline.settings.audio import MFCC, AudioSettings

# The frames and spectra of this many samples stay in the processor's cache.
_MFCC_SAMPLES = 1 << 18
# A model takes words of one length together, so it needs more to choose from.
_MODEL_SAMPLES = 1 << 22
_PROGRESS_SECONDS = 5
# Decoding hands the GIL over for every packet, so threads gain little. A process takes as long to
# start as this many files take to read.
_FILES_A_WORKER = 256


def file_problem(path: str, windows: list[Row]) -> str | None:
    try:
        for _ in hearing.sounds([(path, windows)]):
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
        return _mfcc_rows(files, settings)
    # PyTorch brings its own threads.
    rows: list[Row] = []
    shown, encoder = time.monotonic(), frames.encoder_of(settings)
    with encoder.limited_to(thread_count()):
        for batch in hearing.batches(files, encoder.rate, _MODEL_SAMPLES):
            rows += _with_frames(batch, settings)
            n_done = n_before + len(rows)
            if n_done == n_clips or time.monotonic() > shown + _PROGRESS_SECONDS:
                print(f"Encoded {n_done:,} of {n_clips:,} clips.", file=sys.stderr, flush=True)
                shown = time.monotonic()
    return rows


def _mfcc_rows(files: Sequence[File], settings: AudioSettings) -> list[Row]:
    n_workers = min(thread_count() - 1, len(files) // _FILES_A_WORKER)
    step = len(files) // (32 * (n_workers + 1)) + 1
    shares = [files[start : start + step] for start in range(0, len(files), step)]

    def rows_of(share: Sequence[File]) -> list[Row]:
        job = partial(hearing.batches, share, settings.mfcc.sample_rate, _MFCC_SAMPLES)
        batches = run(job) if n_workers else job()
        return [row for batch in batches for row in _with_frames(batch, settings)]

    n_threads = n_workers + 1 if n_workers else thread_count()
    with workers.runner(n_workers) as run, limit_threads(n_threads):
        return [row for rows in thread_map(rows_of, shares) for row in rows]


def _with_frames(batch: Batch, settings: AudioSettings) -> list[Row]:
    audible = [(row, sound) for row, sound in batch if sound]
    found = frames.sound_frames([sound for _, sound in audible], settings)
    for (row, _), own in zip(audible, found, strict=True):
        row.update(described(own))
    return [row for row, _ in batch]
