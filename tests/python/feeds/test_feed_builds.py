"""From a feed to labels."""

from collections import Counter
from datetime import datetime, timedelta
from hashlib import sha256
from zoneinfo import ZoneInfo

import pytest
from feed_files import MONDAY_8_UTC, message, vehicle, write_files, write_gtfs
from pyarrow import parquet

from cutline.errors import InputError
from cutline.simulate.occupancy import simulate

STAGING = ["stg_occupancy__polls", "stg_occupancy__stops"]
POLLS = "main_staging.stg_occupancy__polls"


def staged(warehouse, columns):
    """The columns of each vehicle's one poll, with no hash in a route's id."""
    rows = warehouse.rows(
        f"select vehicle_id, {columns} "
        f"from (select * replace (split_part(route_id, ' #', 1) as route_id) from {POLLS})"
    )
    return {row.pop("vehicle_id"): tuple(row.values()) for row in rows}


def full_stops(warehouse):
    rows = warehouse.rows(
        "select stop_seq from occupancy__cells group by all having max(p_full) > 0.4 order by 1"
    )
    return [row["stop_seq"] for row in rows]


def test_simulated_polls_give_the_same_labels_as_gtfs_realtime(build, tmp_path):
    table, raw, n_stops = tmp_path / "table", tmp_path / "raw", 12
    simulate(table, dates=3, stops=n_stops, headway_s=3600, file_format="parquet")
    by_time = {}
    for poll in parquet.read_table(table / "polls.parquet").to_pylist():
        seats, has_arrived = poll["seats"], poll["state"] == 1
        status = {-1: None, 0: "FULL"}.get(seats, "FEW_SEATS_AVAILABLE")
        ahead = poll["stop_seq"] + (not has_arrived)
        bus = vehicle(poll["vehicle_id"], poll["route_id"], None, 10 * ahead, status)
        bus["current_status"] = ["INCOMING_AT", "STOPPED_AT", "IN_TRANSIT_TO"][poll["state"]]
        time = poll["observed_at"].replace(tzinfo=ZoneInfo("America/Toronto")).timestamp()
        by_time.setdefault(int(time), []).append(bus)
    write_files(raw, {f"polls/{t}.pb": message(t, buses) for t, buses in by_time.items()})
    stops = {10 * n: f"s{n}" for n in range(1, n_stops + 2)}
    write_gtfs(raw / "gtfs.zip", {name: (name, stops) for name in ("R1", "R2")}, no_pickup=["s8"])

    from_table, from_feed = build(table), build(raw)
    assert from_feed.value("select sum(point_count) from occupancy__cells") > 300
    for query in (
        "select outcome, sum(n_pairs) from occupancy__pair_outcomes group by all order by all",
        """select route_id[:2], stop_seq, time_band, point_count, round(p_full, 9)
        from occupancy__cells order by all""",
    ):
        assert from_feed.rows(query) == from_table.rows(query)
    lost = "delete from main_staging.stg_occupancy__sightings_placed where named_stop_seq = 2"
    assert "occupancy_sightings_reconcile" in from_feed.failing_tests(lost)
    doubled = "insert into main_staging.stg_occupancy__stops from main_staging.stg_occupancy__stops"
    assert "stg_occupancy__stops_grain" in from_feed.failing_tests(doubled)
    blanked = "update main_staging.stg_occupancy__sightings_placed set vehicle_id = null"
    assert "stg_occupancy__polls_usable_rows_are_whole" in from_feed.failing_tests(blanked)


def test_the_static_gtfs_is_among_the_recorded_inputs(build, tmp_path):
    folder, schedule = tmp_path / "feed", tmp_path / "elsewhere.zip"
    write_files(folder, {"polls/1.pb": message(MONDAY_8_UTC, [vehicle("bus", "out", seq=20)])})
    write_gtfs(schedule, {"out": ("R", {10: "a", 20: "b"})})
    warehouse = build(folder, select=STAGING, gtfs=str(schedule))
    assert warehouse.rows("select source, sha256 from cutline__inputs where input != 'polls'") == [
        {"source": "elsewhere.zip", "sha256": sha256(schedule.read_bytes()).hexdigest()}
    ]


def test_each_vehicle_is_placed_on_its_pattern_or_left_out(build, tmp_path):
    write_gtfs(
        tmp_path / "gtfs.zip",
        {
            "out": ("R", {10: "a", 20: "b", 30: "c"}),
            "short": ("R", {10: "a", 20: "b"}),
            "back": ("R", {1: "c", 2: "b", 3: "a"}),
            "loop": ("L", {1: "a", 2: "b", 3: "a"}),
        },
    )
    buses = [
        vehicle("out", "out", seq=30, current_status="IN_TRANSIT_TO"),
        vehicle("back", "back", "R", 2, current_status="STOPPED_AT"),
        vehicle("by stop id", "out", stop_id="b"),
        vehicle("other spelling", "out", seq=20, stop_id="Sb"),
        vehicle("prefixed", "newest", "R", 3, stop_id="Sa"),
        vehicle("renumbered", "out", seq=20, stop_id="c"),
        vehicle("new trip", "new", "R", 30, stop_id="c"),
        vehicle("two patterns", "newer", "R", 20, stop_id="b"),
        vehicle("twice", "loop", stop_id="a"),
        vehicle("past the end", "short", seq=30),
        vehicle("nowhere", "out"),
        vehicle("depot"),
        vehicle("cancelled", "out", seq=20, trip_fields={"schedule_relationship": "CANCELED"}),
        vehicle("engine", "out", seq=20, status="NOT_BOARDABLE"),
    ]
    write_files(tmp_path, {"polls/1.pb": message(MONDAY_8_UTC, buses)})
    warehouse = build(tmp_path, select=STAGING)
    assert staged(warehouse, "coalesce(left_out, route_id || ', left ' || stop_seq)") == {
        "out": ("R to Stop c, left 2",),
        "back": ("R to Stop a, left 1",),
        "by stop id": ("R to Stop c, left 1",),
        "other spelling": ("R to Stop c, left 1",),
        "prefixed": ("R to Stop a, left 2",),
        "renumbered": ("R to Stop c, left 2",),
        "new trip": ("R to Stop c, left 2",),
        "two patterns": ("unknown_trip",),
        "twice": ("unknown_stop",),
        "past the end": ("unknown_stop",),
        "nowhere": ("no_stop",),
        **dict.fromkeys(["depot", "cancelled", "engine"], ("out_of_service",)),
    }
    assert staged(warehouse, "route_id")["two patterns"] == ("R to Stop a",)
    assert staged(warehouse, "observed_at, observed_utc")["out"] == (
        datetime(2026, 3, 2, 3),
        datetime(2026, 3, 2, 8),
    )
    stops = warehouse.table(
        """select stop_name, is_boarding from main_staging.stg_occupancy__stops
        where route_id like 'R to Stop a %' order by stop_seq"""
    )
    assert stops.to_pydict() == {
        "stop_name": ["Stop c", "Stop b", "Stop a"],
        "is_boarding": [True, True, False],
    }


@pytest.mark.parametrize(
    ("settings", "steps", "refusing_is"),
    [
        ({}, [3, 2, 1, 0, 0, 0, 0, None, None], None),
        ({"full_when": "FULL"}, [5, 4, 3, 2, 1, 0, None, None, None], "out_of_service"),
    ],
)
def test_a_load_level_is_the_steps_left_before_full(build, tmp_path, settings, steps, refusing_is):
    lines = ["timestamp,vehicle_id,route_id,direction_id,current_stop_sequence,occupancy_status"]
    spelt = [*(f"{code}.0" for code in range(4)), "crushed_standing_room_only", *"5678"]
    lines += [f"{MONDAY_8_UTC},{code},R,1.0,5,{status}" for code, status in enumerate(spelt)]
    write_files(tmp_path, {"polls.csv": "\n".join(lines)})
    warehouse = build(tmp_path, select=STAGING, timezone="UTC", **settings)
    found = staged(warehouse, "seats, left_out, route_id, stop_seq")
    assert [found[str(code)][0] for code in range(9)] == steps
    assert found["6"][1:] == (refusing_is, "R direction 1", 4)


def test_patterns_are_not_mixed_without_a_static_feed(build, tmp_path):
    trips = {"t1": "abcdef", "t2": "abcdef", "t3": "abcdef", "bay": "abcdeg", "branch": "abxyzw"}
    buses = [
        vehicle(f"{trip} {stop}", trip, "R", seq, stop_id=stop)
        for trip, stops in trips.items()
        for seq, stop in enumerate(stops, 1)
    ]
    write_files(tmp_path, {"polls/1.pb": message(MONDAY_8_UTC, buses)})
    found = staged(build(tmp_path, select=STAGING), "left_out")
    strays = {name for name, (left_out,) in found.items() if left_out == "other_pattern"}
    assert strays == {"bay g", *(f"branch {stop}" for stop in "abxyzw")}


def test_gaps_are_true_across_a_clock_change(build, tmp_path):
    change = int(datetime.fromisoformat("2026-11-01T06:00:00+00:00").timestamp())
    times = {"before": change - 30, "after": change + 30}
    buses = [vehicle(name, "t", "R", 2, timestamp=time) for name, time in times.items()]
    write_files(tmp_path, {"polls/1.pb": message(change + 40, buses)})
    warehouse = build(tmp_path, select=STAGING, timezone="America/Toronto")
    found = staged(warehouse, "observed_at, observed_utc")
    gaps = [after - before for before, after in zip(found["before"], found["after"], strict=True)]
    assert gaps == [timedelta(minutes=-59), timedelta(minutes=1)]


def test_gtfs_status_codes_need_the_setting(build):
    polls = [
        {
            "observed_at": datetime(2026, 3, day, hour) + timedelta(seconds=30 * tick),
            "route_id": "R",
            "vehicle_id": f"v{hour}",
            "stop_seq": (stop := (tick + 3) // 2),
            "state": 1 + tick % 2,
            "seats": 0 if stop == 4 else 9,
        }
        for day in (2, 3)
        for hour in range(10, 16)
        for tick in range(9)
    ]
    with pytest.raises(InputError, match="feed: gtfs_realtime"):
        build({"polls": polls})
    assert full_stops(build({"polls": polls}, feed="gtfs_realtime")) == [3]


def test_a_stop_list_that_fits_no_route_is_refused(build):
    poll = {"observed_at": datetime(2026, 3, 2), "vehicle_id": "v", "stop_seq": 1, "seats": 1}
    stop = {"route_id": "R 7", "stop_seq": 1, "stop_name": "오산IC(경유)", "turnYn": "Y"}
    with pytest.raises(InputError, match=r'"R 7".*"R7"'):
        build({"polls": [poll | {"route_id": "R7"}], "stops": [stop]})
    warehouse = build({"polls": [poll | {"route_id": "R 7"}], "stops": [stop]}, select=STAGING)
    flags = "select is_boarding, is_turnaround from main_staging.stg_occupancy__stops"
    assert warehouse.rows(flags) == [{"is_boarding": False, "is_turnaround": True}]


def tides_package(directory):
    """Stops 1 and 2 share a minute, stop 3 is skipped, and stop 5 comes ten minutes later.

    The first load is negative, as TIDES lets a counter's error make it.
    """
    visits = [
        "service_date,trip_id_performed,trip_stop_sequence,scheduled_stop_sequence,"
        "actual_departure_time,departure_load"
    ]
    trips = ["service_date,trip_id_performed,vehicle_id,route_id,direction_id,trip_type"]
    for date in ("2026-03-02", "2026-03-03"):
        for hour, trip_type in {10: "In service", 11: "In service", 12: "Deadhead"}.items():
            trips.append(f"{date},t{hour},bus,R,0,{trip_type}")
            calls = [(1, 0, -2), (2, 0, 45), (4, 2, 40), (5, 12, 39), (6, 13, "NA")]
            visits += [
                f"{date},t{hour},{n},{seq},{date}T{hour}:{minute:02}:00,{load}"
                for n, (seq, minute, load) in enumerate(calls, 1)
            ]
            visits.append(f"{date},t{hour},6,7,,0")
    tables = {"stop_visits": visits, "trips_performed": trips}
    tables["vehicles"] = ["vehicle_id,capacity_seated", "bus,40"]
    return write_files(directory, {f"{name}.csv": "\n".join(rows) for name, rows in tables.items()})


def test_each_stop_visit_is_a_label(build, tmp_path):
    warehouse = build(tides_package(tmp_path))
    left_out = Counter(warehouse.table(f"select left_out from {POLLS}")[0].to_pylist())
    assert left_out == {None: 20, "no_time": 4, "out_of_service": 12}
    seats = f"select distinct stop_seq, seats from {POLLS} where left_out is null order by 1"
    assert warehouse.table(seats)["seats"].to_pylist() == [40, 0, 0, 1, None]
    labels = "select route_id, stop_seq, point_count from occupancy__cells where point_count > 0"
    assert sorted(tuple(row.values()) for row in warehouse.rows(labels)) == [
        ("R direction 0", stop_seq, 4) for stop_seq in (1, 2, 4, 5)
    ]


@pytest.mark.parametrize(
    ("absent", "expected"), [("trips_performed", "has a route"), ("vehicles", "the seats left")]
)
def test_stop_visits_need_a_route_and_a_capacity(build, tmp_path, absent, expected):
    (tides_package(tmp_path) / f"{absent}.csv").unlink()
    with pytest.raises(InputError, match=expected):
        build(tmp_path)


def test_real_feeds_build(build, real_data):
    kingston = build(real_data / "gtfs_kingston")
    left_out = Counter(kingston.table(f"select left_out from {POLLS}")[0].to_pylist())
    assert left_out["out_of_service"] == 14_585
    assert left_out[None] > 0.9 * (left_out.total() - 14_585)
    assert build(real_data / "gtfs_snapshots").value(f"select count(*) from {POLLS}") == 1271


def test_real_stop_visits_are_all_labels(build, real_data):
    visits = build(real_data / "bus_visits", select=["occupancy__cells"])
    assert visits.value("select sum(point_count) from occupancy__cells") == 182_520
    assert visits.value(f"select count(*) from {POLLS} where seats = 0") == 21_980
