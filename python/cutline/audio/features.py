"""MFCCs of a clip: resample, trim silence, take the cepstrum, add deltas, normalise."""

from functools import cache
from typing import NamedTuple

import numpy as np
import soxr
from numpy.typing import NDArray

from cutline.audio.cepstra import (
    Floats,
    cepstrum_with_deltas,
    log_powers,
    loud_span,
    tapered_frames,
)
from cutline.audio.settings import FeatureSettings

_TRIM_WINDOW_S, _TRIM_HOP_S = 0.128, 0.032


class _Matrices(NamedTuple):
    taper: Floats
    filters: Floats
    spans: NDArray[np.uint64]
    cosines: Floats


def mfcc(samples: Floats, rate: int, settings: FeatureSettings) -> Floats:
    """(frames, dimensions) for mono samples that are not all zero. Loudness changes nothing."""
    gain = np.float32(1) / np.abs(samples).max()
    if rate != settings.sample_rate:
        samples, gain = soxr.resample(samples * gain, rate, settings.sample_rate), np.float32(1)
    samples = _trimmed(np.ascontiguousarray(samples), gain, settings)
    taper, filters, spans, cosines = _matrices(settings)
    frames = np.zeros((len(samples) // settings.hop + 1, settings.window), np.float32)
    tapered_frames(samples, gain, settings.hop, taper, frames)
    # Without a norm, NumPy transforms float32 in doubles, which is slower.
    spectra = np.fft.rfft(frames, norm="forward")
    powers = np.empty((len(frames), settings.mel_bands), np.float32)
    log_powers(spectra.view(np.float32), filters, spans, powers)
    features = np.empty((settings.coefficients * (settings.deltas + 1), len(frames)), np.float32)
    cepstrum_with_deltas(powers, cosines, settings.normalise, features)
    return np.ascontiguousarray(features.T)


def _trimmed(samples: Floats, gain: np.float32, settings: FeatureSettings) -> Floats:
    hop, reach = (round(s * settings.sample_rate) for s in (_TRIM_HOP_S, _TRIM_WINDOW_S / 2))
    energies = np.empty(len(samples) // hop + 1, np.float32)
    start, end = loud_span(samples, gain, hop, reach, 10 ** (-settings.trim_db / 10), energies)
    return samples[start:end]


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
