"""A folder of raw GTFS-Realtime responses to one table, beside a loop over the bindings."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from google.transit.gtfs_realtime_pb2 import FeedMessage

from benchmarks.harness import Result
from benchmarks.in_turns import timed_in_turns
from cutline.inputs import feeds
from cutline.settings import Settings

# Files at scale 1, and the vehicles in each: a town's fleet, a large city's, and one route's.
SHAPES = ((100_000, 30), (5_000, 600), (100_000, 3))
FIRST_TIME = 1_772_400_000
N_DISTINCT = 100
N_TURNS = 2


def run(scale: float) -> Iterator[Result]:
    for full_size, n_vehicles in SHAPES:
        n_files = round(full_size * scale)
        with TemporaryDirectory() as folder:
            _write(Path(folder, "polls"), n_files, n_vehicles)
            (seconds, table), (peer_seconds, peer_table) = timed_in_turns(
                partial(_read, Path(folder)), partial(_read_in_a_loop, Path(folder)), rounds=N_TURNS
            )
            assert table.num_rows == n_files * n_vehicles
            for name in ("stop_seq", "trip_id", "observed_at"):
                assert table[name].cast(peer_table[name].type) == peer_table[name]
        yield Result(
            f"Parse {n_files:,} GTFS-Realtime files of {n_vehicles} vehicles",
            seconds,
            "A loop over gtfs-realtime-bindings",
            peer_seconds,
        )


def _write(folder: Path, n_files: int, n_vehicles: int) -> None:
    rng = np.random.default_rng(0)
    messages = [_message(rng, n_vehicles) for _ in range(min(n_files, N_DISTINCT))]
    folder.mkdir()
    for number in range(n_files):
        message = messages[number % N_DISTINCT]
        message.header.timestamp = FIRST_TIME + 30 * number
        (folder / f"{message.header.timestamp}.pb").write_bytes(message.SerializeToString())


def _message(rng: np.random.Generator, n_vehicles: int) -> FeedMessage:
    """Simulated vehicles, with the fields that agencies usually fill."""
    message = FeedMessage(header={"gtfs_realtime_version": "2.0"})
    for number in range(n_vehicles):
        trip, stop, status = rng.integers([10_000, 60, 9]).tolist()
        vehicle = {
            "trip": {
                "trip_id": f"5342{trip}",
                "route_id": str(trip % 40),
                "direction_id": trip % 2,
                "start_date": "20260302",
                "start_time": "10:46:00",
            },
            "position": {"latitude": rng.random(), "longitude": rng.random(), "bearing": 90},
            "vehicle": {"id": f"y{number:04}", "label": f"{number:04}"},
            "timestamp": FIRST_TIME + trip,
            "current_stop_sequence": stop,
            "current_status": stop % 3,
            "stop_id": str(trip % 40 * 60 + stop),
        }
        if status < 6:
            vehicle["occupancy_status"] = status
        message.entity.add(id=f"y{number:04}", vehicle=vehicle)
    return message


def _read(directory: Path) -> pa.Table:
    tables, _, _ = feeds.read(directory, feeds.find(directory), Settings(timezone="UTC"))
    return tables["vehicle_positions"]


def _read_in_a_loop(directory: Path) -> pa.Table:
    """Only the eight fields that a label needs, where Cutline takes thirteen."""
    rows = []
    for path in sorted((directory / "polls").iterdir()):
        message = FeedMessage.FromString(path.read_bytes())
        for entity in message.entity:
            vehicle = entity.vehicle
            trip = vehicle.trip
            rows.append(
                (
                    vehicle.timestamp,
                    trip.route_id,
                    trip.direction_id,
                    trip.trip_id,
                    vehicle.vehicle.id,
                    vehicle.current_stop_sequence,
                    vehicle.stop_id,
                    vehicle.occupancy_status if vehicle.HasField("occupancy_status") else None,
                )
            )
    names = ["observed_at", "route_id", "direction_id", "trip_id", "vehicle_id"]
    names += ["stop_seq", "stop_id", "occupancy_status"]
    return pa.table({name: [row[i] for row in rows] for i, name in enumerate(names)})
