"""The occupancy area's fits, as SQL functions.

Those that walk forward answer for a date before they take in its rows, and report the last date
that they had taken in as `trained_through` (0 for none), which dbt tests compare with the date.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from cutline.errors import InputError
from cutline.occupancy.logistic import weights_by_date
from cutline.occupancy.transitions import Pairs, fit_transitions
from cutline.udf import BIGINT, BOOLEAN, DOUBLE, INTEGER, TEXT, Block, block_udf, rows

MAX_STOP_SPAN = 10_000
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
    from cutline.occupancy.growing_isotonic import GrowingIsotonic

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
    args=[
        TEXT,
        rows(
            date_number=INTEGER,
            is_weekend=BOOLEAN,
            stop_seq=INTEGER,
            slot=INTEGER,
            seats=INTEGER,
            distance=INTEGER,
            is_wanted=BOOLEAN,
        ),
    ],
    returns=rows(
        date_number=INTEGER,
        trained_through=INTEGER,
        is_weekend=BOOLEAN,
        stop_seq=INTEGER,
        slot=INTEGER,
        distance=INTEGER,
        **_doubles(*_HISTORY_MEANS),
    ),
    threaded=True,
)
def cutline_smooth_history(route_id: str, visits: Block) -> Block:
    """Earlier dates' means at each wanted place. A row with negative seats is no reading."""
    from cutline.occupancy.history import History

    first_stop = int((visits["stop_seq"] - visits["distance"]).min())
    last_stop = int(visits["stop_seq"].max())
    if last_stop - first_stop >= MAX_STOP_SPAN:
        raise InputError(
            f"polls: stop_seq on route {route_id} runs from {first_stop} to {last_stop}, and the "
            f"limit is {MAX_STOP_SPAN:,} stops. It must be the stop's position, not its id."
        )
    n_stops, n_slots = last_stop - first_stop + 1, int(visits["slot"].max()) + 1
    shape = (2, n_stops, n_slots, n_stops)
    history, trained_through, answers = History(n_stops, n_slots), 0, []
    for date, today in _by_date(visits):
        axes = [
            today["is_weekend"],
            today["stop_seq"] - first_stop,
            today["slot"],
            today["distance"],
        ]
        places = np.column_stack(axes)
        distinct = np.unique(np.ravel_multi_index(tuple(places[today["is_wanted"]].T), shape))
        wanted = np.column_stack(np.unravel_index(distinct, shape)).astype(np.int32)
        answer = {
            "is_weekend": wanted[:, 0] == 1,
            "stop_seq": wanted[:, 1] + first_stop,
            "slot": wanted[:, 2],
            "distance": wanted[:, 3],
            **dict(zip(_HISTORY_MEANS, history.means(wanted).T, strict=True)),
        }
        answers.append(_labelled(answer, date_number=date, trained_through=trained_through))
        is_reading = today["seats"] >= 0
        history.add(places[is_reading], today["seats"][is_reading])
        trained_through = date
    return _stacked(answers)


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
    order = np.argsort(block["date_number"], kind="stable")
    for same_date in np.split(order, np.flatnonzero(np.diff(block["date_number"][order])) + 1):
        yield int(block["date_number"][same_date[0]]), _take(block, same_date)


def _take(block: Block, positions: np.ndarray) -> Block:
    return {name: column[positions] for name, column in block.items()}


def _labelled(block: Block, **constants: int) -> Block:
    length = len(next(iter(block.values())))
    return block | {name: np.full(length, value, np.int32) for name, value in constants.items()}


def _stacked(blocks: list[Block]) -> Block:
    return {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
