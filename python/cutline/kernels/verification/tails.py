"""Shrink millions of trial scores to the few rows that SQL needs, without changing its answers.

Scores are rounded down onto a short list of cuts and counted. The count at or above any cut is
still exact, so the work here is only to choose cuts that include every score that can matter.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

SAMPLE_SIZE = 8192
# Wider than the 1e-9 that SQL allows a rate over its limit.
MARGIN = 1e-8


class Bins(NamedTuple):
    """Trial counts by rounded score and by the number of trials in the trial's account."""

    score: Floats
    is_exact: NDArray[np.bool_]  # Nothing was rounded down onto this score.
    account_trials: Integers
    n_trials: Integers


def _upper_tail(scores: Floats, weight: Floats, mass: float) -> tuple[Floats, Integers]:
    """The highest scores, ascending, and their columns: just over `mass` of the total weight."""
    flat = scores.ravel()
    sample = flat[:: flat.size // SAMPLE_SIZE + 1]
    sample = np.sort(sample[~np.isnan(sample)])
    kept = int(1.2 * mass * len(sample)) + 1
    while True:
        cutoff = sample[-kept] if kept < len(sample) else -np.inf
        cells = np.flatnonzero(flat >= cutoff)
        columns = cells % scores.shape[1]
        if cutoff == -np.inf or weight[columns].sum() > mass:
            values = flat[cells]
            order = np.argsort(values)
            return values[order], columns[order]
        kept *= 2


def bin_around_targets(scores: Floats, account: Integers, targets: Floats) -> tuple[Bins, Integers]:
    """Bin non_speech scores, keeping those near where the mean FAR crosses a target as they are.

    `scores` has a column for each clip of `account`, and NaN where there is no trial.
    Also returns each account's number of trials.
    """
    per_clip = len(scores) - np.isnan(scores).sum(axis=0)
    trials = np.bincount(account, per_clip).astype(np.int64)
    if not trials.any():
        return Bins(np.empty(0), np.empty(0, bool), trials[:0], trials[:0]), trials

    weight = 1 / (np.maximum(trials, 1) * np.count_nonzero(trials))
    values, columns = _upper_tail(scores, weight[account], targets.max() + MARGIN)
    owners = account[columns]
    firsts = np.flatnonzero(np.r_[True, values[1:] != values[:-1]])
    minus_far = -np.cumsum(weight[owners][::-1])[::-1][firsts]
    lows, highs = (minus_far.searchsorted(-targets + margin) for margin in (-MARGIN, MARGIN))
    near = [np.arange(low - 1, high + 2) for low, high in zip(lows, highs, strict=True)]
    cuts = np.unique(np.clip(np.concatenate([[0], *near]), 0, len(firsts) - 1))

    sizes, size_of = np.unique(trials, return_inverse=True)
    bin_of = np.repeat(np.arange(1, len(cuts) + 1), np.diff(firsts[cuts], append=len(values)))
    counts = np.bincount(
        bin_of * len(sizes) + size_of[owners], minlength=(len(cuts) + 1) * len(sizes)
    ).reshape(-1, len(sizes))
    counts[0] = sizes * np.bincount(size_of) - counts.sum(axis=0)

    score = np.r_[np.fmin.reduce(scores, axis=None), values[firsts[cuts]]]
    is_exact = np.r_[False, np.diff(cuts, append=len(firsts)) == 1]
    bins, size = np.nonzero(counts)
    return Bins(score[bins], is_exact[bins], sizes[size], counts[bins, size]), trials


def count_above_cuts(
    scores: Floats, group: Integers, cuts: Floats, exact_from: Floats
) -> tuple[Integers, Floats, Integers]:
    """Count each group's trials by the highest cut they reach, which is -inf if they reach none.

    `scores` has a column for each clip of `group`, which is sorted, and NaN where there is no
    trial. A score that reaches its column's `exact_from` gets a row of its own, unrounded.
    """
    floors = np.r_[-np.inf, cuts]
    starts = np.diff(group, prepend=-1) != 0
    groups, group_of = group[starts], np.cumsum(starts) - 1

    cells = np.flatnonzero(scores >= np.minimum(exact_from, cuts.min(initial=np.inf)))
    values, columns = scores.ravel()[cells], cells % scores.shape[1]
    is_exact = values >= exact_from[columns]
    bins = group_of[columns] * len(floors) + np.searchsorted(cuts, values, side="right")
    counts = np.bincount(bins[~is_exact], minlength=len(groups) * len(floors))
    counts = counts.reshape(-1, len(floors))
    per_clip = len(scores) - np.isnan(scores).sum(axis=0)
    lifted = np.bincount(group_of[columns], minlength=len(groups))
    counts[:, 0] = np.bincount(group_of, per_clip) - lifted

    row, floor = np.nonzero(counts)
    return (
        np.r_[groups[row], group[columns[is_exact]]],
        np.r_[floors[floor], values[is_exact]],
        np.r_[counts[row, floor], np.ones(is_exact.sum(), np.int64)],
    )
