"""Shrink millions of trial scores to the rows that SQL needs, without changing its answers.

Scores are rounded down onto a short list of cuts and counted. The count at or above any cut is
still exact, so the only work is to choose cuts that include every score that can matter.
"""

import numpy as np

from cutline.kernels.compiling import compiled
from cutline.kernels.verification.sets import Floats, Integers

SAMPLE_SIZE = 8192
# Wider than the 1e-9 that SQL allows a rate over its limit.
MARGIN = 1e-8


def tail_cuts(scores: Floats, weights: Floats, shares: Floats) -> Floats:
    """The lowest score, and those round where the upper tail reaches each share of the weight.

    The whole tail of a study of 34,000 clips can be 60 million rows; these keep thousands.
    """
    sample = np.sort(scores[:: len(scores) // SAMPLE_SIZE + 1])
    total, kept = weights.sum(), int(1.2 * shares.max() * len(sample)) + 1
    while True:
        tail = np.flatnonzero(scores >= (sample[-kept] if kept < len(sample) else -np.inf))
        if kept >= len(sample) or weights[tail].sum() > (shares.max() + MARGIN) * total:
            break
        kept *= 2
    tail = tail[np.argsort(-scores[tail])]
    lasts = np.flatnonzero(np.diff(scores[tail], append=-np.inf))
    reached = np.cumsum(weights[tail])[lasts] / total
    bands = zip(*(reached.searchsorted(shares + edge) for edge in (-MARGIN, MARGIN)), strict=True)
    near = np.concatenate([np.arange(low - 1, high + 1) for low, high in bands])
    return np.unique(np.append(scores[tail[lasts[near.clip(0, len(lasts) - 1)]]], scores.min()))


def count_by_cut(
    scores: Floats, copies: Integers, group: Integers, cuts: Floats
) -> tuple[Integers, Floats, Integers]:
    """Rows of a group, the highest cut reached and the trials. No score is below every cut."""
    counts = np.zeros((group.max(initial=-1) + 1, len(cuts)), np.int64)
    _tally(scores, copies, group, cuts, counts)
    row, cut = np.nonzero(counts)
    return row, cuts[cut], counts[row, cut]


@compiled()
def _tally(
    scores: Floats, copies: Integers, group: Integers, cuts: Floats, counts: Integers
) -> None:
    for at in range(len(scores)):
        cut = 0
        while cut + 1 < len(cuts) and scores[at] >= cuts[cut + 1]:
            cut += 1
        counts[group[at], cut] += copies[at]
