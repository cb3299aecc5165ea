"""`forecast`, against the timetable and the macro that the build forecasts with."""

from datetime import UTC, date, datetime, timedelta

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from policy_studies import QUICK, all_content

import cutline
from benchmarks.macro_sql import render
from cutline.policy.frozen import Frozen, read_frozen
from cutline.policy.occupancy import Forecaster
from cutline.simulate.occupancy import simulate

DAYS = {"weekday": datetime(2026, 6, 3), "weekend": datetime(2026, 6, 7)}
AT = datetime(2026, 6, 3, 8, 2)
WITH_A_BUS = """
    with asked as (
        select
            route_id, day_type, minute_of_day, here.stop_seq, there.stop_seq as bus_stop_seq,
            bus_seats, bus_seats as seats
        from occupancy__live_history as here
        join occupancy__live_history as there using (route_id, day_type, minute_of_day)
        cross join unnest([0, 1, 9, 60]) as bus (bus_seats)
        where here.stop_seq > there.stop_seq and here.minute_of_day in (480, 725)
    )
    from ({{ cutline.live_forecasts(
        'asked', ['route_id', 'day_type', 'minute_of_day', 'stop_seq', 'bus_stop_seq', 'seats'],
        'occupancy__live_history', 'occupancy__live_weights'
    ) }})
"""


@pytest.fixture(scope="module")
def polls(tmp_path_factory):
    """Stops are numbered in tens, and buses run past midnight."""
    simulate(folder := tmp_path_factory.mktemp("polls"), dates=8, stops=15, file_format="parquet")
    polls = pd.read_parquet(folder / "polls.parquet")
    return polls.assign(
        stop_seq=10 * polls.stop_seq,
        observed_at=polls.observed_at + timedelta(hours=6) * (polls.route_id == "R2").astype(int),
        vehicle_id="vehicle-" + polls.vehicle_id.astype(str),
    )


@pytest.fixture(scope="module")
def result(polls):
    return cutline.run(polls=polls, holidays=["2026-06-04"], timezone="Asia/Seoul", **QUICK)


def when(row, seconds=0):
    return DAYS[row["day_type"]] + timedelta(minutes=row["minute_of_day"], seconds=seconds)


def test_without_a_bus_it_is_the_timetable(result):
    rows = result.sql("from occupancy__timetable").to_arrow_table().to_pylist()[::3]
    for seconds in (0, 299.9):
        found = [
            result.policy.forecast(r["route_id"], r["stop_seq"], when(r, seconds)) for r in rows
        ]
        np.testing.assert_allclose(found, [row["p_full"] for row in rows], rtol=1e-12)


def test_with_a_bus_it_is_the_builds_live_model(result):
    rows = result.sql(render(WITH_A_BUS)).to_arrow_table().to_pylist()
    assert {row["bus_distance"] for row in rows} == set(range(1, 15))
    found = [
        result.policy.forecast(r["route_id"], r["stop_seq"], when(r), r["bus_stop_seq"], r["seats"])
        for r in rows
    ]
    np.testing.assert_allclose(found, [row["p_full"] for row in rows], rtol=1e-11)


def test_the_sql_function_gives_what_forecast_does(result):
    def asked(*more):
        query = f"from live_forecast('R1', 100, 'weekday', 482{''.join(more)})"
        [(p_full,)] = result.sql(query).fetchall()
        return p_full

    assert asked() == pytest.approx(result.policy.forecast("R1", 100, AT), rel=1e-12)
    each = result.sql("""
        select bus, seats, p_full from unnest([10, 80, 90]) as a (bus), unnest([0, 3]) as b (seats),
            live_forecast('R1', 100, 'weekday', 482, bus_stop := bus, seats_left := seats)
    """).fetchall()
    assert len({p_full for *_, p_full in each}) == 6
    for bus, seats, p_full in each:
        assert p_full == pytest.approx(result.policy.forecast("R1", 100, AT, bus, seats), rel=1e-11)
    for bus, seats in (100, 3), (85, 3), (80, -1), (80, "null"), ("null", 3):
        assert asked(f", bus_stop := {bus}, seats_left := {seats}") is None
    assert result.sql("from live_forecast('R9', 100, 'weekday', 482)").fetchall() == [(None,)]


@pytest.mark.parametrize(
    "formula", ["().__class__", "open('x')", "ln(near_rate).real", "9 ** 9 ** 9", "'a' * 9", "1 +"]
)
def test_an_exports_formula_is_arithmetic_or_is_refused(result, tmp_path, formula):
    result.export(tmp_path)
    frozen = read_frozen(tmp_path)
    rows = frozen.table("occupancy__live_weights").to_pylist()
    weights = pa.Table.from_pylist([row | {"formula": formula} for row in rows])
    tables = frozen.tables | {"occupancy__live_weights": weights}
    with pytest.raises(cutline.InputError, match="not arithmetic"):
        Forecaster(Frozen.of({"areas": frozen.areas, "settings": frozen.settings}, {}, tables))


def test_the_day_is_the_service_day_on_the_local_clock(result):
    def at(time, route="R1"):
        return result.policy.forecast(route, 100, time)

    assert at("2026-06-04 08:02") == at("2026-06-06 08:02") != at(AT)
    assert (
        at("2026-06-06 00:10", "R2") == at("2026-06-03 00:10", "R2") != at("2026-06-08 00:10", "R2")
    )
    zoned = datetime(2026, 6, 2, 23, 2, tzinfo=UTC)
    same = [zoned, pd.Timestamp(zoned), "2026-06-02T23:02Z", np.datetime64(AT, "ns"), str(AT)]
    assert set(map(at, same)) == {at(AT)}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (("R9", 100, AT), "no route 'R9'"),
        ((None, 100, AT), "route_id is None"),
        (("R1", 101, AT), "no such stop"),
        (("R1", 100.5, AT), "whole number"),
        (("R1", 100, AT.replace(hour=3)), "never ran near 03:02"),
        (("R1", 100, date(2026, 6, 3)), "expected a datetime"),
        (("R1", 100, "2026-06-03"), "expected a datetime"),
        (("R1", 100, np.datetime64("2026-06-03")), "expected a datetime"),
        (("R1", 100, 1_780_000_000), "expected a datetime"),
        (("R1", 100, pd.NaT), "expected a datetime"),
        (("R1", 100, AT, 80), "both"),
        (("R1", 100, AT, None, 3), "both"),
        (("R1", 100, AT, 80, -1), "seats is -1"),
        (("R1", 100, AT, 80, np.nan), "seats is nan"),
        (("R1", 100, AT, 85, 3), "bus_stop_seq is 85"),
        (("R1", 100, AT, 100, 3), "not approaching"),
    ],
)
def test_a_mistake_is_never_a_number(result, given, message):
    with pytest.raises(cutline.InputError, match=message):
        result.policy.forecast(*given)


def test_a_zoned_time_needs_the_studys_zone(polls):
    policy = cutline.run(polls=polls[polls.route_id == "R1"], **QUICK).policy
    with pytest.raises(cutline.InputError, match="no `timezone`"):
        policy.forecast("R1", 100, AT.replace(tzinfo=UTC))


def test_the_export_names_no_vehicle(result, tmp_path):
    result.export(tmp_path)
    assert b"R1" in all_content(tmp_path)
    assert b"vehicle-" not in all_content(tmp_path)
