"""Work many candidate policies' review queues through the same days.

`classifier__queue` does this in plain SQL for the chosen policy, and a dbt test compares them.
"""

import numpy as np

from cutline.kernels.udf import Block

MEASURES = ("arrivals", "judged", "positives", "negatives", "unknowns", "stakes")
QUEUE_FIGURES = (
    "reviews_per_day",
    "busiest_day",
    "daily_variance",
    "load_variance",
    "excess_variance",
    "capacity",
    "overflow_per_day",
    "max_wait_days",
)
COLUMNS = (
    *(f"{part}_{measure}" for part in ("queued", "spilled") for measure in MEASURES),
    *QUEUE_FIGURES,
)
_ROUNDING = 1e-6


def work_queues(
    cells: Block, days: Block, candidates: Block, week: np.ndarray, overflow: str
) -> Block:
    """Each candidate's COLUMNS. It queues the cells from its review cut that it does not block.

    `week` has the capacities from Monday, and is empty if there is no limit. A day's `scale` turns
    its cells' arrivals into its whole traffic.
    """
    by_day = np.argsort(days["day_key"])
    day_keys, scale = days["day_key"][by_day], days["scale"][by_day]
    keys, ranks = np.unique(-cells["review_key"], return_inverse=True)
    # One number orders the cells by day, and within a day from the highest key down.
    day_starts = np.arange(len(day_keys)) * (len(keys) + 1)
    places = day_starts[np.searchsorted(day_keys, cells["day_key"])] + ranks
    order = np.argsort(places, kind="stable")
    places, block_keys = places[order], cells["block_key"][order]
    measures = np.array([cells[measure][order] for measure in MEASURES])
    depths = np.searchsorted(keys, -candidates["review_cut"], side="right")

    found = np.zeros((len(COLUMNS), len(depths)))
    block_cuts = np.where(_queues_something(cells, candidates), candidates["block_cut"], -np.inf)
    for block_cut in np.unique(block_cuts):
        which = np.flatnonzero(block_cuts == block_cut)
        is_kept = block_keys < block_cut
        ties, totals = _running_totals(places[is_kept], measures[:, is_kept])
        tops = totals[:, None, np.searchsorted(ties, day_starts)]
        bottoms = np.searchsorted(ties, day_starts + depths[which, None])
        found[: len(MEASURES), which] = [
            (total[bottoms] - top).sum(axis=1) for total, top in zip(totals, tops, strict=True)
        ]
        queued = totals[0][bottoms] - tops[0]
        weeks = np.ceil(candidates["capacity_factor"][which, None] * _or_zeros(week))
        capacity = weeks[:, day_keys % 7]
        excess = queued * scale - capacity
        over = np.where((excess > _ROUNDING) & (len(week) > 0), excess, 0)
        waits = np.zeros(len(which))
        if over.any() and overflow == "carry":
            waits = _longest_waits(excess, weeks, day_keys % 7)
        elif over.any():
            # Reviewers start with the events that the overflow rule would serve worst.
            first = tops[0] + (queued - over / scale if overflow == "pass" else 0 * over)
            found[len(MEASURES) : 2 * len(MEASURES), which] = _between(totals, first, over / scale)
        found[2 * len(MEASURES) :, which] = (
            (queued * scale).mean(axis=1),
            (queued * scale).max(axis=1),
            *_variances(queued * scale),
            _variances(excess)[1],
            weeks.mean(axis=1) if len(week) else np.full(len(which), np.nan),
            over.mean(axis=1),
            waits,
        )
    traffic = np.bincount(np.searchsorted(day_keys, cells["day_key"]), cells["arrivals"]) @ scale
    return dict(zip(COLUMNS, found, strict=True)) | {
        "n_days": np.full(len(depths), len(day_keys)),
        "traffic_per_day": np.full(len(depths), traffic / len(day_keys)),
    }


def _queues_something(cells: Block, candidates: Block) -> np.ndarray:
    """The other candidates can all be worked out at once, as if they blocked everything."""
    order = np.argsort(cells["block_key"])
    highest = np.maximum.accumulate(np.append(-np.inf, cells["review_key"][order]))
    n_unblocked = np.searchsorted(cells["block_key"][order], candidates["block_cut"])
    return np.asarray(highest[n_unblocked] >= candidates["review_cut"])


def _variances(loads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row of daily loads: their variance, and that of the macro `lasting_variance`."""
    n_days = loads.shape[1]
    of_days = loads.var(axis=1, ddof=min(n_days - 1, 1))
    if n_days < 14:
        return of_days, of_days
    totals = np.cumsum(np.pad(loads - loads.mean(axis=1, keepdims=True), [(0, 0), (1, 0)]), axis=1)
    squares = np.square(totals[:, 7:] - totals[:, :-7]).sum(axis=1)
    of_weeks = squares / 7 * n_days / (n_days - 6) / (n_days - 7)
    return of_days, of_days + max(150 / n_days, 1) * np.maximum(of_weeks - 1.2 * of_days, 0)


def _or_zeros(week: np.ndarray) -> np.ndarray:
    return week if len(week) else np.zeros(7)


def _running_totals(places: np.ndarray, measures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct places, and each measure's total before each of them and after the last."""
    edges = np.flatnonzero(np.diff(places, prepend=-1, append=-1))
    totals = np.zeros((len(measures), len(places) + 1))
    np.cumsum(measures, axis=1, out=totals[:, 1:])
    return places[edges[:-1]], totals[:, edges] if len(places) else totals


def _between(totals: np.ndarray, first: np.ndarray, length: np.ndarray) -> list[np.ndarray]:
    """Each measure along a stretch of the arrivals. Tied events share alike in a part of them."""
    return [
        (np.interp(first + length, totals[0], total) - np.interp(first, totals[0], total)).sum(1)
        for total in totals
    ]


def _longest_waits(excess: np.ndarray, weeks: np.ndarray, weekdays: np.ndarray) -> np.ndarray:
    """First in, first out: the last item of a backlog waits until all of it has been reviewed."""
    net = np.cumsum(excess, axis=1)
    backlogs = net - np.minimum.accumulate(np.minimum(net, 0), axis=1) - _ROUNDING
    longest = np.zeros(len(excess))
    for weekday in np.unique(weekdays):
        backlog = backlogs[:, weekdays == weekday].max(axis=1)
        ahead = np.cumsum(weeks[:, (weekday + 1 + np.arange(7)) % 7], axis=1)
        whole_weeks, rest = np.divmod(backlog, ahead[:, -1])
        wait = 7 * whole_weeks + 1 + (ahead < rest[:, None]).sum(axis=1)
        longest = np.maximum(longest, np.where(backlog > 0, wait, 0))
    return longest
