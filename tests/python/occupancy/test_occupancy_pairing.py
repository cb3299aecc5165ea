"""The pairing kernel beside the twin, and the sample of point labels."""

import re
from collections import Counter
from datetime import datetime, timedelta
from functools import cache

import numpy as np
import occupancy_twin as twin
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

import cutline
from cutline.kernels.occupancy.blocks import taken
from cutline.kernels.occupancy.kinds import facts_of
from cutline.kernels.occupancy.udfs import cutline_count_polls, cutline_describe_targets
from cutline.warehouse.plan import load_plan

RULES = {"point_gap_s": [90], "run_gap_s": [1800], "min_s_per_stop": [10], "first_minute": [180]}
MINUTES = {"minute_of_day": np.arange(1440), "part_of_day": np.arange(1440) // 60}
EPOCH = datetime(1970, 1, 1)
# They tie, lie on each limit of a gap, and fall on both sides of a service day's start and
# of a piece's.
SECONDS = [-86_400, 0, 10, 20, 110, 201, 2001, 3802, 10_799, 10_800, 10_830, 274_877, 274_878]


def blocks(rows):
    """Pieces and stops, from (vehicle, second, stop, seats, state), as the model packs them."""
    bus, second, stop, seats, state = np.array(rows).T
    at = second.astype("datetime64[s]")
    polls = {"vehicle_id": bus, "observed_at": at, "observed_utc": at, "named_stop_seq": stop}
    polls |= {"seats": seats, "state": state, "has_left": state != 1}
    with database().cursor() as connection:
        connection.register("given", pa.table(polls))
        packed = connection.sql(f"""
            with staged as (
                select *, 'R' as route_id, 0 as trip_id, false as is_visit, null as left_out
                from given
            )
            select *, vehicle_id + 3 as vehicle_number, vehicle_id + 7 as journey_number,
                trip_id as trip_number, cutline_as_bytes(integers) as polls
            from ({packing()}) order by all desc
        """).to_arrow_table()
    stop_seqs = np.unique(np.r_[stop, np.arange(11)])
    stops = {"stop_seq": stop_seqs[::-1], "stop_number": np.arange(len(stop_seqs))[::-1]}
    return {name: packed[name].to_numpy() for name in packed.column_names}, stops


database = cache(cutline.connect)


@cache
def packing():
    [node] = [n for n in load_plan(["occupancy"]) if n.name == "int_occupancy__polls_packed"]
    return re.sub(r"\S*stg_occupancy__polls\S*", "staged", node.sql)


@given(
    rows=st.lists(
        st.tuples(
            st.sampled_from([0, 1, 299]),
            st.sampled_from(SECONDS),
            st.integers(1, 4),
            st.sampled_from([-1, 0, 5, 2047, 2**31 - 1]),
            st.integers(1, 2),
        ),
        min_size=1,
        max_size=40,
    ),
    n_copies=st.integers(0, 5),
)
def test_the_counts_are_the_twins(rows, n_copies):
    rows += rows[:n_copies]
    counts = cutline_count_polls(*blocks(rows), RULES, MINUTES)
    counts |= facts_of(counts["kind"])
    names = ("vehicle_id", "observed_at", "stop_seq", "seats", "state")
    kept, outcomes = twin.clean(
        dict(zip(names, (bus, EPOCH + timedelta(0, second), *rest), strict=True), route_id="R")
        for bus, second, *rest in rows
    )
    n_polls = counts["n_polls"]
    assert n_polls.sum() == len(rows)
    for outcome in "repeated", "conflicting":
        assert n_polls[counts[f"is_{outcome}"]].sum() == outcomes[outcome]

    shown = ("day", "part_of_day", "step", "is_new_run", "is_long_gap", "starts_full", "is_full")
    found = Counter()
    for row in np.flatnonzero(
        ~(counts["is_first"] | counts["is_repeated"] | counts["is_conflicting"])
    ):
        found[tuple(counts[name][row] for name in shown)] += n_polls[row]
    assert found == Counter(
        (
            (pair.date - EPOCH.date()).days,
            pair.at.hour,
            max(pair.step, -1),
            pair.outcome in ("new_day", "new_run"),
            pair.gap > 90,
            pair.before.seats == 0,
            pair.is_full,
        )
        for pair in twin.pair_up(kept, [])
    )


def test_a_stop_of_any_number_keeps_its_place_and_its_seats():
    far = [2047, 2048, 70_000, 2**31 - 1]
    rows = [(0, 60 * n, stop, stop, 2) for n, stop in enumerate([10, *far])]
    counts = cutline_count_polls(*blocks(rows), RULES, MINUTES)
    facts = facts_of(counts["kind"])
    found = zip(facts["stop_number"], facts["step"], counts["total_seats"], strict=True)
    assert sorted(found)[1:] == [(11 + n, 1, seats) for n, seats in enumerate(far)]


def test_a_sample_of_labels_changes_nothing_else_of_any_target():
    rows = [
        (bus, 86_400 * day + 30_000 + 300 * bus + 60 * stop, stop, (day + bus + stop) % 3, 2)
        for day, bus, stop in np.ndindex(4, 25, 11)
    ]
    pieces, stops = blocks(rows)
    kinds = np.unique(cutline_count_polls(pieces, stops, RULES, MINUTES)["kind"])
    kinds = kinds[facts_of(kinds)["step"] == 1]
    read = {"kind": kinds, "is_label": kinds > 0, "is_boarding": kinds > 0}
    days = np.arange(5, dtype=np.int32)
    dates = {"date_number": days + 1, "day": days, "is_weekend": days < 0}
    dates |= {"network_rate": np.full(5, 0.3), "network_seats": np.ones(5)}
    options = {"lead_s": np.array([180.0]), "forecast_lead_s": [180], "point_gap_s": [90]}
    options |= {"sampled_share": [0.5], "seed": [0], "first_minute": [180]}
    whole, sample = (
        cutline_describe_targets(
            pieces, stops, RULES, read, dates, options | {"label_share": [share]}
        )
        for share in (1, 0.2)
    )
    assert whole["is_label"].sum() == 1000
    assert 150 < sample["is_label"].sum() < 250
    whole_ids, ids = (each["at_us"] + each["vehicle_number"] for each in (whole, sample))
    is_drawn = ~whole["is_label"] | np.isin(whole_ids, ids[sample["is_label"]])
    np.testing.assert_equal(sample, taken(whole, is_drawn))
