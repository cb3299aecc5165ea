"""The compiled steps of `features.mfcc`. They allocate nothing, and fill the arrays given to them.

As NumPy calls they would hand the GIL over so often that a second thread gained nothing.
"""

import numpy as np
from numpy.typing import NDArray

from cutline.compiling import summing_kernel

Floats = NDArray[np.float32]

_DYNAMIC_RANGE = np.float32(1e-8)  # 80 dB
_LEAST_POWER = np.float32(1e-10)
# A coefficient that varies less than this is steady, and scaling it would only magnify rounding.
_LEAST_DEVIATION = 1e-3
# The value, slope and curvature of polynomials fitted to nine frames (Savitzky-Golay).
_REACH = np.arange(-4, 5)
_DELTA_WEIGHTS = np.array([_REACH == 0, _REACH / 60, (3 * _REACH**2 - 20) / 462])


@summing_kernel
def loud_span(
    samples: Floats, gain: np.float32, hop: int, reach: int, share: float, energies: Floats
) -> tuple[int, int]:
    """From the first to the last frame with `share` of the loudest frame's energy, in samples."""
    loudest = np.float32(0)
    for frame in range(len(energies)):
        near = samples[max(frame * hop - reach, 0) : frame * hop + reach]
        energy = np.float32(0)
        for k in range(len(near)):
            energy += (near[k] * gain) * (near[k] * gain)
        energies[frame] = energy
        loudest = max(loudest, energy)
    first, last = 0, len(energies) - 1
    while energies[first] < loudest * share:
        first += 1
    while energies[last] < loudest * share:
        last -= 1
    return first * hop, (last + 1) * hop


@summing_kernel
def tapered_frames(samples: Floats, gain: np.float32, hop: int, taper: Floats, out: Floats) -> None:
    """Overlapping frames, each centred on a multiple of the hop. `out` starts as zeros."""
    for frame in range(len(out)):
        start = frame * hop - len(taper) // 2
        skipped = max(-start, 0)
        inside = samples[start + skipped : start + len(taper)]
        weights, row = taper[skipped:], out[frame, skipped:]
        for k in range(len(inside)):
            row[k] = inside[k] * gain * weights[k]


@summing_kernel
def log_powers(spectra: Floats, filters: Floats, spans: NDArray[np.uint64], out: Floats) -> None:
    """Each band's weighted sum of squares. `filters[band]` is zero outside `spans[band]`."""
    highest = np.float32(0)
    for frame in range(len(spectra)):
        for band in range(len(filters)):
            total = np.float32(0)
            for k in range(spans[band, 0], spans[band, 1]):
                total += spectra[frame, k] * spectra[frame, k] * filters[band, k]
            out[frame, band] = total
            highest = max(highest, total)
    floor = max(highest * _DYNAMIC_RANGE, _LEAST_POWER)
    for frame in range(len(spectra)):
        for band in range(len(filters)):
            out[frame, band] = np.log(max(out[frame, band], floor))


@summing_kernel
def cepstrum_with_deltas(powers: Floats, cosines: Floats, normalise: bool, out: Floats) -> None:
    """`out` is (dimensions, frames): the coefficients, then their deltas of each order."""
    n_coefficients, n = len(cosines), len(powers)
    for row in range(n_coefficients):
        for frame in range(n):
            value = np.float32(0)
            for band in range(cosines.shape[1]):
                value += cosines[row, band] * powers[frame, band]
            out[row, frame] = value
    for row in range(n_coefficients, len(out)):
        order, source = divmod(row, n_coefficients)
        for frame in range(n):
            total = 0.0
            for k in range(len(_REACH)):
                nearby = min(max(frame + _REACH[k], 0), n - 1)
                total += _DELTA_WEIGHTS[order, k] * out[source, nearby]
            out[row, frame] = total
    for row in range(len(out) if normalise else 0):
        total = squares = 0.0
        for frame in range(n):
            total += out[row, frame]
        mean = total / n
        for frame in range(n):
            squares += (out[row, frame] - mean) * (out[row, frame] - mean)
        scale = 1 / max(np.sqrt(squares / n), _LEAST_DEVIATION)
        for frame in range(n):
            out[row, frame] = (out[row, frame] - mean) * scale
