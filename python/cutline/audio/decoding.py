"""Read windows of an audio file as mono samples."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from cutline.audio.limits import MAX_LOSSY_SECONDS, MAX_SECONDS

Samples = NDArray[np.float32]
# (start_s, end_s), where None is the start or the end of the file.
Window = tuple[float | None, float | None]

# A time that was rounded for a table may lie this far past the end of its file.
_ROUNDING_SECONDS = 0.01


class UnusableAudio(Exception):
    """Its text follows the file's name. `window` is the position of the window at fault."""

    def __init__(self, problem: str, window: int = 0) -> None:
        super().__init__(problem)
        self.window = window


def check_windows(path: str, windows: Sequence[Window]) -> None:
    """Find what can be found from the file's header alone."""
    with _open(path) as file:
        _spans(file, windows)


def read_windows(path: str, windows: Sequence[Window]) -> Iterator[tuple[Samples, int]]:
    """Yield each window's samples, averaged over the channels, with the sample rate."""
    with _open(path) as file:
        spans, rate = _spans(file, windows), file.samplerate
        decoded = _read(file, 0, max(end for _, end in spans), 0) if _is_lossy(file) else None
        for position, (start, end) in enumerate(spans):
            channels = _read(file, start, end, position) if decoded is None else decoded[start:end]
            # An MP3 header may only estimate the length, so only a stated time can be missed.
            is_stated = any(windows[position]) if not len(channels) else windows[position][1]
            if is_stated and end - start - len(channels) > _ROUNDING_SECONDS * rate:
                raise UnusableAudio("ends before the clip does; it may be cut short", position)
            if not np.isfinite(channels).all():
                raise UnusableAudio("holds a sample that is NaN or infinite", position)
            yield _mono(channels), rate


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
        if _is_lossy(file) and end > MAX_LOSSY_SECONDS:
            raise UnusableAudio(
                "is compressed with loss, so a clip must end within its first "
                f"{MAX_LOSSY_SECONDS:,} s. Save it as FLAC",
                position,
            )
        spans.append((round(start * rate), min(round(end * rate), frames)))
    return spans


def _read(file: soundfile.SoundFile, start: int, end: int, position: int) -> Samples:
    try:
        if file.seekable() and start != file.tell():
            file.seek(start)
        return file.read(end - start, "float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise UnusableAudio(f"is damaged ({error.error_string.strip('. ')})", position) from None


def _mono(channels: Samples) -> Samples:
    first, *others = channels.T
    # NumPy's mean over a short last axis is many times slower than this.
    return sum(others, first) / np.float32(channels.shape[1]) if others else first
