"""Small hand-made inputs, simulated routes with a known truth, and the real inputs."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest
from pyarrow import parquet

from cutline.errors import InputError
from cutline.simulate.occupancy import simulate

MONDAY = datetime(2026, 8, 3, 7)
CELLS = ["+occupancy__cells", "occupancy__pair_outcomes", "occupancy__poll_outcomes"]
BRIER = "cohort = '(all)' and metric = 'brier'"


def trip(route, *readings, start=MONDAY):
    """Polls of one vehicle, from (seconds after the start, stop, seats)."""
    return [
        {
            "observed_at": start + timedelta(seconds=seconds),
            "route_id": route,
            "vehicle_id": "v1",
            "stop_seq": stop,
            "seats": seats,
        }
        for seconds, stop, seats in readings
    ]


def lookup(warehouse, sql):
    return dict(list(row.values())[:2] for row in warehouse.rows(sql))


def briers(warehouse):
    return lookup(warehouse, f"select model, estimate from occupancy__metrics where {BRIER}")


def reading_briers(warehouse, lead_s=180):
    table = f"occupancy__reading_metrics where {BRIER} and lead_s = {lead_s}"
    return lookup(warehouse, f"select model, estimate from {table}")


@pytest.fixture(scope="module")
def by_hand(build):
    polls = [
        *trip("skip", (0, 20, 5), (60, 23, 0)),
        *trip("limits", (0, 1, 5), (90, 2, 5), (180.001, 3, 5), (230.001, 9, 5), (2030.001, 10, 5)),
        *trip("night", (0, 1, 5), (60, 2, 5), (120, 3, 5), start=datetime(2026, 8, 3, 1, 58)),
    ]
    return build({"polls": polls}, time_bands={"night": "22:00-02:00"})


def test_skipped_stops_share_one_label_and_leave_the_base_rate_alone(by_hand):
    cells = by_hand.rows(
        "select stop_seq, point_count, interval_weight, interval_full_weight, p_full_point_only "
        "from occupancy__cells where route_id = 'skip' order by 1"
    )
    base_rate_of_three_empty_points = pytest.approx(0.5 / 4)
    assert [tuple(cell.values()) for cell in cells] == [
        (stop, 0, 1 / 3, 1 / 3, base_rate_of_three_empty_points) for stop in (21, 22, 23)
    ]


def test_limits_are_inclusive_and_a_band_may_span_midnight(by_hand):
    assert lookup(by_hand, "from occupancy__pair_outcomes") == {"point": 3, "interval": 4}
    bands = "select stop_seq, time_band from occupancy__cells where route_id = 'night'"
    assert lookup(by_hand, bands) == {2: "night", 3: "other"}


def test_the_service_day_starts_after_midnight(by_hand):
    assert by_hand.value("select n_dates from occupancy__verdict") == 1
    night = "select distinct day_type from occupancy__timetable where route_id = 'night'"
    assert by_hand.value(f"{night} and n_readings > 0") == "weekend"


@pytest.mark.parametrize("table", ["timetable", "live_history"])
def test_a_day_type_that_was_never_read_has_no_forecast(by_hand, table):
    day_types = f"select list(distinct day_type) from occupancy__{table} where route_id = 'night'"
    assert by_hand.value(day_types) == ["weekend"]


def test_one_class_gives_null_aucs_and_a_holiday_is_a_weekend(build):
    readings = [(60 * stop, stop, None if stop == 4 else 9) for stop in range(1, 9)]
    polls = [p for day in range(3) for p in trip("a", *readings, start=MONDAY + timedelta(day))]
    warehouse = build({"polls": polls}, holidays=["2026-08-05"], frozen_on="2026-08-04")
    defined = (
        "select metric, count(estimate) from occupancy__metrics where cohort = '(all)' group by 1"
    )
    assert lookup(warehouse, defined) == {
        "brier": 6,
        "log_loss": 6,
        "ece": 6,
        "roc_auc": 0,
        "average_precision": 0,
    }
    assert set(lookup(warehouse, "from occupancy__notes")) == {
        "one_class",
        "gate",
        "frozen_on",
        "zero_may_be_blank",
    }
    first_dates = lookup(warehouse, "select cohort, first_date from occupancy__gates")
    assert (first_dates["weekday"], first_dates["weekend"]) == (date(2026, 8, 4), date(2026, 8, 5))


@pytest.mark.parametrize(
    ("readings", "topic"),
    [([(0, 1, 5), (60, 1, 5)], "no_evidence"), ([(0, 1, 5), (300, 3, 0)], "no_point_labels")],
)
def test_polls_that_cannot_be_judged_say_why(build, readings, topic):
    polls = trip("a", *readings) + trip("a", *readings, start=MONDAY + timedelta(1))
    assert topic in lookup(build({"polls": polls}), "from occupancy__notes")


def test_polls_as_a_collector_saves_them_equal_the_tidy_ones(build, tmp_path):
    simulate(tmp_path / "tidy", dates=3, routes=1, stops=10, file_format="parquet")
    (tmp_path / "tidy/stops.parquet").unlink()
    polls = parquet.read_table(tmp_path / "tidy/polls.parquet").to_pandas()
    api_names = ["queryTime", "routeId", "plateNo", "stationSeq", "remainSeatCnt", "stateCd"]
    (tmp_path / "saved/polls").mkdir(parents=True)
    for day, saved in polls.set_axis(api_names, axis=1).groupby(polls.observed_at.dt.date):
        saved = saved.iloc[[*range(len(saved)), *range(50)]].sample(frac=1, random_state=0)
        text = saved.to_csv(index=False)
        text = text.replace(",-1,", ",,") if day.day % 2 else text
        (tmp_path / f"saved/polls/{day}.csv").write_text(text)

    tidy, saved = (build(tmp_path / name, select=CELLS) for name in ("tidy", "saved"))
    outcomes = lookup(saved, "from occupancy__poll_outcomes")
    assert outcomes == {"kept": len(polls), "repeated": 150}
    pairs = lookup(saved, "from occupancy__pair_outcomes")
    assert pairs == lookup(tidy, "from occupancy__pair_outcomes")
    assert {"new_run", "seats_unknown", "interval"} <= set(pairs)
    cells = "select (stop_seq, time_band)::text, p_full from occupancy__cells"
    assert lookup(saved, cells) == pytest.approx(lookup(tidy, cells), abs=1e-12)


def test_known_transition_rates_are_recovered_from_skipped_stops_alone(build, tmp_path):
    simulate(tmp_path, dates=40, routes=1, stops=19, headway_s=120, transitions=(0.05, 0.2))
    (tmp_path / "stops.csv").unlink()
    # At one poll in four minutes, nearly every pair skips a stop.
    header, *lines = (tmp_path / "polls.csv").read_text().splitlines()
    sparse = [line for line in lines if int(line[14:16]) % 4 == 0]
    (tmp_path / "polls.csv").write_text("\n".join([header, *sparse]))
    warehouse = build(
        tmp_path, select=["+occupancy__transitions", "occupancy__pair_outcomes"], point_gap_s=240
    )
    pairs = lookup(warehouse, "from occupancy__pair_outcomes")
    assert pairs["interval"] > 10 * pairs["point"]
    groups = warehouse.rows("from occupancy__transitions")
    assert len(groups) == 4
    for group in groups:
        assert group["p_available_to_full"] == pytest.approx(0.05, rel=0.1)
        assert group["p_full_to_available"] == pytest.approx(0.2, rel=0.1)


@pytest.fixture(scope="module")
def frozen(build, tmp_path_factory):
    """Draining seats on 49 dates, frozen on the 14th."""
    directory = tmp_path_factory.mktemp("draining")
    simulate(directory, 2, dates=49, routes=1, file_format="parquet")
    return build(directory, frozen_on="2026-03-15", bootstrap_replicates=200)


def test_repeats_are_found_at_any_rate_of_polling_and_in_any_year(build):
    polls = []
    for route, gap_s, start in ("A", 1, MONDAY), ("B", 40, MONDAY), ("C", 9, datetime(1969, 1, 1)):
        readings = [(gap_s * n, n, 5) for n in range(130)]
        # Every other poll comes twice, and one pair disagrees.
        polls += trip(route, *readings, *readings[::2], (gap_s * 101, 101, 0), start=start)
    warehouse = build({"polls": polls}, select=CELLS, time_bands={"other": "07:00-07:01"})
    assert lookup(warehouse, "from occupancy__poll_outcomes") == {
        "kept": 3 * 129,
        "repeated": 3 * 65,
        "conflicting": 3 * 2,
    }
    assert warehouse.rows("select distinct time_band from occupancy__cells") == [
        {"time_band": "other"}
    ]


def test_the_final_gate_judges_only_dates_after_the_freeze(frozen):
    [overall] = frozen.rows("from occupancy__gates where cohort = '(all)'")
    assert (overall["gate"], overall["n_dates"]) == ("final", 35)
    assert overall["first_date"] == date(2026, 3, 16)
    brier = frozen.value(
        "select avg((live - is_full::int) ** 2) "
        "from main_intermediate.int_occupancy__labels_calibrated where service_date > '2026-03-15'"
    )
    assert briers(frozen)["live"] == pytest.approx(brier, abs=1e-12)
    gates = lookup(frozen, "select cohort, gate from occupancy__gates")
    assert gates["weekday"] == "comparable"


def assert_small_chances_hold(warehouse):
    """Fulls come in runs along a trip, so a count may be off by a run or two."""
    for model in "timetable", "live":
        for limit in 0.001, 0.003, 0.01:
            [found] = warehouse.rows(f"""
                select count(*) filter (is_full) as n_full, coalesce(sum({model}), 0) as expected
                from main_intermediate.int_occupancy__targets_forecast
                where not is_label and {model} < {limit}
            """)
            assert found["n_full"] <= 1.5 * found["expected"] + 10, (model, limit)
        assert found["n_full"] > found["expected"] / 10


def test_small_chances_hold_and_no_forecast_is_certain(frozen):
    assert_small_chances_hold(frozen)
    steps = frozen.table("from occupancy__isotonic_steps").to_pandas()
    assert 0 < steps.lower_value.min() < steps.upper_value.max() < 1


def test_live_wins_by_30_percent_where_seats_drain(frozen):
    brier = briers(frozen)
    assert brier["live"] < 0.7 * min(brier["interval_weighted"], brier["markov"])
    verdicts = lookup(
        frozen,
        "select metric, verdict from occupancy__comparisons "
        "where model = 'live' and baseline = 'base_rate' and cohort = '(all)'",
    )
    assert verdicts["brier"] == verdicts["roc_auc"] == "live"


def test_the_bus_helps_less_with_the_lead_and_never_hurts(frozen):
    by_lead = [reading_briers(frozen, lead_s) for lead_s in (60, 180, 300, 600, 900, 1800)]
    live = [brier["live"] for brier in by_lead]
    assert live == sorted(live)
    assert live[-1] < 1.01 * by_lead[-1]["timetable"]
    [verdict] = frozen.rows("from occupancy__verdict")
    assert (verdict["status"], verdict["model"], verdict["gate"]) == ("holds", "live", "final")
    assert verdict["max_lead_s"] >= 600


def test_a_stop_with_no_reading_follows_its_neighbours_and_not_the_route(frozen):
    chances = lookup(frozen, "select stop_seq, max(p_full) from occupancy__timetable group by 1")
    assert frozen.value("select sum(n_readings) from occupancy__timetable where stop_seq = 1") == 0
    assert frozen.value("select min(p_full) from occupancy__timetable") > 1e-4
    assert max(chances[1], chances[2]) < 0.02 < 0.3 < max(chances.values())


def daily(route, stops, seats, n_dates=12, n_trips=12):
    """Trips an hour apart, that are polled once a minute at each of `stops`."""
    readings = [(60 * n, *reading) for n, reading in enumerate(zip(stops, seats, strict=True))]
    starts = [
        MONDAY + timedelta(day, hours=hour) for day in range(n_dates) for hour in range(n_trips)
    ]
    return [poll for start in starts for poll in trip(route, *readings, start=start)]


SEATS = [30, 20, 10, 0, 5, 20]


@pytest.mark.parametrize(
    ("stops", "is_listed"),
    [
        ([10, 20, 30, 40, 50, 60], True),
        ([10, 20, 30, 40, 50, 60], False),
        ([1, 4, 12, 40, 41, 77], False),
    ],
)
def test_a_step_counts_real_stops(build, stops, is_listed):
    inputs = {"polls": daily("a", stops, SEATS, n_dates=4, n_trips=2)}
    if is_listed:
        inputs["stops"] = {"route_id": ["a"] * 6, "stop_seq": stops}
    warehouse = build(inputs)
    assert lookup(warehouse, "from occupancy__pair_outcomes")["point"] == 40
    fulls = lookup(warehouse, "select stop_seq, sum(point_full) from occupancy__cells group by 1")
    assert fulls == dict.fromkeys(stops[1:], 0) | {40: 8}
    chances = "select stop_seq, max(p_full) from occupancy__timetable group by 1 order by 2 desc"
    assert sorted(lookup(warehouse, chances)) == stops
    assert next(iter(lookup(warehouse, chances))) == 40


@pytest.mark.parametrize("stop_id", [209000147, 2**31 - 1])
def test_stop_ids_in_place_of_positions_are_refused(build, stop_id):
    with pytest.raises(InputError, match=f"route a runs from 0 to {stop_id}"):
        build({"polls": trip("a", (0, 0, 5), (60, 5, 5), (120, stop_id, 5))})


def test_a_lost_route_is_named_with_its_cause_and_denies_a_pass(build):
    good = daily("good", range(1, 7), SEATS)
    assert build({"polls": good}).value("select status from occupancy__verdict") == "holds"
    # GTFS-Realtime's states, read as Gyeonggi's, go two stops on and one back.
    zigzag = daily("zigzag", [0, 2, 1, 3, 2, 4, 3, 5, 4, 6], [9] * 10, n_dates=2)
    blind = daily("blind", range(1, 7), [None] * 6, n_dates=1)
    warehouse = build({"polls": good + zigzag + blind})
    assert warehouse.value("select status from occupancy__verdict") == "unconfirmed"
    assert lookup(warehouse, "select topic, subject from occupancy__notes") == {
        "lost_step_back": "zigzag",
        "lost_seats_unknown": "blind",
    }
    assert "gtfs_realtime" in lookup(warehouse, "from occupancy__notes")["lost_step_back"]


@pytest.mark.parametrize(("blank_stop", "status"), [(5, "unconfirmed"), (2, "holds")])
def test_seats_that_go_missing_on_full_buses_deny_a_pass(build, blank_stop, status):
    polls = daily("a", range(1, 7), SEATS)
    for poll in polls[blank_stop - 1 :: 12]:
        poll["seats"] = None
    warehouse = build({"polls": polls})
    [verdict] = warehouse.rows("from occupancy__verdict")
    is_noted = "blank_when_full" in lookup(warehouse, "from occupancy__notes")
    assert verdict["status"] == status
    assert is_noted == ("too hopeful" in verdict["reason"]) == (status == "unconfirmed")


def test_chance_alone_earns_no_pass(build):
    rng = random.Random(0)
    polls = [p | {"seats": int(rng.random() > 0.2)} for p in daily("a", range(1, 7), SEATS, 30)]
    assert build({"polls": polls}).value("select status from occupancy__verdict") != "holds"


def test_a_new_route_starts_from_the_network(build):
    old = daily("old", range(1, 7), [9, 9, 9, 9, 9, 9], n_dates=3)
    warehouse = build({"polls": old + [p | {"route_id": "new"} for p in old[-72:]]})
    first_date = "from main_intermediate.int_occupancy__labels_calibrated where route_id = 'new'"
    assert warehouse.value(f"select max(live) {first_date}") < 0.02


def test_a_clock_change_bends_no_gap_and_a_new_trip_starts_a_run(build):
    # Berlin's clocks went back from 03:00 to 02:00 at 01:00 UTC.
    start = datetime(2026, 10, 25, 0, 58, tzinfo=UTC)
    polls = trip("a", *((60 * n, n + 1, 5) for n in range(6)), start=start)
    polls = [poll | {"trip_id": "x" if poll["stop_seq"] < 6 else "y"} for poll in polls]
    warehouse = build({"polls": polls}, timezone="Europe/Berlin")
    assert lookup(warehouse, "from occupancy__pair_outcomes") == {"point": 4, "new_run": 1}


def test_bus_morning(build, real_data):
    warehouse = build(real_data / "bus_morning")
    assert lookup(warehouse, "from occupancy__pair_outcomes") == {
        "no_move": 7790,
        "point": 4022,
        "not_boarding": 1556,
        "interval": 519,
        "new_run": 49,
        "seats_unknown": 10,
        "impossible": 2,
    }
    fulls = "select [sum(point_full), sum(interval_full_weight)] from occupancy__cells"
    assert warehouse.value(fulls) == pytest.approx([200, 16])
    assert warehouse.rows("from occupancy__metrics") == []
    assert "needs two" in lookup(warehouse, "from occupancy__notes")["one_date"]


def test_bus_ten_days(build, real_data):
    warehouse = build(real_data / "bus_ten_days")
    assert lookup(warehouse, "from occupancy__pair_outcomes") == {
        "no_move": 10317,
        "not_boarding": 4637,
        "point": 1740,
        "interval": 524,
        "new_run": 139,
        "new_day": 42,
        "seats_unknown": 11,
        "too_many_stops": 1,
    }
    assert warehouse.value("select sum(point_full) from occupancy__cells") == 1
    assert warehouse.value("select distinct gate from occupancy__metrics") == "provisional"


def test_bus_season(build, real_data):
    warehouse = build(real_data / "bus_season")
    assert lookup(warehouse, "from occupancy__pair_outcomes") == {"point": 35370, "interval": 72405}
    assert (
        warehouse.value(f"select distinct n_events from occupancy__metrics where {BRIER}") == 34584
    )
    brier = briers(warehouse)
    known = [brier["base_rate"], brier["point_only"], brier["interval_weighted"]]
    assert known == pytest.approx([0.1061322, 0.0567779, 0.0593661], abs=5e-8)
    assert brier["live"] == min(brier.values()) <= 0.051
    verdict = warehouse.value(
        "select verdict from occupancy__comparisons "
        f"where model = 'interval_weighted' and baseline = 'point_only' and {BRIER}"
    )
    assert verdict == "point_only"
    # On all readings it is the other way round, and that is what the advice rests on.
    readings = reading_briers(warehouse)
    assert readings["timetable"] < 0.051 < readings["interval_weighted"] < readings["point_only"]
    assert not {"intervals_hurt", "bus_hurts"} & set(lookup(warehouse, "from occupancy__notes"))
    assert lookup(warehouse, "select status, model from occupancy__verdict") == {
        "holds": "timetable"
    }


def test_the_timetable_from_polls_holds_on_later_true_visits(build, real_data):
    polls = parquet.read_table(real_data / "bus_season/polls.parquet").to_pandas()
    polls = polls[polls.observed_at < "2024-08-12"].to_dict("list")
    warehouse = build(
        {"polls": polls}, select=["+occupancy__timetable"], timezone="America/Sao_Paulo"
    )
    visits = parquet.read_table(real_data / "bus_visits/stop_visits.parquet").to_pandas()
    visits = visits[visits.departed_at > "2024-08-12"]
    clock = visits.departed_at.dt
    timetable = warehouse.table("from occupancy__timetable where day_type = 'weekday'").to_pandas()
    judged = visits.assign(minute_of_day=(clock.hour * 60 + clock.minute) // 5 * 5).merge(
        timetable, on=["stop_seq", "minute_of_day"]
    )
    assert len(judged) == len(visits)
    assert ((judged.p_full - (judged.load == 2)) ** 2).mean() < 0.049


def test_bus_madison(build, real_data):
    warehouse = build(real_data / "bus_madison", bootstrap_replicates=200)
    for brier in briers(warehouse), reading_briers(warehouse):
        assert brier["live"] == min(brier.values()) <= 0.036
    assert lookup(warehouse, "select status, model from occupancy__verdict") == {"holds": "live"}
    assert_small_chances_hold(warehouse)
