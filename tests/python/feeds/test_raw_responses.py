"""From bytes to rows."""

import gzip
import json
from datetime import UTC, datetime

import pytest
from feed_files import MONDAY_8_UTC, message, read, vehicle, write_files, write_gtfs
from google.protobuf import json_format
from google.transit.gtfs_realtime_pb2 import FeedMessage, TripDescriptor, VehiclePosition
from hypothesis import given
from hypothesis import strategies as st

from cutline.errors import InputError
from cutline.inputs import feeds
from cutline.inputs.feeds import gtfs_realtime, responses, schedule
from cutline.settings import Settings, validated

ONE_BUS = message(MONDAY_8_UTC, [vehicle("bus", "t", "R", 3, "FULL")])


def optional(**fields):
    return st.fixed_dictionaries({}, optional=fields)


TEXT = st.text(min_size=1, max_size=150)
VEHICLES = optional(
    trip=optional(
        trip_id=TEXT,
        route_id=TEXT,
        start_time=TEXT,
        direction_id=st.integers(0, 1),
        schedule_relationship=st.sampled_from(TripDescriptor.ScheduleRelationship.keys()),
    ),
    vehicle=optional(id=TEXT, label=TEXT),
    position=st.just({"latitude": 1.5, "longitude": 2.5, "odometer": 1e6}),
    timestamp=st.integers(1, 2**31),
    current_stop_sequence=st.integers(0, 2**32 - 1),
    occupancy_status=st.integers(0, 8),
    multi_carriage_details=st.just([{"id": "car", "occupancy_status": 5}]),
).map(lambda fields: fields | {"stop_id": "정류장"})


def by_the_bindings(feed):
    def field(owner, name, convert=lambda value: value):
        return convert(getattr(owner, name)) if owner.HasField(name) else None

    def time(seconds):
        return datetime.fromtimestamp(seconds, UTC)

    return [
        {
            "entity_id": entity.id,
            "observed_at": field(bus, "timestamp", time),
            "route_id": field(bus.trip, "route_id"),
            "direction_id": field(bus.trip, "direction_id"),
            "trip_id": field(bus.trip, "trip_id"),
            "schedule_relationship": field(
                bus.trip, "schedule_relationship", TripDescriptor.ScheduleRelationship.Name
            ),
            "vehicle_id": field(bus.vehicle, "id"),
            "vehicle_label": field(bus.vehicle, "label"),
            "stop_seq": field(bus, "current_stop_sequence"),
            "stop_id": field(bus, "stop_id"),
            "occupancy_status": field(
                bus, "occupancy_status", VehiclePosition.OccupancyStatus.Name
            ),
            "feed_timestamp": time(feed.header.timestamp),
        }
        for entity, bus in ((entity, entity.vehicle) for entity in feed.entity)
    ]


SPELLINGS = {
    "pb": FeedMessage.SerializeToString,
    "pb.gz": lambda feed: gzip.compress(feed.SerializeToString()),
    "json": json_format.MessageToJson,
    "flat.json": lambda feed: json_format.MessageToJson(feed, indent=0),
    "txt": lambda feed: json_format.MessageToJson(
        feed, preserving_proto_field_name=True, use_integers_for_enums=True
    ),
}


@given(st.lists(st.lists(VEHICLES, min_size=1, max_size=4), min_size=1, max_size=3))
def test_every_way_of_saving_gives_what_the_bindings_give(tmp_path_factory, fleets):
    messages = [message(MONDAY_8_UTC + n, fleet) for n, fleet in enumerate(fleets)]
    for ending, spell in SPELLINGS.items():
        files = {f"polls/day/{n}.{ending}": spell(feed) for n, feed in enumerate(messages)}
        tables, _, _ = read(write_files(tmp_path_factory.mktemp("in"), files), timezone="UTC")
        assert tables["vehicle_positions"] == [r for m in messages for r in by_the_bindings(m)]


def test_rows_keep_their_own_response_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(gtfs_realtime, "ROWS_A_BATCH", 3)
    messages = [message(MONDAY_8_UTC + n, [vehicle(f"v{n}", "t")] * n) for n in range(6)]
    files = {f"polls/{n}": feed for n, feed in enumerate(messages)}
    tables, _, _ = read(write_files(tmp_path, files), timezone="UTC")
    assert tables["vehicle_positions"] == [r for m in messages for r in by_the_bindings(m)]


def test_extensions_and_other_entities_are_passed_over(tmp_path):
    feed = message(MONDAY_8_UTC * 1000, [vehicle("bus", "t"), vehicle("gone", "t")])
    feed.entity[1].is_deleted = True
    feed.entity.add(id="update", trip_update={"trip": {"trip_id": "other"}})
    # Unknown to the bindings: a group that holds a field 3, and occupancy status 99.
    feed.entity[0].vehicle.MergeFromString(b"\xc3\x3e\x18\x07\xc4\x3e\x48\x63")
    tables, _, _ = read(write_files(tmp_path, {"polls/1.pb": feed}))
    [row] = tables["vehicle_positions"]
    assert (row["vehicle_id"], row["stop_seq"], row["occupancy_status"]) == ("bus", None, None)
    assert row["feed_timestamp"] == datetime(2026, 3, 2, 8, tzinfo=UTC)


def test_failed_polls_are_counted_and_named(tmp_path):
    line = json_format.MessageToJson(ONE_BUS, indent=None)
    files = {
        "polls/1.pb": ONE_BUS,
        "polls/2.pb": message(MONDAY_8_UTC, []),
        "polls/3.pb": ONE_BUS.SerializeToString()[:-3],
        "polls/4.pb": b"",
        "polls/5.pb": "<!DOCTYPE html><html>502 Bad Gateway</html>",
        "polls/6.pb.gz": gzip.compress(ONE_BUS.SerializeToString())[:-9],
        "polls/7.jsonl": f"{line}\n{line[:50]}\n{line}",
        "polls/8.json": {"message": "Too many requests"},
    }
    tables, _, [summary, line] = read(write_files(tmp_path, files), timezone="UTC")
    assert len(tables["vehicle_positions"]) == 3
    counts = {row["outcome"]: row["n_responses"] for row in tables["feed_responses"]}
    assert counts == {"read": 3, "empty": 1, "unreadable": 6}
    assert summary == "Raw responses read: 4, of which 1 empty."
    assert "6 of 10" in line
    assert "polls/3.pb" in line


def bus(number, seq, **fields):
    return {
        "routeId": 219000026,
        "vehId": number,
        "stationSeq": seq,
        "stationId": 70 + seq,
    } | fields


def reply(code=0, **body):
    header = {"queryTime": "2026-03-02 08:00:05.47", "resultCode": code, "resultMessage": "에러"}
    return {"response": {"comMsgHeader": "", "msgHeader": header, "msgBody": body or None}}


def as_xml(tag, value):
    if isinstance(value, list):
        return "".join(as_xml(tag, item) for item in value)
    inner = "".join(as_xml(*item) for item in value.items()) if isinstance(value, dict) else value
    return f"<{tag}>{'' if inner is None else inner}</{tag}>"


@pytest.mark.parametrize(
    "spell",
    [
        lambda document: document,
        lambda document: json.dumps(document, ensure_ascii=False).encode("cp949"),
        lambda document: '<?xml version="1.0" encoding="UTF-8"?>' + as_xml(*document.popitem()),
    ],
)
def test_gyeonggi_replies(tmp_path, spell):
    stations = [
        {"stationSeq": n, "stationId": 70 + n, "stationName": f"역{n}", "turnYn": "NY"[n == 2]}
        for n in (1, 2, 3)
    ]
    first_version = {"routeId": 219000026, "plateNo": "경기77바1", "stationSeq": 3, "stationId": 73}
    replies = [
        reply(busLocationList=[bus(1, 1, remainSeatCnt=0, stateCd=1), bus(2, 2, stateCd=2)]),
        reply(busLocationList=first_version | {"remainSeatCnt": 12}),
        reply(code=4),
        reply(code=1),
        {"OpenAPI_ServiceResponse": {"cmmMsgHeader": {"returnAuthMsg": "LIMITED"}}},
    ]
    files = {f"polls/{n}": spell(document) for n, document in enumerate(replies)}
    files["stops/8201"] = spell(reply(busRouteStationList=stations))
    files["stops/other"] = spell(reply(busRouteStationList={"stationSeq": 1, "stationId": 5}))
    tables, learned, lines = read(write_files(tmp_path, files))

    at = datetime(2026, 3, 2, 8, 0, 5, 470_000)
    assert [tuple(row.values()) for row in tables["polls"]] == [
        (at, "219000026", "1", 1, 0, 1),
        (at, "219000026", "2", 2, -1, 2),
        (at, "219000026", "경기77바1", 3, 12, 0),
    ]
    assert [tuple(row.values()) for row in tables["stops"]] == [
        ("219000026", n, str(70 + n), f"역{n}", n == 2) for n in (1, 2, 3)
    ]
    counts = {row["outcome"]: row["n_responses"] for row in tables["feed_responses"]}
    assert counts == {"read": 4, "empty": 1, "error": 2}
    assert learned.feed == "gyeonggi"
    assert "polls/3 ('에러')" in lines[1]
    assert "stops/other fit no polled route" in lines[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_xml_entities_are_never_expanded(tmp_path, encoding):
    body = as_xml("response", reply(busLocationList=bus("&name;", 1))["response"])
    files = {
        "polls/1.xml": f'<!DOCTYPE response [<!ENTITY name "expanded">]>{body}'.encode(encoding),
        "polls/2.json": reply(busLocationList=bus(2, 1)),
    }
    tables, _, _ = read(write_files(tmp_path, files))
    assert [row["vehicle_id"] for row in tables["polls"]] == ["2"]


@pytest.mark.parametrize(
    ("more", "settings", "expected"),
    [
        ({"polls/2.gz": gzip.compress(b" " * 1_000_001)}, {}, "2.gz holds more than 1 MB"),
        ({"polls/2.pb": message(1, [vehicle("v" * 2_000)])}, {}, "2.pb holds more than"),
        ({"polls/2.json": reply(code=4)}, {}, "2.json is a response of the feed gyeonggi"),
        ({}, {"feed": "gyeonggi"}, "1.pb is a response of the feed gtfs_realtime"),
        ({"polls/2.csv": "a,b\n1,2"}, {}, "2.csv lies among raw responses"),
        ({"polls/2.pb": message(MONDAY_8_UTC + 60, [vehicle("bus")])}, {}, "or set timezone"),
        ({"polls/1.pb": message(1, []), "polls/2.pb": b""}, {}, "holds a vehicle. 1 of 2"),
        ({}, {"gtfs": "static.zip"}, "static.zip does not exist"),
        ({"gtfs.zip": "<html>"}, {}, "Cannot read the static GTFS gtfs.zip"),
    ],
)
def test_refusals(tmp_path, monkeypatch, more, settings, expected):
    monkeypatch.setattr(responses, "MAX_TEXT_BYTES", 1_000_000)
    monkeypatch.setattr(responses, "MAX_PROTOBUF_BYTES", 1_000)
    with pytest.raises(InputError, match=expected):
        read(write_files(tmp_path, {"polls/1.pb": ONE_BUS} | more), **settings)


def test_a_static_feed_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(schedule, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="the limit for a static GTFS"):
        schedule.read_schedule(write_gtfs(tmp_path / "gtfs.zip", {"t": ("R", {1: "a"})}))


def test_a_pattern_keeps_its_id_from_one_release_to_the_next(tmp_path):
    before = {"t1": ("R", {1: "a", 2: "b", 3: "c"})}
    after = {"x": ("R", {1: "a", 2: "c"}), "y": ("R", {5: "a", 10: "b", 100: "c"})}
    first = schedule.read_schedule(write_gtfs(tmp_path / "1.zip", before))
    second = schedule.read_schedule(write_gtfs(tmp_path / "2.zip", after, folder="feed/"))
    [kept] = set(first.stops["pattern_id"].to_pylist())
    assert kept.startswith("R to Stop c #")
    rows = [
        (r["pattern_id"] == kept, r["stop_seq"], r["stop_id"]) for r in second.stops.to_pylist()
    ]
    assert rows == [
        (False, 1, "a"),
        (False, 2, "c"),
        (True, 1, "a"),
        (True, 2, "b"),
        (True, 3, "c"),
    ]
    assert second.timezone == "America/Toronto"


def test_ordinary_folders_are_left_alone(tmp_path):
    files = {"polls/1.csv": "stop_seq,current_stop_sequence\n", "vehicle_positions.csv": "a\n"}
    write_files(tmp_path, files | {"vehicles.csv": "a\n", "gtfs.zip": "", "sample.pb": ONE_BUS})
    sources = {"polls": [tmp_path / "polls/1.csv"]}
    assert feeds.find(tmp_path) == {}
    assert feeds.read(tmp_path, sources, Settings()) == (sources, Settings(), [])


def test_full_when_takes_in_the_fuller_levels():
    chosen = validated({"full_when": "crushed_standing_room_only"})
    assert chosen.full_when == ["CRUSHED_STANDING_ROOM_ONLY", "FULL"]
    with pytest.raises(InputError, match="expected one or more of"):
        validated({"full_when": ["NO_DATA_AVAILABLE"]})


def test_real_snapshots_give_their_published_counts(real_data):
    tables, _, _ = read(real_data / "gtfs_snapshots")
    by_response = {}
    for row in tables["vehicle_positions"]:
        by_response.setdefault(row["feed_timestamp"], []).append(row["occupancy_status"])
    counts = {(len(s), len(s) - s.count(None), s.count("FULL")) for s in by_response.values()}
    assert counts == {(449, 261, 1), (139, 88, 7), (683, 426, 4)}


def test_a_large_response_is_read_to_its_end(tmp_path):
    fleet = message(MONDAY_8_UTC, [vehicle(f"bus {number}") for number in range(9000)])
    assert fleet.ByteSize() > responses._SMALL_BYTES
    tables, _, _ = read(write_files(tmp_path, {"polls/1.pb": fleet}))
    assert tables["vehicle_positions"][-1]["vehicle_id"] == "bus 8999"
