"""MFCCs of a clip: resample, trim silence, take the cepstrum, add deltas, normalise."""

from functools import cache
from typing import NamedTuple

import numpy as np
import soxr
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from cutline.audio.settings import FeatureSettings

Floats = NDArray[np.float32]

_TRIM_WINDOW_S, _TRIM_HOP_S = 0.128, 0.032
_DYNAMIC_RANGE = 1e-8  # 80 dB
_LEAST_POWER = 1e-10
# A coefficient that varies less than this is steady, and scaling it would only magnify rounding.
_LEAST_DEVIATION = 1e-3
# The slope and the curvature of polynomials fitted to nine frames (Savitzky-Golay).
_REACH = np.arange(-4, 5)
_DELTA_WEIGHTS = np.array(
    [_REACH == 0, _REACH / 60, (3 * _REACH**2 - 20) / 462],
    np.float32,
)


class _Matrices(NamedTuple):
    taper: Floats
    mel: Floats
    cosines: Floats


def mfcc(samples: Floats, rate: int, settings: FeatureSettings) -> Floats:
    """(frames, dimensions) for mono samples that are not all zero. Loudness changes nothing."""
    samples = samples / np.abs(samples).max()
    if rate != settings.sample_rate:
        samples = soxr.resample(samples, rate, settings.sample_rate)
    taper, mel, cosines = _matrices(settings)
    frames = _framed(_trimmed(samples, settings), settings.window, settings.hop)
    spectrum = np.fft.rfft(frames * taper).view(np.float32)
    power = np.square(spectrum, out=spectrum) @ mel
    floor = max(power.max() * _DYNAMIC_RANGE, _LEAST_POWER)
    cepstrum = np.log10(np.maximum(power, floor, out=power), out=power) @ cosines
    nearby = cepstrum.take(np.arange(len(cepstrum))[:, None] + _REACH, axis=0, mode="clip")
    features = (_DELTA_WEIGHTS[: settings.deltas + 1] @ nearby).reshape(len(cepstrum), -1)
    return _normalised(features) if settings.normalise else features


def _framed(samples: Floats, window: int, hop: int) -> Floats:
    """Overlapping frames, each centred on a multiple of the hop, with zeros past the ends."""
    padded = np.zeros(len(samples) + window, np.float32)
    padded[window // 2 :][: len(samples)] = samples
    return as_strided(padded, (len(samples) // hop + 1, window), (4 * hop, 4), writeable=False)


def _trimmed(samples: Floats, settings: FeatureSettings) -> Floats:
    hop = round(_TRIM_HOP_S * settings.sample_rate)
    frames = _framed(samples, round(_TRIM_WINDOW_S * settings.sample_rate), hop)
    energy = np.einsum("ij,ij->i", frames, frames)
    loud = np.flatnonzero(energy >= energy.max() * 10 ** (-settings.trim_db / 10))
    return samples[loud[0] * hop : (loud[-1] + 1) * hop]


def _normalised(features: Floats) -> Floats:
    centred = features - features.sum(axis=0, dtype=np.float64) / len(features)
    deviation = np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(features))
    return (centred / np.maximum(deviation, _LEAST_DEVIATION)).astype(np.float32)


@cache
def _matrices(settings: FeatureSettings) -> _Matrices:
    taper = np.hanning(settings.window + 1)[:-1]
    # A row each for a bin's real and imaginary parts, so that one product also adds their squares.
    mel = np.repeat(_mel_filters(settings), 2, axis=0)
    bands, orders = np.arange(settings.mel_bands), np.arange(settings.coefficients)
    cosines = np.cos(np.pi * np.outer(bands + 0.5, orders) / len(bands))
    # Orthonormal, and times 10 to take log10 to decibels.
    cosines *= 10 * np.sqrt(np.where(orders, 2, 1) / len(bands))
    return _Matrices(*(matrix.astype(np.float32) for matrix in (taper, mel, cosines)))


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
