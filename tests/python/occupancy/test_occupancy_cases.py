"""Small hand-made inputs, simulated routes with a known truth, and the real inputs."""

from datetime import date, datetime, timedelta

import pytest
from pyarrow import parquet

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
    return dict(row.values() for row in warehouse.rows(sql))


def briers(warehouse):
    return lookup(warehouse, f"select model, estimate from occupancy__metrics where {BRIER}")


@pytest.fixture(scope="module")
def one_date(build):
    polls = [
        *trip("skip", (0, 20, 5), (60, 23, 0)),
        *trip("limits", (0, 1, 5), (90, 2, 5), (180.001, 3, 5), (230.001, 9, 5), (2030.001, 10, 5)),
        *trip("night", (0, 1, 5), (60, 2, 5), (120, 3, 5), start=datetime(2026, 8, 3, 1, 58)),
    ]
    return build({"polls": polls}, time_bands={"night": "22:00-02:00"})


def test_skipped_stops_share_one_label_and_leave_the_base_rate_alone(one_date):
    cells = one_date.rows(
        "select stop_seq, point_count, interval_weight, interval_full_weight, p_full_point_only "
        "from occupancy__cells where route_id = 'skip' order by 1"
    )
    base_rate_of_three_empty_points = pytest.approx(0.5 / 4)
    assert [tuple(cell.values()) for cell in cells] == [
        (stop, 0, 1 / 3, 1 / 3, base_rate_of_three_empty_points) for stop in (21, 22, 23)
    ]


def test_limits_are_inclusive_and_a_band_may_span_midnight(one_date):
    assert lookup(one_date, "from occupancy__pair_outcomes") == {"point": 3, "interval": 4}
    bands = "select stop_seq, time_band from occupancy__cells where route_id = 'night'"
    assert lookup(one_date, bands) == {2: "night", 3: "other"}


def test_one_date_gives_a_message_and_no_evaluation(one_date):
    assert one_date.rows("from occupancy__metrics") == []
    assert "needs two" in lookup(one_date, "from occupancy__notes")["one_date"]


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
    assert list(lookup(build({"polls": polls}), "from occupancy__notes")) == [topic]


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
        # Enough to fall on every bit of a period, and one pair that disagrees.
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


def test_live_wins_by_30_percent_where_seats_drain(frozen):
    brier = briers(frozen)
    assert brier["live"] < 0.7 * min(brier["interval_weighted"], brier["markov"])
    verdicts = lookup(
        frozen,
        "select metric, verdict from occupancy__comparisons "
        "where model = 'live' and baseline = 'base_rate' and cohort = '(all)'",
    )
    assert verdicts["brier"] == verdicts["roc_auc"] == "live"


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
    assert "worse" in lookup(warehouse, "from occupancy__notes")["intervals_hurt"]
