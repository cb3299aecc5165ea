"""The pairing kernel beside the twin, and the sample of point labels."""

from collections import Counter
from datetime import datetime, timedelta
from unittest.mock import patch

import numpy as np
import occupancy_twin as twin
from hypothesis import given
from hypothesis import strategies as st

from cutline.kernels.occupancy import pairing
from cutline.kernels.occupancy.blocks import taken
from cutline.kernels.occupancy.udfs import cutline_count_polls, cutline_describe_targets

RULES = {"point_gap_s": [90], "run_gap_s": [1800], "min_s_per_stop": [10], "first_minute": [180]}
MINUTES = {"minute_of_day": np.arange(1440), "part_of_day": np.arange(1440) // 60}
EPOCH = datetime(1970, 1, 1)
# They tie, lie on each limit of a gap, and fall on both sides of a service day's start.
SECONDS = [-86_400, 0, 10, 20, 110, 201, 2001, 3802, 10_799, 10_800, 10_830]


def blocks(rows, n_vehicles):
    """Polls and journeys, from (vehicle, second, stop, seats, state)."""
    vehicle, second, stop, seats, state = np.array(rows, np.int32).T
    polls = {"journey_number": vehicle + 7, "utc_us": second * np.int64(10**6), "seats": seats}
    numbers = np.arange(n_vehicles, dtype=np.int32)[::-1]
    journeys = {"journey_number": numbers + 7, "vehicle_number": numbers + 3}
    journeys |= {
        "trip_number": 0 * numbers,
        "is_visit": numbers < 0,
        "clock_offset_us": 0 * numbers,
    }
    return polls | {"stop_number": stop - (state == 1), "state": state}, journeys


@given(
    rows=st.lists(
        st.tuples(
            st.sampled_from([0, 1, 299]),
            st.sampled_from(SECONDS),
            st.integers(1, 4),
            st.sampled_from([-1, 0, 5]),
            st.integers(1, 2),
        ),
        min_size=1,
        max_size=40,
    ),
    n_copies=st.integers(0, 5),
    batch=st.sampled_from([1, 7, 1000]),
)
def test_the_counts_are_the_twins_in_batches_of_any_size(rows, n_copies, batch):
    rows += rows[:n_copies]
    with patch.object(pairing, "_BATCH", batch):
        counts = cutline_count_polls(*blocks(rows, 300), 1, RULES, MINUTES)
    counts |= pairing.facts_of(counts["kind"])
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


def test_a_sample_of_labels_changes_nothing_else_of_any_target():
    rows = [
        (bus, 86_400 * day + 30_000 + 300 * bus + 60 * stop, stop, (day + bus + stop) % 3, 2)
        for day, bus, stop in np.ndindex(4, 25, 11)
    ]
    polls, journeys = blocks(rows, 25)
    kinds = np.unique(cutline_count_polls(polls, journeys, 0, RULES, MINUTES)["kind"])
    kinds = kinds[pairing.facts_of(kinds)["step"] == 1]
    read = {"kind": kinds, "is_label": kinds > 0, "is_boarding": kinds > 0}
    days = np.arange(5, dtype=np.int32)
    dates = {"date_number": days + 1, "day": days, "is_weekend": days < 0}
    dates |= {"network_rate": np.full(5, 0.3), "network_seats": np.ones(5)}
    options = {"lead_s": np.array([180.0]), "forecast_lead_s": [180], "point_gap_s": [90]}
    options |= {"sampled_share": [0.5], "seed": [0], "first_minute": [180]}
    whole, sample = (
        cutline_describe_targets(
            polls, journeys, RULES, read, dates, 0, 10, options | {"label_share": [share]}
        )
        for share in (1, 0.2)
    )
    assert whole["is_label"].sum() == 1000
    assert 150 < sample["is_label"].sum() < 250
    whole_ids, ids = (each["at_us"] + each["vehicle_number"] for each in (whole, sample))
    is_drawn = ~whole["is_label"] | np.isin(whole_ids, ids[sample["is_label"]])
    np.testing.assert_equal(sample, taken(whole, is_drawn))
