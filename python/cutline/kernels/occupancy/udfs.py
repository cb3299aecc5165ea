"""The occupancy area's fits, as SQL functions.

Those that walk forward answer for a date before they take in its rows, and report the last date
that they had taken in as `trained_through` (0 for none), which dbt tests compare with the date.
"""

import numpy as np
import pyarrow as pa

from cutline.kernels.occupancy.blocks import labelled, stacked, taken
from cutline.kernels.occupancy.kinds import FLAGS, facts_of
from cutline.kernels.udf import (
    BIGINT,
    BLOB,
    BOOLEAN,
    DOUBLE,
    INTEGER,
    Block,
    arrow_udf,
    block_udf,
    list_of,
    rows,
)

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
    "scaled_seats": 0.0,
    "spare_seats": 0.0,
    "crowding": 0.0,
    "crowding_by_near": 0.0,
}


def _doubles(*names: str) -> dict[str, pa.DataType]:
    return dict.fromkeys(names, DOUBLE)


_PLACE = {
    "vehicle_number": INTEGER,
    "at_us": BIGINT,
    "date_number": INTEGER,
    "stop_number": INTEGER,
    "step": INTEGER,
    "is_long_gap": BOOLEAN,
    "is_label": BOOLEAN,
}
_PIECES = rows(
    **dict.fromkeys(("journey_number", "vehicle_number", "trip_number"), INTEGER),
    is_visit=BOOLEAN,
    clock_offset_us=BIGINT,
    base_us=BIGINT,
    base_stop_seq=INTEGER,
    base_seats=BIGINT,
    polls=BLOB,
)
_STOPS = rows(stop_seq=INTEGER, stop_number=INTEGER)
_RULES = rows(**_doubles("point_gap_s", "run_gap_s", "min_s_per_stop"), first_minute=INTEGER)
_KINDS_READ = rows(kind=BIGINT, is_label=BOOLEAN, is_boarding=BOOLEAN)
_DATES = rows(
    date_number=INTEGER,
    day=BIGINT,
    is_weekend=BOOLEAN,
    **_doubles("network_rate", "network_seats"),
)
_OPTIONS = rows(
    **_doubles("lead_s", "forecast_lead_s", "point_gap_s", "sampled_share", "label_share"),
    seed=BIGINT,
    first_minute=INTEGER,
)
_TARGET = _PLACE | {
    "lead_s": DOUBLE,
    "draw": DOUBLE,
    "is_weekend": BOOLEAN,
    "minute_of_day": INTEGER,
    "is_full": BOOLEAN,
    "bus_distance": INTEGER,
    "bus_seats": INTEGER,
    "hidden_bus": INTEGER,
    "half_hour_labels": INTEGER,
    "half_hour_fulls": INTEGER,
}
_MEANS = (
    *("near_rate", "stop_rate", "day_rate", "near_seats", "stop_seats", "day_seats"),
    *("bus_stop_seats", "bus_day_seats"),
)
_HISTORY = dict.fromkeys(("trained_through", "n_readings", "most_seats"), INTEGER) | _doubles(
    *_MEANS
)
_LESSONS = rows(
    route_number=INTEGER,
    date_number=INTEGER,
    situation=INTEGER,
    teaches_timetable=BOOLEAN,
    is_full=BOOLEAN,
    **_doubles("stands_for", *LIVE_PRIOR),
)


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
    from cutline.kernels.occupancy.transitions import Pairs, fit_transitions

    counts = taken(counts, np.lexsort((counts["step"], counts["starts_full"])))
    fit_id, first, fit = np.unique(counts["fit_id"], return_index=True, return_inverse=True)
    pairs = Pairs(fit, counts["step"], counts["starts_full"], counts["n_pairs"], counts["n_full"])
    prior = np.column_stack([counts["prior_a"][first], counts["prior_b"][first]])
    a, b = fit_transitions(pairs, prior, strength).T
    return {"fit_id": fit_id, "a": a, "b": b}


@block_udf(
    args=[rows(date_number=INTEGER, score=DOUBLE, n_labels=BIGINT, n_full=BIGINT), INTEGER],
    returns=rows(
        date_number=INTEGER,
        trained_through=INTEGER,
        n_labels=BIGINT,
        n_full=BIGINT,
        **_doubles("lower_score", "upper_score", "lower_value", "upper_value"),
    ),
)
def cutline_isotonic_by_date(labels: Block, tomorrow: int) -> Block:
    """For each later date, up to the one after the data, the pieces of the fit on earlier ones."""
    from cutline.kernels.occupancy.growing_isotonic import GrowingIsotonic

    scores, position = np.unique(np.r_[0, 1, labels["score"]], return_inverse=True)
    fit = GrowingIsotonic(scores)
    # A full bus at the lowest score and a seat at the highest keep the fit off 0 and 1.
    fit.add(position[:2], np.array([1, 0]), np.array([1, 1]))
    position = position[2:]
    seen = {"trained_through": 0, "n_labels": 0, "n_full": 0}
    pieces = []
    labels = taken(labels | {"position": position}, np.lexsort((position, labels["date_number"])))
    starts = np.searchsorted(labels["date_number"], np.arange(tomorrow + 2))
    for date in range(1, tomorrow + 1):
        knots, values = fit.knots()
        edges, heights = np.r_[-np.inf, knots, np.inf], np.r_[values[:1], values, values[-1:]]
        fitted = {
            "lower_score": edges[:-1][: len(heights)],
            "upper_score": edges[1:][: len(heights)],
            "lower_value": heights[:-1],
            "upper_value": heights[1:],
        }
        pieces.append(labelled(fitted, date_number=date, **seen))
        today = taken(labels, slice(starts[date], starts[date + 1]))
        fit.add(today["position"], today["n_full"], today["n_labels"])
        seen = {name: seen[name] + today[name].sum() for name in ("n_labels", "n_full")}
        seen["trained_through"] = date
    return stacked(pieces)


@arrow_udf(args=[list_of(BIGINT)], returns=BLOB)
def cutline_as_bytes(lists: pa.ListArray) -> pa.Array:
    """The integers' own bytes, which an engine copies whole and not one by one."""
    ends = (lists.offsets.to_numpy() - lists.offsets[0].as_py()) * np.int64(8)
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(lists.flatten().to_numpy())]
    return pa.Array.from_buffers(pa.large_binary(), len(lists), buffers).cast(BLOB)


@block_udf(
    args=[_PIECES, _STOPS, _RULES, rows(minute_of_day=BIGINT, part_of_day=INTEGER)],
    returns=rows(kind=BIGINT, day=INTEGER, part_of_day=INTEGER, n_polls=BIGINT, total_seats=BIGINT),
    threaded=True,
)
def cutline_count_polls(pieces: Block, stops: Block, rules: Block, minutes: Block) -> Block:
    """A route's polls, counted by all that decides their outcomes and their cells."""
    from cutline.kernels.occupancy.pairing import counted, paired

    part_of_minute = minutes["part_of_day"][np.argsort(minutes["minute_of_day"])]
    polls, _, n_dropped = paired(pieces, stops, rules)
    return counted(polls, n_dropped, part_of_minute)


@block_udf(
    args=[rows(route_number=INTEGER, kind=BIGINT)],
    returns=rows(
        route_number=INTEGER,
        kind=BIGINT,
        stop_number=INTEGER,
        step=INTEGER,
        **dict.fromkeys(FLAGS, BOOLEAN),
    ),
)
def cutline_describe_kinds(kinds: Block) -> Block:
    return kinds | facts_of(kinds["kind"])


@block_udf(
    args=[_PIECES, _STOPS, _RULES, _KINDS_READ, _DATES, _OPTIONS],
    returns=rows(**_TARGET, **_HISTORY),
    threaded=True,
)
def cutline_describe_targets(
    pieces: Block, stops: Block, rules: Block, kinds_read: Block, dates: Block, options: Block
) -> Block:
    """A route's sampled labels and readings, and its places of tomorrow, with what was known."""
    from cutline.kernels.occupancy.pairing import judged, paired
    from cutline.kernels.occupancy.targets import Options, described_targets

    chosen = Options(**{name: column[0] for name, column in options.items() if name != "lead_s"})
    polls = judged(*paired(pieces, stops, rules)[:2], kinds_read, dates)
    first_stop, last_stop = int(stops["stop_number"].min()), int(stops["stop_number"].max())
    return described_targets(polls, dates, first_stop, last_stop, options["lead_s"], chosen)


@block_udf(
    args=[_LESSONS, rows(date_number=INTEGER, network_rate=DOUBLE), INTEGER, INTEGER],
    returns=rows(
        route_number=INTEGER,
        date_number=INTEGER,
        situation=INTEGER,
        trained_through=INTEGER,
        n_labels=BIGINT,
        **_doubles("least_full", "least_seated", *LIVE_PRIOR),
    ),
)
def cutline_fit_live(lessons: Block, dates: Block, n_routes: int, n_situations: int) -> Block:
    """The weights in force for each route and situation, on each date after the first."""
    from cutline.kernels.occupancy.weights import fitted_weights, is_refit, least_chances

    network_rates = dates["network_rate"][np.argsort(dates["date_number"])]
    tomorrow = len(network_rates)
    lessons = taken(lessons, np.lexsort((lessons["date_number"], lessons["route_number"])))
    terms = np.column_stack([lessons.pop(term) for term in LIVE_PRIOR])
    prior = np.array(list(LIVE_PRIOR.values()))
    route, situation = np.divmod(np.arange(n_routes * n_situations), n_situations)
    weights, dated = np.tile(prior, (n_routes + 1, n_situations, 1)), []
    for date in range(2, tomorrow + 1):
        if is_refit(date) or date == tomorrow:
            earlier = np.flatnonzero(lessons["date_number"] < date)
            past, past_terms = taken(lessons, earlier), terms[earlier]
            weights, counts = fitted_weights(past, past_terms, prior, weights)
            full, seated = least_chances(past, past_terms, weights, network_rates[date - 1])
            fit = {"route_number": route + 1, "situation": situation}
            fit["n_labels"] = counts[1:].ravel()
            fit |= {"least_full": full[situation], "least_seated": seated[situation]}
            fit |= dict(zip(LIVE_PRIOR, weights[1:].reshape(-1, len(prior)).T, strict=True))
            fit = labelled(fit, trained_through=past["date_number"].max(initial=0))
        dated.append(labelled(fit, date_number=date))
    return stacked(dated)
