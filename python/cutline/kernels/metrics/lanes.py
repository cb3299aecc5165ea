"""Kernels that carry a tile of bootstrap replicates through the events, one in each vector lane."""

import numpy as np

from cutline.kernels.compiling import compiled

LANES = 256

# Where each running value starts in the kernel's state. One array with constant offsets lets the
# compiler see that they do not overlap, which it must know to use vector instructions.
(
    _AUC,
    _PRECISION,
    _EER,
    _DCF,
    _TP,
    _MINUS_FP,
    _POSITIVES,
    _NEGATIVES,
    _PER_POSITIVE,
    _PER_NEGATIVE,
) = (row * LANES for row in range(10))
_STATE_SIZE = 10 * LANES
_TINY = 1e-300
# A draw is at most 255, so this many fit in 16 bits.
_LEAST_RUN, _MOST_COUNTED = 8, 257


def knots(scores: np.ndarray, is_positive: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Start and end of each run of equal scores that holds a positive. Scores must descend."""
    edges = np.flatnonzero(np.concatenate([[True], scores[1:] != scores[:-1], [True]]))
    runs = np.flatnonzero(np.logical_or.reduceat(is_positive, edges[:-1]))
    return edges[runs], edges[runs + 1]


@compiled()
def drawn_sums(columns: np.ndarray, offsets: np.ndarray, tile: np.ndarray) -> np.ndarray:
    """Each column's sum, with every row counted as often as it is drawn, as (columns, LANES)."""
    sums = np.zeros((len(columns), LANES))
    for column in range(len(columns)):
        _add_drawn(sums[column], columns[column], offsets, np.int64(0), len(offsets), tile)
    return sums


@compiled(fastmath={"contract"})
def _add_drawn(
    sums: np.ndarray,
    values: np.ndarray,
    offsets: np.ndarray,
    start: np.int64,
    end: int,
    tile: np.ndarray,
) -> None:
    # Four rows at a time, because loading and storing the sums is most of the work.
    rest = end - (end - start) % 4
    for row in range(start, rest, 4):
        a, b = tile[offsets[row] :], tile[offsets[row + 1] :]
        c, d = tile[offsets[row + 2] :], tile[offsets[row + 3] :]
        of_a, of_b, of_c, of_d = values[row], values[row + 1], values[row + 2], values[row + 3]
        for lane in range(LANES):
            sums[lane] = (
                sums[lane] + of_a * a[lane] + of_b * b[lane] + of_c * c[lane] + of_d * d[lane]
            )
    for row in range(rest, end):
        a, of_a = tile[offsets[row] :], values[row]
        for lane in range(LANES):
            sums[lane] += of_a * a[lane]


@compiled(fastmath={"contract"})
def _add_run(
    sums: np.ndarray,
    values: np.ndarray,
    offsets: np.ndarray,
    start: np.int64,
    end: int,
    tile: np.ndarray,
    counts: np.ndarray,
) -> None:
    """As `_add_drawn`. Equal values need only a count, which is a quarter as wide as a sum."""
    while end - start >= _LEAST_RUN:
        stop, last = start + 1, np.minimum(start + _MOST_COUNTED, end)
        while stop < last and values[stop] == values[start]:
            stop += 1
        if stop - start < _LEAST_RUN:
            break
        counts[:] = 0
        for row in range(start, stop):
            drawn = tile[offsets[row] :]
            for lane in range(LANES):
                counts[lane] += drawn[lane]
        value = values[start]
        for lane in range(LANES):
            sums[lane] += value * counts[lane]
        start = stop
    _add_drawn(sums, values, offsets, start, end, tile)


@compiled(error_model="numpy", fastmath={"contract"})
def ranking_tile(
    signed_weights: np.ndarray,
    offsets: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    tile: np.ndarray,
    class_totals: np.ndarray,
    prior: float,
) -> np.ndarray:
    """ROC AUC, average precision, EER and min DCF, as (4, LANES).

    The formulas are those of the macro `curve_metrics`, and tests hold both to scikit-learn.
    A negative event has a negative weight. `class_totals` holds the weight of the positives and
    of the negatives in each replicate; where either is 0 the result means nothing.
    """
    state = np.zeros(_STATE_SIZE)
    miss_cost = prior / min(prior, 1 - prior)
    alarm_cost = (1 - prior) / min(prior, 1 - prior)
    for lane in range(LANES):
        state[_EER + lane] = 1.0
        state[_DCF + lane] = miss_cost
    for lane in range(class_totals.shape[1]):
        state[_PER_POSITIVE + lane] = 1 / class_totals[0, lane]
        state[_PER_NEGATIVE + lane] = 1 / class_totals[1, lane]

    minus_fp, done = state[_MINUS_FP:], np.int64(0)
    run_counts = np.empty(LANES, np.uint16)
    for knot in range(len(starts)):
        # Between knots there are only negatives, and no metric can improve.
        if done < starts[knot]:
            _add_run(minus_fp, signed_weights, offsets, done, starts[knot], tile, run_counts)
        done = ends[knot]
        for event in range(starts[knot], done):
            counts, weight = tile[offsets[event] :], signed_weights[event]
            if weight > 0:
                for lane in range(LANES):
                    state[_POSITIVES + lane] += weight * counts[lane]
            else:
                for lane in range(LANES):
                    state[_NEGATIVES + lane] -= weight * counts[lane]

        for lane in range(LANES):
            positives, negatives = state[_POSITIVES + lane], state[_NEGATIVES + lane]
            tp, fp = state[_TP + lane] + positives, negatives - state[_MINUS_FP + lane]
            rise = positives * state[_PER_POSITIVE + lane]
            run = negatives * state[_PER_NEGATIVE + lane]
            fnr = 1 - tp * state[_PER_POSITIVE + lane]
            fpr = fp * state[_PER_NEGATIVE + lane]
            back = min(max((fpr - fnr) / (rise + run + _TINY), 0.0), 1.0)
            state[_AUC + lane] += rise * (1 - fpr + run / 2)
            state[_PRECISION + lane] += rise * tp / (tp + fp + _TINY)
            state[_EER + lane] = min(state[_EER + lane], max(fpr - back * run, fnr + back * rise))
            state[_DCF + lane] = min(state[_DCF + lane], miss_cost * fnr + alarm_cost * fpr)
            state[_TP + lane], state[_MINUS_FP + lane] = tp, -fp
            state[_POSITIVES + lane], state[_NEGATIVES + lane] = 0.0, 0.0
    return state[:_TP].reshape(4, LANES)
