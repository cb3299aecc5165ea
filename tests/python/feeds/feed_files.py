"""Simulated responses and static feeds, written as collectors and agencies save them."""

import json
import zipfile

from google.transit.gtfs_realtime_pb2 import FeedMessage

from cutline.inputs import feeds
from cutline.settings import Settings

MONDAY_8_UTC = 1_772_438_400


def message(time, vehicles):
    entities = [{"id": str(number), "vehicle": fields} for number, fields in enumerate(vehicles)]
    return FeedMessage(header={"gtfs_realtime_version": "2.0", "timestamp": time}, entity=entities)


def vehicle(name, trip=None, route=None, seq=None, status=None, **fields):
    trip = {"trip_id": trip, "route_id": route, **fields.pop("trip_fields", {})}
    given = {"current_stop_sequence": seq, "occupancy_status": status, **fields}
    return {"vehicle": {"id": name}, "trip": trip, **given}


def write_files(directory, files):
    for name, content in files.items():
        if isinstance(content, FeedMessage):
            content = content.SerializePartialToString()
        elif isinstance(content, dict | list):
            content = json.dumps(content, ensure_ascii=False)
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return directory


def write_gtfs(path, trips, no_pickup=(), folder=""):
    """`trips` is {trip_id: (route_id, {stop_sequence: stop_id})}."""
    calls = [(trip, *call) for trip, (_, stops) in trips.items() for call in stops.items()]
    tables = {
        "agency": ["agency_name,agency_timezone", '"Buses, Inc.",America/Toronto'],
        "stops": ["stop_id,stop_name", *sorted({f"{stop},Stop {stop}" for *_, stop in calls})],
        "trips": ["route_id,trip_id", *(f"{route},{trip}" for trip, (route, _) in trips.items())],
        "stop_times": [
            "trip_id,stop_sequence,stop_id,pickup_type",
            *(f"{t},{seq},{stop},{'1' * (stop in no_pickup)}" for t, seq, stop in calls[::-1]),
        ],
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, lines in tables.items():
            archive.writestr(f"{folder}{name}.txt", "\ufeff" + "\r\n".join(lines))
    return path


def read(directory, **settings):
    """The rows of each table that the folder gives, the settings learned, and the lines."""
    tables, learned, lines = feeds.read(directory, feeds.find(directory), Settings(**settings))
    return {name: table.to_pylist() for name, table in tables.items()}, learned, lines
