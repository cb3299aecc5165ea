"""The occupancy area's fits, as SQL functions.

Those that walk forward answer for a date before they take in its rows, and report the last date
that they had taken in as `trained_through` (0 for none), which dbt tests compare with the date.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa

from cutline.errors import InputError
from cutline.kernels.occupancy.logistic import weights_by_date
from cutline.kernels.occupancy.transitions import Pairs, fit_transitions
from cutline.kernels.udf import BIGINT, BOOLEAN, DOUBLE, INTEGER, TEXT, Block, block_udf, rows

MAX_STOP_SPAN = 10_000
_SLOT_MINUTES = 5
_POLL = {
    "vehicle_number": INTEGER,
    "at_us": BIGINT,
    "stop_seq": INTEGER,
    "seats": INTEGER,
    "is_label": BOOLEAN,
}
_UPSTREAM = {"upstream_distance": INTEGER, "upstream_seats": INTEGER}
_DAY = {"date_number": INTEGER, "is_weekend": BOOLEAN, "minute_of_day": INTEGER}
_MOVE = _POLL | _UPSTREAM | _DAY
_HISTORY_MEANS = ("near_rate", "stop_rate", "wide_rate", "near_seats", "stop_seats", "seats_taken")

# The weights of `live` before any label: an average of two rates of history.
LIVE_PRIOR = {
    "intercept": 0.0,
    "near_log_odds": 0.6,
    "stop_log_odds": 0.4,
    "wide_log_odds": 0.0,
    "log_near_seats": 0.0,
    "log_upstream_seats": 0.0,
    "projected_seats": 0.0,
    "log_distance": 0.0,
}


def _doubles(*names: str) -> dict[str, pa.DataType]:
    return dict.fromkeys(names, DOUBLE)


@block_udf(
    args=[
        rows(
            fit_id=BIGINT,
            step=INTEGER,
            starts_full=BOOLEAN,
            **_doubles("n_pairs", "n_full", "prior_a", "prior_b"),
        ),
        DOUBLE,
    ],
    returns=rows(fit_id=BIGINT, a=DOUBLE, b=DOUBLE),
)
def cutline_fit_transitions(counts: Block, strength: float) -> Block:
    counts = _take(counts, np.lexsort((counts["step"], counts["starts_full"])))
    fit_id, first, fit = np.unique(counts["fit_id"], return_index=True, return_inverse=True)
    pairs = Pairs(fit, counts["step"], counts["starts_full"], counts["n_pairs"], counts["n_full"])
    prior = np.column_stack([counts["prior_a"][first], counts["prior_b"][first]])
    a, b = fit_transitions(pairs, prior, strength).T
    return {"fit_id": fit_id, "a": a, "b": b}


@block_udf(
    args=[rows(date_number=INTEGER, score=DOUBLE, n_labels=BIGINT, n_full=BIGINT)],
    returns=rows(
        date_number=INTEGER,
        trained_through=INTEGER,
        n_labels=BIGINT,
        n_full=BIGINT,
        **_doubles("lower_score", "upper_score", "lower_value", "upper_value"),
    ),
)
def cutline_isotonic_by_date(labels: Block) -> Block:
    """For each date but the first, the linear pieces of the fit on earlier dates."""
    from cutline.kernels.occupancy.growing_isotonic import GrowingIsotonic

    scores, position = np.unique(labels["score"], return_inverse=True)
    fit = GrowingIsotonic(scores)
    seen = {"trained_through": 0, "n_labels": 0, "n_full": 0}
    pieces = []
    for date, today in _by_date({**labels, "position": position}):
        knots, values = fit.knots()
        edges, heights = np.r_[-np.inf, knots, np.inf], np.r_[values[:1], values, values[-1:]]
        fitted = {
            "lower_score": edges[:-1][: len(heights)],
            "upper_score": edges[1:][: len(heights)],
            "lower_value": heights[:-1],
            "upper_value": heights[1:],
        }
        pieces.append(_labelled(fitted, date_number=date, **seen))
        today = _take(today, np.argsort(today["position"]))
        fit.add(today["position"], today["n_full"], today["n_labels"])
        seen = {name: seen[name] + today[name].sum() for name in ("n_labels", "n_full")}
        seen["trained_through"] = date
    return _stacked(pieces)


@block_udf(
    args=[rows(**_POLL, is_move=BOOLEAN), BIGINT, BIGINT],
    returns=rows(**_POLL, **_UPSTREAM),
    threaded=True,
)
def cutline_sight_upstream(polls: Block, lead_us: int, window_us: int) -> Block:
    """A route's moves, in order of time. Each label has its upstream bus."""
    from cutline.kernels.occupancy.upstream import nearest_upstream

    polls = _take(polls, np.argsort(polls["at_us"], kind="stable"))
    seen = polls["at_us"], polls["vehicle_number"], polls["stop_seq"], polls["seats"]
    moves = np.flatnonzero(polls.pop("is_move"))
    upstream = nearest_upstream(*seen, moves, polls["is_label"], lead_us, window_us)
    return _take(polls, moves) | dict(zip(_UPSTREAM, upstream, strict=True))


@block_udf(
    args=[TEXT, rows(**_MOVE), INTEGER],
    returns=rows(**_MOVE, trained_through=INTEGER, **_doubles(*_HISTORY_MEANS)),
    threaded=True,
)
def cutline_smooth_history(route_id: str, moves: Block, tomorrow: int) -> Block:
    """A route's labels, and each stop and slot of tomorrow, with earlier dates' means there."""
    from cutline.kernels.occupancy.history import walk_forward

    upstream_stops = moves["stop_seq"] - moves["upstream_distance"]
    first, last = int(upstream_stops.min()), int(moves["stop_seq"].max())
    if last - first >= MAX_STOP_SPAN:
        raise InputError(
            f"polls: stop_seq on route {route_id} runs from {first} to {last}, and the "
            f"limit is {MAX_STOP_SPAN:,} stops. It must be the stop's position, not its id."
        )
    stops = first + _distinct(np.concatenate([moves["stop_seq"], upstream_stops]) - first)
    slots = _distinct(moves["minute_of_day"] // _SLOT_MINUTES)
    visits = _stacked([moves, _labelled(_every_place(moves, stops, slots), date_number=tomorrow)])
    axes = [
        visits["is_weekend"],
        visits["stop_seq"] - first,
        visits["minute_of_day"] // _SLOT_MINUTES,
        visits["upstream_distance"],
    ]
    order = np.argsort(visits["date_number"], kind="stable")
    is_wanted = visits["is_label"] | (visits["date_number"] == tomorrow)
    means, trained_through = walk_forward(
        order, visits["date_number"], np.column_stack(axes), visits["seats"], is_wanted
    )
    found = dict(zip(_HISTORY_MEANS, means, strict=True), trained_through=trained_through)
    return _take(visits, order[is_wanted[order]]) | found


def _distinct(small_numbers: np.ndarray) -> np.ndarray:
    """`np.unique`, by counting, which is quicker for many small numbers."""
    return np.flatnonzero(np.bincount(small_numbers)).astype(np.int32)


def _every_place(like: Block, stops: np.ndarray, slots: np.ndarray) -> Block:
    """A row for each day type, stop and slot, with zeros in the other columns."""
    is_weekend, stop, slot = (grid.ravel() for grid in np.meshgrid([False, True], stops, slots))
    places = {"is_weekend": is_weekend, "stop_seq": stop, "minute_of_day": slot * _SLOT_MINUTES}
    return {name: np.zeros_like(stop, like[name].dtype) for name in like} | places


@block_udf(
    args=[rows(date_number=INTEGER, is_full=BOOLEAN, **_doubles(*LIVE_PRIOR)), INTEGER],
    returns=rows(
        date_number=INTEGER, trained_through=INTEGER, n_labels=BIGINT, **_doubles(*LIVE_PRIOR)
    ),
)
def cutline_fit_live(labels: Block, tomorrow: int) -> Block:
    """The weights in force on each of the labels' dates, and on the date after the data."""
    dates, batches = [], []
    for date, today in _by_date(labels):
        dates.append(date)
        terms = np.column_stack([today[term] for term in LIVE_PRIOR])
        batches.append((terms, today["is_full"].astype(np.float64)))
    weights = weights_by_date(batches, np.array(list(LIVE_PRIOR.values())))
    return {
        "date_number": np.array([*dates, tomorrow]),
        "trained_through": np.array([0, *dates]),
        "n_labels": np.cumsum([0, *(len(is_full) for _, is_full in batches)]),
        **dict(zip(LIVE_PRIOR, weights.T, strict=True)),
    }


def _by_date(block: Block) -> Iterator[tuple[int, Block]]:
    block = _take(block, np.argsort(block["date_number"], kind="stable"))
    dates = block["date_number"]
    for start, end in pairwise([0, *np.flatnonzero(np.diff(dates)) + 1, len(dates)]):
        yield int(dates[start]), _take(block, slice(start, end))


def _take(block: Block, positions: np.ndarray | slice) -> Block:
    return {name: column[positions] for name, column in block.items()}


def _labelled(block: Block, **constants: int) -> Block:
    length = len(next(iter(block.values())))
    return block | {name: np.full(length, value, np.int32) for name, value in constants.items()}


def _stacked(blocks: list[Block]) -> Block:
    return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
