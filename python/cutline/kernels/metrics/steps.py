"""Count each class down the scores: sort the two apart, and merge them."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from cutline.kernels.compiling import kernel
from cutline.kernels.metrics.sorting import ascending, taken
from cutline.kernels.parallel import thread_map

COLUMNS = ["threshold", "tp", "fp", "fn", "tn", "positives", "negatives"]
# Scores, and weights that are negative for a negative and 0 with no label.
Events = Sequence[np.ndarray]

_EVENTS_WORTH_THREADS = 200_000


def count_steps(blocks: Sequence[Events], every_score: bool) -> pa.Array:
    """For each block, the rows of the macro `threshold_counts`.

    Without `every_score`, only the first, the last and those with a positive are given.
    """
    # The blocks share one array, because joining theirs would take longer than counting.
    steps = np.empty((len(COLUMNS), sum(len(scores) + 1 for scores, _ in blocks)))
    ends = [0]
    has_unknown = False
    for scores, signed_weights in blocks:
        scores, weights, middle = _sorted_by_class(scores, signed_weights)
        threshold, tp, fp, _, _, *at_score = steps[:, ends[-1] :]
        count = _merge(scores, weights, middle, every_score, threshold, tp, fp, *at_score)
        threshold, tp, fp, fn, tn, _, _ = steps[:, ends[-1] : ends[-1] + count]
        np.subtract(tp[-1], tp, out=fn)
        np.subtract(fp[-1], fp, out=tn)
        if len(unknown := scores[weights == 0]):
            has_unknown = True
            tp[threshold <= unknown[-1]] = fp[threshold <= unknown[-1]] = np.nan
            fn[threshold > unknown[0]] = tn[threshold > unknown[0]] = np.nan
        ends.append(ends[-1] + count)
    columns = [pa.array(column, from_pandas=has_unknown) for column in steps[:, : ends[-1]]]
    return pa.ListArray.from_arrays(ends, pa.StructArray.from_arrays(columns, COLUMNS))


def _sorted_by_class(
    scores: np.ndarray, signed_weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, int]:
    """Scores, weights and the number of positives, which come first. Each class ascends."""
    parted = np.empty((2, len(scores)))
    middle = _part(scores, signed_weights, *parted)
    each = thread_map if len(scores) >= _EVENTS_WORTH_THREADS else map
    list(each(_sort, [parted[:, :middle], parted[:, middle:]]))
    return parted[0], parted[1], middle


def _sort(events: np.ndarray) -> None:
    scores, weights = events
    if (weights[:1] == weights).all():
        scores.sort()
    else:
        order, scores[:] = ascending(scores)
        weights[:] = taken(weights, order)


@kernel
def _part(
    scores: np.ndarray, signed_weights: np.ndarray, to_scores: np.ndarray, to_weights: np.ndarray
) -> int:
    """Copy the positives to the front, and give their number."""
    front, back = 0, len(scores) - 1
    for row in range(len(scores)):
        is_positive = signed_weights[row] > 0
        place = np.uint64(front if is_positive else back)
        to_scores[place], to_weights[place] = scores[row], abs(signed_weights[row])
        front += is_positive
        back -= not is_positive
    return front


@kernel
def _merge(
    scores: np.ndarray,
    weights: np.ndarray,
    middle: int,
    every_score: bool,
    threshold: np.ndarray,
    tp: np.ndarray,
    fp: np.ndarray,
    positives: np.ndarray,
    negatives: np.ndarray,
) -> int:
    """Write the steps, and give their number. The positives end at `middle`."""
    next_positive, next_negative, step = middle - 1, len(scores) - 1, np.uint64(0)
    last, all_up, all_across, up, across = np.inf, 0.0, 0.0, 0.0, 0.0
    threshold[0], tp[0], fp[0], positives[0], negatives[0] = last, 0.0, 0.0, 0.0, 0.0
    # Which class comes next cannot be foreseen, so the loop selects where it might branch.
    for _ in range(len(scores)):
        is_higher = scores[np.uint64(max(next_positive, 0))] > scores[np.uint64(next_negative)]
        is_positive = (next_positive >= 0) & (is_higher | (next_negative < middle))
        row = np.uint64(next_positive if is_positive else next_negative)
        next_positive -= is_positive
        next_negative -= not is_positive
        if scores[row] != last:
            step += np.uint64(every_score | (up > 0) | (step == 0))
            last, up, across = scores[row], 0.0, 0.0
        rise = weights[row] * is_positive
        run = weights[row] - rise
        all_up, all_across, up, across = all_up + rise, all_across + run, up + rise, across + run
        threshold[step], tp[step], fp[step] = last, all_up, all_across
        positives[step], negatives[step] = up, across
    return int(step) + 1
