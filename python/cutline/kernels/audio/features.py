"""MFCCs of clips: resample, find the word, take the cepstrum, add deltas, normalise."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.audio import cepstra, words
from cutline.kernels.audio.cepstra import Floats, Positions
from cutline.kernels.audio.decoding import Sound
from cutline.kernels.audio.hearing import at_rate
from cutline.settings.audio import KEEP_ALL_DB, FeatureSettings

_RUMBLE_HZ = 100
_work = threading.local()


class _Matrices(NamedTuple):
    taper: Floats
    filters: Floats
    spans: NDArray[np.uint64]
    cosines: Floats
    loudness: Floats


class _Words(NamedTuple):
    """Whole sounds' (bands, frames) end to end, and the frames of each one's word within it."""

    powers: Floats
    bounds: Positions
    spans: Positions
    is_pause: NDArray[np.bool_]


def mfccs(sounds: Sequence[Sound], settings: FeatureSettings) -> list[Floats]:
    """(frames, dimensions) of the word in each audible sound. Loudness changes nothing."""
    found = _words([at_rate(sound, settings.sample_rate) for sound in sounds], settings)
    words.close_pauses(found.powers, found.bounds, found.is_pause, found.spans)
    lengths = found.spans[:, 1] - found.spans[:, 0]
    bounds = _bounds(lengths.tolist())
    powers = _work_array("log_powers", settings.mel_bands, bounds[-1])
    cepstra.floored(found.powers, found.bounds[:-1] + found.spans[:, 0], bounds, powers)
    np.log(powers, out=powers)
    features = np.empty((bounds[-1], settings.coefficients * (settings.deltas + 1)), np.float32)
    scratch = np.empty((2, lengths.max() + 2 * cepstra.DELTA_REACH))
    cosines = _matrices(settings).cosines
    cepstra.cepstra_with_deltas(powers, bounds, cosines, settings.normalise, scratch, features)
    return [features[start:end] for start, end in pairwise(bounds.tolist())]


def word_samples(sound: Sound, settings: FeatureSettings) -> Floats:
    """The samples of the word in an audible sound, at the settings' rate."""
    sound = at_rate(sound, settings.sample_rate)
    found = _words([sound], settings)
    [(start, end)] = found.spans * settings.hop
    word = slice(max(start - settings.hop // 2, 0), min(end, len(sound.samples)))
    return sound.samples[word][~found.is_pause.repeat(settings.hop)[word]]


def _words(sounds: list[Sound], settings: FeatureSettings) -> _Words:
    matrices, hop = _matrices(settings), settings.hop
    # np.concatenate would hand the GIL over for each sound.
    samples = np.frombuffer(bytearray().join(sound.samples.data for sound in sounds), np.float32)
    sample_bounds = _bounds(len(sound.samples) for sound in sounds)
    bounds = _bounds(len(sound.samples) // hop + 1 for sound in sounds)
    gains = np.array([1 / sound.peak for sound in sounds], np.float32)
    frames = _work_array("frames", bounds[-1], settings.window)
    cepstra.tapered_frames(samples, sample_bounds, gains, hop, matrices.taper, bounds, frames)
    spectra = _work_array("spectra", len(frames), matrices.filters.shape[1])
    # Without a norm, NumPy transforms float32 in doubles, which is slower.
    np.fft.rfft(frames, norm="forward", out=spectra.view(np.complex64))
    powers = _work_array("powers", settings.mel_bands, len(frames))
    cepstra.band_powers(spectra, matrices.filters, matrices.spans, powers)
    is_pause = np.zeros(len(frames), bool)
    if settings.trim_db == KEEP_ALL_DB:
        return _Words(powers, bounds, np.array([_not_flat(s, hop) for s in sounds]), is_pause)
    spans = np.empty((len(sounds), 2), np.intp)
    frame_rate, share = settings.sample_rate / hop, 10 ** (-settings.trim_db / 10)
    scratch = _work_array("scratch", words.SCRATCH_ROWS, len(frames))
    words.find_words(powers, bounds, matrices.loudness, frame_rate, share, scratch, spans, is_pause)
    return _Words(powers, bounds, spans, is_pause)


def _not_flat(sound: Sound, hop: int) -> tuple[int, int]:
    """The frames from the first change in the samples to the last."""
    changes = np.flatnonzero(np.diff(sound.samples))
    return (changes[0] // hop, (changes[-1] + 2) // hop + 1) if len(changes) else (0, 1)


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
    # A band's width turns its power into energy. A second factor of it lifts the high bands, where
    # consonants are weak beside vowels. Rumble and mains hum do not count at all.
    edges = _mel_edges(settings)
    loudness = ((edges[2:] - edges[:-2]) / 1000) ** 2 * (edges[1:-1] > _RUMBLE_HZ)
    return _Matrices(taper, filters, spans, cosines.astype(np.float32), loudness.astype(np.float32))


def _mel_edges(settings: FeatureSettings) -> NDArray[np.float64]:
    """Frequencies evenly spaced on Slaney's scale: linear to 1 kHz (15 mel), and then log."""
    log_step = np.log(6.4) / 27
    top = 15 + np.log(settings.sample_rate / 2000) / log_step
    mels = np.linspace(0, top, settings.mel_bands + 2)
    return np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))


def _mel_filters(settings: FeatureSettings) -> NDArray[np.float64]:
    """Triangles of equal area."""
    edges = _mel_edges(settings)
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(settings.window, 1 / settings.sample_rate)[:, None]
    triangles = np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak))
    return np.maximum(triangles, 0) * 2 / (high - low)
