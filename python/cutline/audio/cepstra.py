"""The compiled steps of `features.mfcc`. Each fills its last argument.

As NumPy products these would go to BLAS, whose own threads cost more than one clip's arithmetic.
"""

import numpy as np
from numpy.typing import NDArray

from cutline.audio.compiling import summing_kernel

Floats = NDArray[np.float32]

# A coefficient that varies less than this is steady, and scaling it would only magnify rounding.
_LEAST_DEVIATION = 1e-3
# The value, slope and curvature of polynomials fitted to nine frames (Savitzky-Golay).
_REACH = np.arange(-4, 5)
_DELTA_WEIGHTS = np.array([_REACH == 0, _REACH / 60, (3 * _REACH**2 - 20) / 462])


@summing_kernel
def band_powers(spectra: Floats, filters: Floats, spans: NDArray[np.uint64], out: Floats) -> None:
    """Each band's weighted sum of squares. `filters[band]` is zero outside `spans[band]`."""
    for frame in range(len(spectra)):
        for band in range(len(filters)):
            total = np.float32(0)
            for k in range(spans[band, 0], spans[band, 1]):
                total += spectra[frame, k] * spectra[frame, k] * filters[band, k]
            out[frame, band] = total


@summing_kernel
def cepstrum_with_deltas(log_powers: Floats, cosines: Floats, normalise: bool, out: Floats) -> None:
    """`out` is (dimensions, frames): the coefficients, then their deltas of each order."""
    n_coefficients, n = len(cosines), len(log_powers)
    for row in range(n_coefficients):
        for frame in range(n):
            value = np.float32(0)
            for band in range(cosines.shape[1]):
                value += cosines[row, band] * log_powers[frame, band]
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
