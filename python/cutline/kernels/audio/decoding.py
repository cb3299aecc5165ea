"""Read windows of an audio file as mono samples."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from numba import njit
from numpy.typing import NDArray

from cutline.kernels.audio.limits import MAX_LOSSY_SECONDS, MAX_SECONDS

Samples = NDArray[np.float32]
# (start_s, end_s), where None is the start or the end of the file.
Window = tuple[float | None, float | None]

# A time that was rounded for a table may lie this far past the end of its file.
_ROUNDING_SECONDS = 0.01
_FULL_SCALE = {"i": np.float32(1 << 15), "f": np.float32(1)}


class Sound(NamedTuple):
    """Mono samples, their rate, and the largest of them in size."""

    samples: Samples
    rate: int
    peak: float


class UnusableAudio(Exception):
    """Its text follows the file's name. `window` is the position of the window at fault."""

    def __init__(self, problem: str, window: int = 0) -> None:
        super().__init__(problem)
        self.window = window


def check_windows(path: str, windows: Sequence[Window]) -> None:
    """Find what can be found from the file's header alone."""
    with _open(path) as file:
        _spans(file, windows)


def read_windows(path: str, windows: Sequence[Window]) -> Iterator[Sound]:
    """Yield each window's samples, averaged over the channels."""
    with _open(path) as file:
        spans, rate = _spans(file, windows), file.samplerate
        decoded = _read(file, 0, max(end for _, end in spans), 0) if _is_lossy(file) else None
        for position, (start, end) in enumerate(spans):
            channels = _read(file, start, end, position) if decoded is None else decoded[start:end]
            # An MP3 header may only estimate the length, so only a stated time can be missed.
            is_stated = any(windows[position]) if not len(channels) else windows[position][1]
            if is_stated and end - start - len(channels) > _ROUNDING_SECONDS * rate:
                raise UnusableAudio("ends before the clip does; it may be cut short", position)
            samples = np.empty(len(channels), np.float32)
            peak = _mix(channels, _FULL_SCALE[channels.dtype.kind], samples)
            if not math.isfinite(peak):
                raise UnusableAudio("holds a sample that is NaN or infinite", position)
            yield Sound(samples, rate, peak)


def _open(path: str) -> soundfile.SoundFile:
    try:
        return soundfile.SoundFile(path)
    # soundfile raises TypeError for a .raw file, which has no header to read.
    except (soundfile.LibsndfileError, TypeError):
        if not Path(path).is_file():
            raise UnusableAudio("is not a file that exists") from None
        raise UnusableAudio("cannot be read as WAV, FLAC, Ogg or MP3") from None


def _is_lossy(file: soundfile.SoundFile) -> bool:
    """These decoders carry state: a seek fails, or gives samples that depend on earlier reads."""
    return file.format in ("OGG", "MP3") or not file.seekable()


def _spans(file: soundfile.SoundFile, windows: Sequence[Window]) -> list[tuple[int, int]]:
    rate, frames = file.samplerate, file.frames
    length = frames / rate
    spans = []
    for position, (start_s, end_s) in enumerate(windows):
        start, end = start_s or 0, length if end_s is None else end_s
        if end > length + _ROUNDING_SECONDS or (start and start >= length):
            time = f"start_s is {start:g}" if start >= length and start else f"end_s is {end:g}"
            raise UnusableAudio(f"lasts {length:g} s, but {time}", position)
        if end - start > MAX_SECONDS and not math.isclose(end - start, MAX_SECONDS):
            raise UnusableAudio(
                f"gives a clip of {end - start:g} s; the limit is {MAX_SECONDS} s. "
                "Cut it with start_s and end_s",
                position,
            )
        if end > MAX_LOSSY_SECONDS and _is_lossy(file):
            raise UnusableAudio(
                "is compressed with loss, so a clip must end within its first "
                f"{MAX_LOSSY_SECONDS:,} s. Save it as FLAC",
                position,
            )
        spans.append((round(start * rate), min(round(end * rate), frames)))
    return spans


def _read(file: soundfile.SoundFile, start: int, end: int, position: int) -> np.ndarray:
    try:
        if start or position:
            file.seek(start)
        # libsndfile would convert the commonest type at a quarter of the speed of `_mix`.
        dtype = "int16" if file.subtype == "PCM_16" else "float32"
        channels = np.empty((max(end - start, 0), file.channels), dtype)
        return channels[: file.buffer_read_into(channels, dtype)]
    except soundfile.LibsndfileError as error:
        raise UnusableAudio(f"is damaged ({error.error_string.strip('. ')})", position) from None


# It keeps the GIL, which would take longer to hand over than this takes to run.
@njit(cache=True, error_model="numpy")
def _mix(channels: np.ndarray, full_scale: np.float32, out: Samples) -> float:
    """Fill `out` with the channels' mean and return its peak, which is finite only if all are."""
    n_channels = channels.shape[1]
    scale, values = full_scale * np.float32(n_channels), channels.ravel()
    if n_channels == 1:
        for frame in range(len(out)):
            out[frame] = np.float32(values[frame]) / scale
    else:
        for frame in range(len(out)):
            total = np.float32(0)
            for channel in range(n_channels):
                total += np.float32(channels[frame, channel])
            out[frame] = total / scale
    # Without its sign, a float's bits rise with its size, and on through infinity to NaN.
    highest = np.int32(0)
    for bits in out.view(np.int32):
        highest = max(highest, np.int32(bits & 0x7FFFFFFF))
    return float(np.int32(highest).view(np.float32))
