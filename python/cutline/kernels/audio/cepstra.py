"""The compiled steps of `features.mfccs`. They allocate nothing, and fill the arrays given to them.

Each takes a batch of clips, laid end to end: clip i has the rows from `bounds[i]` to
`bounds[i + 1]`. A call for each clip would hand the GIL over so often that threads gained nothing.
"""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.compiling import summing_kernel

Floats = NDArray[np.float32]
Positions = NDArray[np.intp]

_DYNAMIC_RANGE = np.float32(1e-8)  # 80 dB
_LEAST_POWER = np.float32(1e-10)
# A coefficient that varies less than this is steady, and scaling it would only magnify rounding.
_LEAST_DEVIATION = 1e-3
# The slope and curvature of polynomials fitted to nine frames (Savitzky-Golay).
DELTA_REACH = 4
_OFFSETS = np.arange(-DELTA_REACH, DELTA_REACH + 1)
_DELTA_WEIGHTS = np.array([_OFFSETS / 60, (3 * _OFFSETS**2 - 20) / 462])


@summing_kernel
def tapered_frames(
    samples: Floats,
    sample_bounds: Positions,
    gains: Floats,
    hop: int,
    taper: Floats,
    bounds: Positions,
    out: Floats,
) -> None:
    """Overlapping frames of each clip, centred on multiples of the hop and padded with zeros."""
    for clip, gain in enumerate(gains):
        own = samples[sample_bounds[clip] : sample_bounds[clip + 1]]
        for frame in range(bounds[clip + 1] - bounds[clip]):
            start, row = frame * hop - len(taper) // 2, out[bounds[clip] + frame]
            skipped = max(-start, 0)
            inside = own[start + skipped : start + len(taper)]
            if len(inside) < len(row):
                for k in range(len(row)):
                    row[k] = 0
            weights, row = taper[skipped:], row[skipped:]
            for k in range(len(inside)):
                row[k] = inside[k] * gain * weights[k]


@summing_kernel
def band_powers(spectra: Floats, filters: Floats, spans: NDArray[np.uint64], out: Floats) -> None:
    """Weighted sums of squares, as (bands, frames). `filters[band]` is 0 outside `spans[band]`."""
    for frame in range(len(spectra)):
        for band in range(len(filters)):
            total = np.float32(0)
            for k in range(spans[band, 0], spans[band, 1]):
                total += spectra[frame, k] * spectra[frame, k] * filters[band, k]
            out[band, frame] = total


@summing_kernel
def floored(powers: Floats, starts: Positions, bounds: Positions, out: Floats) -> None:
    """Copy each clip's frames from `starts[clip]` on, raised to 80 dB under their peak."""
    for clip, start in enumerate(starts):
        n, highest = bounds[clip + 1] - bounds[clip], np.float32(0)
        for band in range(len(powers)):
            own = powers[band, start:]
            for frame in range(n):
                highest = max(highest, own[frame])
        floor = max(highest * _DYNAMIC_RANGE, _LEAST_POWER)
        for band in range(len(powers)):
            own, copy = powers[band, start:], out[band, bounds[clip] :]
            for frame in range(n):
                copy[frame] = max(own[frame], floor)


@summing_kernel
def cepstra_with_deltas(
    log_powers: Floats,
    bounds: Positions,
    cosines: Floats,
    normalise: bool,
    scratch: NDArray[np.float64],
    out: Floats,
) -> None:
    """`out` is (frames, dimensions): the coefficients, then their deltas of each order.

    `scratch` has two rows, each longer than any clip by `2 * DELTA_REACH`.
    """
    for clip in range(len(bounds) - 1):
        start, n = bounds[clip], bounds[clip + 1] - bounds[clip]
        padded, delta = scratch[0, : n + 2 * DELTA_REACH], scratch[1, :n]
        values, own = padded[DELTA_REACH : DELTA_REACH + n], out[start : start + n]
        for coefficient in range(len(cosines)):
            for frame in range(n):
                values[frame] = 0
            for band in range(cosines.shape[1]):
                powers, cosine = log_powers[band, start:], cosines[coefficient, band]
                for frame in range(n):
                    values[frame] += cosine * powers[frame]
            for k in range(DELTA_REACH):
                padded[k], padded[-1 - k] = values[0], values[-1]
            _write_dimension(values, normalise, own, coefficient)
            for order in range(1, out.shape[1] // len(cosines)):
                for frame in range(n):
                    total = 0.0
                    for k in range(2 * DELTA_REACH + 1):
                        total += _DELTA_WEIGHTS[order - 1, k] * padded[np.uintp(frame + k)]
                    delta[frame] = total
                _write_dimension(delta, normalise, own, order * len(cosines) + coefficient)


@summing_kernel
def _write_dimension(
    values: NDArray[np.float64], normalise: bool, out: Floats, dimension: int
) -> None:
    mean, factor = 0.0, 1.0
    if normalise:
        total = squares = 0.0
        for frame in range(len(values)):
            total += values[frame]
        mean = total / len(values)
        for frame in range(len(values)):
            squares += (values[frame] - mean) * (values[frame] - mean)
        factor = 1 / max(np.sqrt(squares / len(values)), _LEAST_DEVIATION)
    for frame in range(len(values)):
        out[frame, np.uintp(dimension)] = (values[frame] - mean) * factor
