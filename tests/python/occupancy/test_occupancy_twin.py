"""One build of untidy simulated polls: against the twin, against leakage, and corrupted."""

import random
from collections import Counter
from datetime import date, timedelta
from types import SimpleNamespace

import numpy as np
import occupancy_twin as twin
import pytest
from pyarrow import parquet
from scipy.special import expit
from sklearn import metrics

from cutline.simulate.occupancy import simulate

MODELS = ["base_rate", "point_only", "interval_weighted", "markov_raw", "markov", "live"]
STEP = "main_intermediate.int_occupancy__"
FORECASTS = f"from {STEP}labels_calibrated order by route_id, vehicle_id, observed_at"
LAST_DATE = date(2026, 3, 9)
ODD_ROUTE = "x'); drop table t; --"


def service_date(poll):
    return (poll["observed_at"] - timedelta(hours=3)).date()


def is_boarding(pair):
    return pair.route == ODD_ROUTE or (
        pair.stop <= 14 and pair.stop != 8 and (pair.route, pair.stop) != ("R1", 12)
    )


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    """R1 lacks a listed stop, the odd route has no list, and R3 starts late and runs overnight."""
    directory = tmp_path_factory.mktemp("simulated")
    simulate(directory, 1, dates=8, routes=3, stops=14, headway_s=3000, file_format="parquet")
    rng, polls = random.Random(0), []
    for poll in parquet.read_table(directory / "polls.parquet").to_pylist():
        if poll["route_id"] == "R3":
            poll["observed_at"] += timedelta(hours=63.7)
        else:
            poll["observed_at"] += timedelta(seconds=rng.choice([0, 0, 0, 0.25, 30]))
        poll["route_id"] = poll["route_id"].replace("R2", ODD_ROUTE)
        poll["seats"] = max(poll["seats"] - 12, min(poll["seats"], 0))
        soon = poll["observed_at"] + timedelta(seconds=5)
        faults = [
            [],
            [poll, poll],
            [poll, poll, poll | {"seats": 44}],
            [poll | {"state": None}],
            [poll | {"seats": None}, poll | {"seats": -1}],
            [poll | {"stop_seq": poll["stop_seq"] + 8}],
            [poll, poll | {"observed_at": soon, "stop_seq": poll["stop_seq"] + 3}],
            [poll, poll | {"vehicle_id": "follower1", "seats": rng.choice([0, 9, None])}],
        ]
        if service_date(poll) <= LAST_DATE:
            polls += rng.choice(faults) if rng.random() < 0.12 else [poll]
    rng.shuffle(polls)
    stops = [
        stop
        for stop in parquet.read_table(directory / "stops.parquet").to_pylist()
        if stop["route_id"] != "R2" and (stop["route_id"], stop["stop_seq"]) != ("R1", 12)
    ]
    return {"polls": polls, "stops": stops}


@pytest.fixture(scope="module")
def warehouse(build, inputs):
    return build(inputs, bootstrap_replicates=200)


@pytest.fixture(scope="module")
def expected(inputs):
    polls, outcomes = twin.clean(inputs["polls"])
    pairs = twin.pair_up(polls, inputs["stops"])
    return SimpleNamespace(polls=polls, outcomes=outcomes, pairs=pairs, fit=twin.Fit(pairs))


def test_polls_and_pairs_have_the_twins_outcomes(warehouse, expected):
    pairs = Counter(pair.outcome for pair in expected.pairs)
    assert (len(expected.outcomes), len(pairs)) == (4, 10)
    for table, counts in ("poll", expected.outcomes), ("pair", pairs):
        rows = warehouse.rows(f"from occupancy__{table}_outcomes")
        assert {row["outcome"]: row[f"n_{table}s"] for row in rows} == counts


def test_cells_and_transitions_match_the_twin(warehouse, expected):
    cells = warehouse.rows("from occupancy__cells")
    assert len(cells) > 80
    for row in cells:
        cell = row["route_id"], row["time_band"], row["stop_seq"]
        for column, model in ("p_full", "interval_weighted"), ("p_full_point_only", "point_only"):
            assert row[column] == pytest.approx(expected.fit.cell(model, *cell), abs=1e-12)

    chains = warehouse.rows("from occupancy__transitions")
    assert len(chains) == len(expected.fit.chains)
    for row in chains:
        rates = expected.fit.chains[row["route_id"], row["half_day"], row["stop_block"]]
        found = [row["p_available_to_full"], row["p_full_to_available"]]
        assert found == pytest.approx(rates, abs=1e-6)


def test_every_forecast_matches_the_twin(warehouse, expected):
    wanted = twin.forecasts(expected.polls, expected.pairs)
    wanted.sort(key=lambda row: (row["label"].route, row["label"].vehicle, row["label"].at))
    found = warehouse.table(FORECASTS).to_pandas()
    assert list(found.observed_at) == [row["label"].at for row in wanted]
    for model, tolerance in zip(MODELS, [1e-11, 1e-11, 1e-11, 1e-6], strict=False):
        np.testing.assert_allclose(found[model], [row[model] for row in wanted], 0, tolerance)

    markov = twin.calibrated(
        *(found[c].to_numpy() for c in ("date_number", "markov_raw", "is_full"))
    )
    np.testing.assert_allclose(found.markov, markov, 0, 1e-9)
    assert 0.5 < (found.markov != found.markov_raw).mean() < 1


def test_metrics_match_scikit_learn_in_every_kind_of_cohort(warehouse):
    labels = warehouse.table(FORECASTS).to_pandas()
    is_r1, is_morning = labels.route_id == "R1", labels.time_band == "morning"
    cohorts = {
        "(all)": labels,
        "weekend": labels[labels.service_date.map(date.weekday) > 4],
        "band=morning": labels[is_morning],
        f"route={ODD_ROUTE}": labels[labels.route_id == ODD_ROUTE],
        "route=R1, band=morning": labels[is_r1 & is_morning],
    }
    oracles = {
        "brier": metrics.brier_score_loss,
        "log_loss": lambda y, p: metrics.log_loss(y, p.clip(1e-15, 1 - 1e-15)),
        "ece": lambda y, p: (
            (y - p).groupby(np.minimum(9, np.floor(p * 10))).sum().abs().sum() / len(y)
        ),
        "roc_auc": metrics.roc_auc_score,
        "average_precision": metrics.average_precision_score,
    }
    rows = [row for row in warehouse.rows("from occupancy__metrics") if row["cohort"] in cohorts]
    assert len(rows) == 6 * 5 * 5
    for row in rows:
        events = cohorts[row["cohort"]]
        estimate = oracles[row["metric"]](events.is_full, events[row["model"]])
        assert row["estimate"] == pytest.approx(estimate, abs=1e-9), row
        sizes = len(events), events.is_full.sum(), events.service_date.nunique()
        assert (row["n_events"], row["n_positives"], row["n_dates"]) == sizes


def test_differences_are_paired_by_date(warehouse):
    labels = warehouse.table(FORECASTS).to_pandas()
    gain = (labels.live - labels.is_full) ** 2 - (labels.base_rate - labels.is_full) ** 2
    totals = gain.groupby(labels.service_date).agg(["sum", "size"]).to_numpy()
    drawn = totals[np.random.default_rng(0).integers(len(totals), size=(5000, len(totals)))].sum(1)
    lower, upper = np.percentile(drawn[:, 0] / drawn[:, 1], [2.5, 97.5])
    [row] = warehouse.rows(
        "from occupancy__comparisons where model = 'live' and baseline = 'base_rate' "
        "and cohort = '(all)' and metric = 'brier'"
    )
    assert row["difference"] == pytest.approx(gain.mean(), abs=1e-12)
    limits = [row["ci_lower"], row["ci_upper"]]
    assert limits == pytest.approx([lower, upper], abs=0.2 * (upper - lower))
    assert upper < 0
    assert (row["gate"], row["verdict"]) == ("descriptive", "too_little_data")


def test_failure_slices_match_the_twin(warehouse, expected):
    evidence = [pair for pair in expected.pairs if pair.outcome in ("point", "interval")]
    slices = {
        "long_gap": [pair for pair in evidence if pair.gap > 90],
        "candidates_2": [pair for pair in evidence if len(pair.candidates) == 2],
        "too_many_stops": [pair for pair in expected.pairs if pair.outcome == "too_many_stops"],
        "near_turnaround": [
            pair
            for pair in evidence
            if pair.route != ODD_ROUTE
            and {6, 7, 8} & set(range(pair.before.stop + 1, pair.stop + 1))
        ],
    }
    found = {row["slice"]: row for row in warehouse.rows("from occupancy__diagnostics")}
    for name, pairs in slices.items():
        rate = np.mean([pair.is_full for pair in pairs if pair.seats is not None])
        assert (found[name]["n_pairs"], found[name]["full_rate"]) == (
            len(pairs),
            pytest.approx(rate),
        )
    assert found["seats_unknown"]["full_rate"] is None
    long_gaps = warehouse.table(
        f"from {STEP}targets_calibrated where not is_label and is_long_gap and step <= 6"
    ).to_pandas()
    assert len(long_gaps) == sum(
        is_boarding(pair) and pair.date > date(2026, 3, 2) for pair in slices["long_gap"]
    )
    assert found["long_gap"]["brier_live"] == pytest.approx(
        metrics.brier_score_loss(long_gaps.is_full, long_gaps.live)
    )

    first_seen = {}
    for pair in sorted(evidence, key=lambda pair: pair.date):
        for stop in pair.candidates:
            first_seen.setdefault((pair.route, pair.band, stop), pair.date)
    errors = [
        (row["interval_weighted"] - row["is_full"]) ** 2
        for row in warehouse.rows(FORECASTS)
        if first_seen[row["route_id"], row["time_band"], row["stop_seq"]] == row["service_date"]
    ]
    assert found["unseen_cells"]["n_labels"] == len(errors) > 0
    assert found["unseen_cells"]["brier"] == pytest.approx(np.mean(errors))
    points = Counter((p.route, p.band, p.stop) for p in evidence if p.outcome == "point")
    thin = np.mean([points[cell] <= 10 for cell in first_seen])
    assert found["thin_cells"]["share_of_cells"] == pytest.approx(thin)
    halves = Counter(
        (p.route, p.stop, twin.slot(p.at) // 6) for p in evidence if p.outcome == "point"
    )
    assert found["thin_half_hours"]["n_cells"] == sum(n <= 10 for n in halves.values())
    for row in warehouse.rows("from occupancy__routes"):
        share = twin.hidden_share(expected.pairs, row["route_id"])
        assert 0 < row["hidden_vehicle_share"] == pytest.approx(share)


def test_a_dates_seats_reach_nothing_earlier_and_nothing_fitted_for_it(build, inputs, warehouse):
    day, number = date(2026, 3, 6), 5
    polls = [
        poll | {"seats": 0 if poll["seats"] else 30}
        if service_date(poll) == day and poll["seats"] not in (None, -1, 44)
        else poll
        for poll in inputs["polls"]
    ]
    changed = build(inputs | {"polls": polls}, select=["+int_occupancy__labels_calibrated"])
    by_day = ["cells_forecast", "transitions_pooled", "transitions_fitted"]
    by_day += ["network_counted", "peaks_smoothed"]
    by_number = ["targets_described", "calibrators_fitted", "live_fitted"]
    untouched = {
        **dict.fromkeys(by_day, f"service_date <= '{day}'"),
        **dict.fromkeys(by_number, f"date_number <= {number}"),
        "labels_calibrated": f"service_date < '{day}'",
    }
    for table, condition in untouched.items():
        for where, is_same in (condition, True), (f"not {condition}", False):
            # The targets also carry their own outcome and their bus.
            own = "exclude (is_full, bus_seats)" if table == "targets_described" else ""
            query = f"select * {own} from {STEP}{table} where {where} order by all"
            before, after = (
                each.table(query).to_pandas().select_dtypes("number").fillna(0).to_numpy()
                for each in (warehouse, changed)
            )
            assert len(before), query
            agrees = before.shape == after.shape and np.allclose(before, after, 0, 1e-10)
            assert agrees == is_same, query


@pytest.mark.parametrize(("route", "day_type"), [(ODD_ROUTE, "weekday"), ("R3", "weekend")])
def test_the_history_matches_the_twin(warehouse, expected, route, day_type):
    rows = warehouse.table("from occupancy__live_history").to_pandas()
    rows = rows[(rows.route_id == route) & (rows.day_type == day_type)]
    assert len(rows) > 2000
    grids = twin.history(expected.pairs, route, day_type == "weekend", is_boarding)
    for column, grid in grids.items():
        np.testing.assert_allclose(rows[column], grid[rows.stop_seq, rows.minute_of_day // 5], 1e-9)


def test_the_published_tables_give_tomorrows_forecasts(build, inputs, warehouse, expected):
    polls = [poll for poll in inputs["polls"] if service_date(poll) < LAST_DATE]
    yesterday = build(inputs | {"polls": polls}, bootstrap_replicates=50)

    def keyed(table, *keys):
        rows = yesterday.rows(f"from occupancy__{table}")
        return {tuple(r[key] for key in keys): r for r in rows if r.get("day_type") != "weekend"}

    place = "route_id", "stop_seq", "minute_of_day"
    history, timetable, halves = (
        keyed(table, *place) for table in ("live_history", "timetable", "half_hours")
    )
    weights = keyed("live_weights", "route_id", "situation", "term")
    built = {
        (r["route_id"], r["vehicle_id"], r["observed_at"], r["is_label"], r["lead_s"]): r
        for r in warehouse.rows(
            f"select *, make_timestamp(at_us) as observed_at from {STEP}targets_weighed "
            f"join {STEP}vehicles_numbered using (vehicle_number) where date_number = 8"
        )
    }
    today = [pair for pair in expected.pairs if pair.date == LAST_DATE]
    labels = [pair for pair in today if pair.outcome == "point"]
    targets = [(label, twin.upstream(expected.polls, label), True, 180) for label in labels] + [
        (pair, bus, False, lead_s)
        for lead_s in (60, 180, 300, 600, 900, 1800)
        for pair, bus in twin.own_bus(expected.pairs, lead_s)
        if pair.date == LAST_DATE and twin.is_reading(pair) and is_boarding(pair)
    ]
    assert len(targets) == len(built)
    situations = Counter()
    for pair, bus, *kind in targets:
        minute = 5 * twin.slot(pair.at)
        here, there = ((pair.route, pair.stop - d, minute) for d in (0, bus[0] if bus else 0))
        if here in history and there in history:
            situation, terms = twin.live_terms(history[here], history[there], bus)
            log_odds = sum(
                weights[pair.route, situation, t]["weight"] * x for t, x in terms.items()
            )
            row = built[pair.route, pair.vehicle, pair.at, *kind]
            bounds = (weights[pair.route, situation, f"{b}_log_odds"] for b in ("least", "most"))
            log_odds = np.clip(log_odds, *(bound["weight"] for bound in bounds))
            assert row["live_log_odds"] == pytest.approx(log_odds, abs=1e-6)
            assert expit(row["timetable_log_odds"]) == pytest.approx(timetable[here]["p_full"])
            situations[situation] += 1
    assert len(situations) >= 7
    assert situations.total() > 0.95 * len(targets)

    # With no bus, markov is the half hour's cell risk, passed through the isotonic steps.
    steps = yesterday.table("from occupancy__isotonic_steps order by 1 offset 1").to_pandas()
    markov = {
        (r["route_id"], r["vehicle_id"], r["observed_at"]): r for r in warehouse.rows(FORECASTS)
    }
    followed = [
        (halves[cell]["cell_risk"], markov[pair.route, pair.vehicle, pair.at]["markov"])
        for pair, bus, is_label, _ in targets
        if is_label
        and not bus
        and (cell := (pair.route, pair.stop, twin.slot(pair.at) // 6 * 30)) in halves
    ]
    risks, found = np.transpose(followed)
    assert len(found) > 30
    np.testing.assert_allclose(
        found, np.interp(risks, steps.lower_score, steps.lower_value), 0, 1e-6
    )


def test_reading_metrics_match_scikit_learn_at_every_lead(warehouse):
    targets = warehouse.table(f"from {STEP}targets_weighed where not is_label and not is_tomorrow")
    by_lead = targets.to_pandas().groupby("lead_s")
    rows = warehouse.rows(
        "from occupancy__reading_metrics where cohort = '(all)' and metric = 'brier' "
        "and model in ('timetable', 'live')"
    )
    assert len(rows) == 2 * 6
    for row in rows:
        readings = by_lead.get_group(row["lead_s"])
        forecasts = expit(np.round(readings[f"{row['model']}_log_odds"] * 20) / 20)
        assert row["estimate"] == pytest.approx(
            metrics.brier_score_loss(readings.is_full, forecasts)
        )
        assert row["n_events"] == len(readings)


def test_no_wrong_headline_goes_unnoticed(warehouse):
    headlines = {
        "poll_outcomes": ["n_polls"],
        "pair_outcomes": ["n_pairs"],
        "route_outcomes": ["n_polls"],
        "routes": ["n_polls", "n_readings", "n_lost", "lost_share", "is_lost"],
        "cells": ["point_count", "point_full", "p_full", "p_full_point_only"],
        "timetable": ["p_full", "n_readings"],
        "live_history": ["near_rate", "stop_rate", "wide_rate", "near_seats"],
        "live_weights": ["weight"],
        "half_hours": ["n_labels", "n_full", "cell_risk"],
        "isotonic_steps": ["lower_value", "upper_value"],
        "transitions": ["p_available_to_full", "p_full_to_available", "n_pairs"],
        "gates": ["n_events", "n_positives", "n_dates"],
        "diagnostics": ["n_pairs", "full_rate", "brier"],
        "notes": ["message", "n_affected"],
        "verdict": ["status", "reason", "model", "brier"],
    }
    for kind in ("", "reading_"):
        headlines[f"{kind}metrics"] = ["estimate", "n_events"]
        headlines[f"{kind}comparisons"] = ["estimate", "difference", "verdict"]
        headlines[f"{kind}calibration"] = ["n_events", "mean_predicted", "observed_rate"]
    tables = {f"occupancy__{name}": columns for name, columns in headlines.items()}
    assert warehouse.unnoticed_faults("occupancy", tables) == []


def test_every_output_has_a_tested_grain(warehouse):
    outputs = [name for name in warehouse.outputs() if name.startswith("occupancy__")]
    failing = warehouse.failing_tests(";".join(f"insert into {n} from {n}" for n in outputs))
    grains = {f"{name}_grain".replace("_verdict_grain", "verdict_is_earned") for name in outputs}
    assert failing >= grains


@pytest.mark.parametrize(
    ("test", "corruption"),
    [
        ("_cells_fulls_within_totals", "update occupancy__cells set point_full = point_count + 1"),
        ("_comparisons_winner_is_earned", "update occupancy__comparisons set verdict = model"),
        ("verdict_is_earned", "update occupancy__verdict set status = 'holds'"),
        ("interval_weights_sum_to_one", f"update {STEP}spans_spread set weight = 0.3"),
        ("outputs_hold_aggregates_only", "update occupancy__notes set message = 'bus1'"),
        ("outputs_hold_aggregates_only", "update occupancy__routes set route_id = 'bus2'"),
        (
            "outputs_hold_aggregates_only",
            "alter table occupancy__gates alter last_date type timestamp",
        ),
        ("forecasts_rest_on_earlier_dates", f"update {STEP}targets_forecast set base_rate = live"),
        ("forecasts_rest_on_earlier_dates", f"update {STEP}calibrators_fitted set n_labels = 1e6"),
        ("fits_rest_on_earlier_dates", f"update {STEP}live_fitted set trained_through = 9"),
        (
            "fits_rest_on_earlier_dates",
            f"update {STEP}transitions_fitted set trained_through = service_date",
        ),
    ],
)
def test_the_other_invariants_see_their_faults(warehouse, test, corruption):
    name = f"occupancy_{test}"
    assert warehouse.failing_tests(corruption, select=[name]) == {name}
