"""MFCCs of clips: resample, trim silence, take the cepstrum, add deltas, normalise."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import soxr
from numpy.typing import NDArray

from cutline.kernels.audio import cepstra
from cutline.kernels.audio.cepstra import Floats, Positions
from cutline.kernels.audio.decoding import Sound
from cutline.settings.audio import FeatureSettings

_TRIM_WINDOW_S, _TRIM_HOP_S = 0.128, 0.032
_work = threading.local()


class _Matrices(NamedTuple):
    taper: Floats
    filters: Floats
    spans: NDArray[np.uint64]
    cosines: Floats


def mfccs(sounds: Sequence[Sound], settings: FeatureSettings) -> list[Floats]:
    """(frames, dimensions) of each sound that is not all zero. Loudness changes nothing."""
    if not sounds:
        return []
    samples, spans = _trimmed([_at_rate(sound, settings.sample_rate) for sound in sounds], settings)
    taper, filters, band_spans, cosines = _matrices(settings)
    lengths = (spans[:, 1] - spans[:, 0]) // settings.hop + 1
    bounds = _bounds(lengths.tolist())
    frames = _work_array("frames", bounds[-1], settings.window)
    cepstra.tapered_frames(samples, spans, settings.hop, taper, bounds, frames)
    spectra = _work_array("spectra", len(frames), filters.shape[1])
    # Without a norm, NumPy transforms float32 in doubles, which is slower.
    np.fft.rfft(frames, norm="forward", out=spectra.view(np.complex64))
    powers = _work_array("powers", settings.mel_bands, len(frames))
    cepstra.band_powers(spectra, bounds, filters, band_spans, powers)
    np.log(powers, out=powers)
    features = np.empty((len(frames), settings.coefficients * (settings.deltas + 1)), np.float32)
    scratch = np.empty((2, lengths.max() + 2 * cepstra.DELTA_REACH))
    cepstra.cepstra_with_deltas(powers, bounds, cosines, settings.normalise, scratch, features)
    return [features[start:end] for start, end in pairwise(bounds.tolist())]


def _at_rate(sound: Sound, rate: int) -> Sound:
    if sound.rate == rate:
        return sound
    levelled = sound.samples * np.float32(1 / sound.peak)
    return Sound(soxr.resample(levelled, sound.rate, rate), rate, 1)


def _trimmed(sounds: list[Sound], settings: FeatureSettings) -> tuple[Floats, Positions]:
    """The sounds end to end, each scaled to a peak of 1, and the span of each one's loud part."""
    hop, reach = (round(s * settings.sample_rate) for s in (_TRIM_HOP_S, _TRIM_WINDOW_S / 2))
    # np.concatenate would hand the GIL over for each sound.
    samples = np.frombuffer(bytearray().join(sound.samples.data for sound in sounds), np.float32)
    bounds = _bounds(len(sound.samples) for sound in sounds)
    cepstra.scale(samples, bounds, np.array([1 / sound.peak for sound in sounds], np.float32))
    energies, spans = np.empty(len(samples) // hop + 1, np.float32), np.empty((len(sounds), 2), int)
    cepstra.loud_spans(samples, bounds, hop, reach, 10 ** (-settings.trim_db / 10), energies, spans)
    return samples, spans


def _work_array(name: str, n_rows: int, n_columns: int) -> Floats:
    """The thread's own, kept between batches: mapping fresh memory takes as long as the FFT."""
    size = n_rows * n_columns
    if len(getattr(_work, name, ())) < size:
        setattr(_work, name, np.empty(2 * size, np.float32))
    return getattr(_work, name)[:size].reshape(n_rows, n_columns)


def _bounds(lengths: Iterable[int]) -> Positions:
    return np.array([0, *accumulate(lengths)], np.intp)


@cache
def _matrices(settings: FeatureSettings) -> _Matrices:
    # Scaled to undo the transform's norm.
    taper = (np.hanning(settings.window + 1)[:-1] * settings.window).astype(np.float32)
    # A weight each for a bin's real and imaginary parts, whose squares add up to its power.
    filters = np.repeat(_mel_filters(settings).T, 2, axis=1).astype(np.float32, order="C")
    is_used = filters > 0
    first = is_used.argmax(axis=1)
    spans = np.column_stack([first, first + is_used.sum(axis=1)]).astype(np.uint64)
    bands, orders = np.arange(settings.mel_bands), np.arange(settings.coefficients)[:, None]
    cosines = np.cos(np.pi * orders * (bands + 0.5) / len(bands))
    # Orthonormal, and scaled to take natural logarithms to decibels.
    cosines *= np.sqrt(np.where(orders, 2, 1) / len(bands)) * 10 / np.log(10)
    return _Matrices(taper, filters, spans, cosines.astype(np.float32))


def _mel_filters(settings: FeatureSettings) -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's scale, which is linear to 1 kHz (15 mel) and then log."""
    log_step = np.log(6.4) / 27
    top = 15 + np.log(settings.sample_rate / 2000) / log_step
    mels = np.linspace(0, top, settings.mel_bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(settings.window, 1 / settings.sample_rate)[:, None]
    triangles = np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak))
    return np.maximum(triangles, 0) * 2 / (high - low)
