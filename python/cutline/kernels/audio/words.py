"""Find the word or phrase in a recording, from the powers of its mel bands.

It assumes only that words are the strongest sounds that last, so it serves any language or voice.
Like `cepstra`, it allocates nothing and takes a batch of clips laid end to end.
"""

import numpy as np
from numpy.typing import NDArray

from cutline.kernels.audio.cepstra import Floats, Positions
from cutline.kernels.compiling import summing_kernel

# Bands are pooled into this many, in each of which the background has a level of its own.
POOLS = 13
SCRATCH_ROWS = POOLS + 7

# A sound that does not last this long is a click.
_CLICK_S = 0.07
_SMOOTHING_S = 0.13
# The background is what lies this far from any frame with this share of the peak.
_GUARD_S, _CORE_SHARE = 0.15, 0.05
# A level that the background holds without a break for this long is no weak syllable.
_HELD_S = 0.5
# How far noise rises above the level that it holds, and above the highest that it was seen at.
_OVER_HELD, _OVER_HIGHEST = 6.0, 1.5
# A whole syllable joins the phrase across a pause this long, and a lesser sound across less.
_SYLLABLE_S, _PAUSE_S = 0.15, 1.2
# A sound with these shares of a syllable's mass and of its power is a word, and joins across any.
_WORD_MASS, _WORD_POWER = 0.3, 0.03
# A pause keeps this much at each end, so that how long a speaker waits does not move the score.
_PAUSE_END_S = 0.1


@summing_kernel
def find_words(
    powers: Floats,
    bounds: Positions,
    weights: Floats,
    frame_rate: float,
    share: float,
    scratch: Floats,
    spans: Positions,
    is_pause: NDArray[np.bool_],
) -> None:
    """Fill `spans` with each word's first frame and the one after its last, counted in its clip.

    `is_pause` comes in false, and is set for the frames within a span that are to be left out.
    `powers` is (bands, frames), and clicks within a word are turned down in it. The word's ends
    have `share` of its peak. `scratch` has `SCRATCH_ROWS` rows, none shorter than any clip.
    """
    for clip in range(len(spans)):
        start, n = bounds[clip], bounds[clip + 1] - bounds[clip]
        raw, lasting = scratch[POOLS, :n], scratch[POOLS + 1, :n]
        loudness, spare = scratch[POOLS + 2, :n], scratch[POOLS + 3, :n]
        _pool(powers, start, weights, scratch, raw)
        _open(raw, min(round(_CLICK_S * frame_rate), n), spare, lasting)
        for frame in range(n):
            # From here on, the share of each frame's power that lasts.
            lasting[frame] = min(2 * lasting[frame] / raw[frame], 1) if raw[frame] else 1
        for pool in range(POOLS):
            _smooth(scratch[pool, :n], lasting, int(_SMOOTHING_S * frame_rate / 2), spare)
        _above_background(scratch, frame_rate, spare, loudness)
        first, last = _strongest_sounds(loudness, raw, lasting, frame_rate, share, spare)
        spans[clip, 0], spans[clip, 1] = max(first - 1, 0), min(last + 2, n)
        reach = round(_PAUSE_END_S * frame_rate)
        _mark_pauses(spare[first : last + 1], reach, is_pause[start + first :])

        loudest = np.float32(0)
        for frame in range(first, last + 1):
            loudest = max(loudest, raw[frame] * lasting[frame])
        for frame in range(spans[clip, 0], spans[clip, 1]):
            if lasting[frame] < 0.25 and raw[frame] > loudest / 2:
                for band in range(len(powers)):
                    powers[band, start + frame] *= lasting[frame] / 2


@summing_kernel
def close_pauses(
    powers: Floats, bounds: Positions, is_pause: NDArray[np.bool_], spans: Positions
) -> None:
    """Move each span's frames together over its pauses, and end it earlier."""
    for clip in range(len(spans)):
        start = bounds[clip]
        kept = start + spans[clip, 0]
        for frame in range(kept, start + spans[clip, 1]):
            if not is_pause[frame]:
                for band in range(len(powers) if kept < frame else 0):
                    powers[band, kept] = powers[band, frame]
                kept += 1
        spans[clip, 1] = kept - start


@summing_kernel
def _pool(powers: Floats, start: int, weights: Floats, pools: Floats, total: Floats) -> None:
    for frame in range(len(total)):
        total[frame] = 0
    for pool in range(POOLS):
        own = pools[pool]
        for frame in range(len(total)):
            own[frame] = 0
        for band in range(len(powers) * pool // POOLS, len(powers) * (pool + 1) // POOLS):
            values, weight = powers[band, start:], weights[band]
            for frame in range(len(total)):
                own[frame] += weight * values[frame]
        for frame in range(len(total)):
            total[frame] += own[frame]


@summing_kernel
def _open(values: Floats, width: int, spare: Floats, out: Floats) -> None:
    """The highest level that each frame shares with a run of `width`: a morphological opening."""
    for frame in range(len(values)):
        spare[frame], out[frame] = values[frame], 0
    n_runs = len(values) - max(width, 1) + 1
    for step in range(width):
        later = values[step:]
        for frame in range(n_runs):
            spare[frame] = min(spare[frame], later[frame])
    for step in range(max(width, 1)):
        later = out[step:]
        for frame in range(n_runs):
            later[frame] = max(later[frame], spare[frame])


@summing_kernel
def _smooth(values: Floats, gains: Floats, reach: int, spare: Floats) -> None:
    """Replace `values` with the mean of `values * gains` over the frames within `reach`."""
    n = len(values)
    for frame in range(n):
        spare[frame], values[frame] = values[frame] * gains[frame], 0
    for step in range(-reach, reach + 1):
        source, target = spare[max(step, 0) :], values[max(-step, 0) :]
        for frame in range(n - abs(step)):
            target[frame] += source[frame]
    for frame in range(n):
        values[frame] /= np.float32(min(frame, reach) + min(n - 1 - frame, reach) + 1)


@summing_kernel
def _above_background(pools: Floats, frame_rate: float, spare: Floats, out: Floats) -> None:
    """Each frame's power above the background. A clip that is all word has none to take off."""
    n, guard = len(out), round(_GUARD_S * frame_rate)
    for frame in range(n):
        out[frame] = 0
    for pool in range(POOLS):
        _add_excess(pools[pool], _extremes(pools[pool, :n])[0], out)
    core = _extremes(out)[1] * _CORE_SHARE
    # Each frame's distance from the core, looking back and then ahead.
    for frame in range(n):
        spare[frame] = 0 if out[frame] >= core else spare[frame - 1] + 1 if frame else n + guard
    for frame in range(n - 2, -1, -1):
        spare[frame] = min(spare[frame], spare[frame + 1] + 1)
    for frame in range(n):
        out[frame] = 0
    for pool in range(POOLS):
        own, quiet, held = pools[pool], pools[POOLS + 4, :n], pools[POOLS + 5, :n]
        lowest = np.float32(np.inf)
        for frame in range(n):
            quiet[frame] = own[frame] if spare[frame] > guard else 0
            lowest = min(lowest, own[frame] if spare[frame] > guard else lowest)
        _open(quiet, min(round(_HELD_S * frame_rate), n), pools[POOLS + 6], held)
        steady = max(_extremes(held)[1], lowest)
        level = min(_extremes(quiet)[1] * _OVER_HIGHEST, steady * _OVER_HELD)
        _add_excess(own, np.float32(level), out)


@summing_kernel
def _strongest_sounds(
    loudness: Floats, raw: Floats, lasting: Floats, frame_rate: float, share: float, masses: Floats
) -> tuple[int, int]:
    """The first and last frame of the weightiest sounds, with those near enough to belong to them.

    A sound is a run of frames with `share` of the peak. Its mass is the sum of their amplitudes,
    less where its power comes in a burst, as a knock's does. `masses` gets it for each frame.
    """
    n, least = len(loudness), _extremes(loudness)[1] * share
    start, most, syllable, top = 0, 0.0, 0.0, 0.0
    while start < n:
        end, mass, peak, power, kept = start, 0.0, 0.0, 1e-30, 1e-30
        while end < n and loudness[end] >= least:
            mass, peak = mass + np.sqrt(loudness[end]), max(peak, np.sqrt(loudness[end]))
            power, kept = power + raw[end], kept + raw[end] * lasting[end]
            end += 1
        mass *= np.sqrt(kept / power)
        if mass > most:
            most, syllable, top = mass, min(mass, peak * _SYLLABLE_S * frame_rate), peak**2
        for frame in range(start, max(end, start + 1)):
            masses[frame] = mass
        start = max(end, start + 1)
    if not most:
        return 0, n - 1
    first, last, pause = n, 0, _PAUSE_S * frame_rate / syllable
    for frame in range(n):
        if masses[frame] >= _WORD_MASS * syllable and loudness[frame] >= _WORD_POWER * top:
            first, last = min(first, frame), frame
    for frame in range(last + 1, n):
        if frame - last - 1 < pause * min(masses[frame], syllable):
            last = frame
    for frame in range(first - 1, -1, -1):
        if first - frame - 1 < pause * min(masses[frame], syllable):
            first = frame
    return first, last


@summing_kernel
def _mark_pauses(masses: Floats, reach: int, is_pause: NDArray[np.bool_]) -> None:
    """The frames between two sounds that are further than `reach` from both."""
    heard = 0
    for frame in range(len(masses)):
        if masses[frame] > 0:
            for between in range(heard + reach + 1, frame - reach):
                is_pause[between] = True
            heard = frame


@summing_kernel
def _add_excess(values: Floats, level: np.float32, out: Floats) -> None:
    for frame in range(len(out)):
        out[frame] += max(values[frame] - level, np.float32(0))


@summing_kernel
def _extremes(values: Floats) -> tuple[np.float32, np.float32]:
    lowest = highest = values[0]
    for frame in range(len(values)):
        lowest, highest = min(lowest, values[frame]), max(highest, values[frame])
    return lowest, highest
