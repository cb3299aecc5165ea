"""Count each class down the scores: sort the two apart, and merge them."""

import numpy as np
import pyarrow as pa

from cutline.kernels.compiling import kernel
from cutline.kernels.metrics.sorting import ascending
from cutline.kernels.parallel import thread_map

_EVENTS_WORTH_THREADS = 200_000


def count_steps(
    scores: np.ndarray, signed_weights: np.ndarray, every_score: bool
) -> dict[str, pa.Array]:
    """The columns of the macro `threshold_counts`. An event with no label has a weight of 0.

    Without `every_score`, only the first step, the last and those with a positive are given.
    """
    parted = np.empty((2, len(scores)))
    middle = _part(scores, signed_weights, parted[0], parted[1])
    classes = [parted[:, :middle], parted[:, middle:]]
    list((thread_map if len(scores) >= _EVENTS_WORTH_THREADS else map)(_sort, classes))
    steps = np.empty((5, len(scores) + 1))
    count = _merge(parted[0], parted[1], middle, every_score, *steps)
    threshold, tp, fp, positives, negatives = steps[:, :count]

    unknown = classes[1][0][classes[1][1] == 0]
    if_flagged = threshold <= unknown[-1] if len(unknown) else None
    if_passed = threshold > unknown[0] if len(unknown) else None
    return {
        "threshold": pa.array(threshold),
        "tp": pa.array(tp, mask=if_flagged),
        "fp": pa.array(fp, mask=if_flagged),
        "fn": pa.array(tp[-1] - tp, mask=if_passed),
        "tn": pa.array(fp[-1] - fp, mask=if_passed),
        "positives": pa.array(positives),
        "negatives": pa.array(negatives),
    }


def _sort(events: np.ndarray) -> None:
    scores, weights = events
    if (weights[:1] == weights).all():
        scores.sort()
    else:
        order, scores[:] = ascending(scores)
        weights[:] = weights.take(order)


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
