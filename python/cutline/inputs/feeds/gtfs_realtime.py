"""GTFS-Realtime VehiclePositions, from protobuf or JSON, as the input `vehicle_positions`.

Every field's number, type and JSON name comes from the official bindings. An absent field is
NULL, and not protobuf's default: by that, a vehicle with no counter would be EMPTY.
"""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError
from google.transit.gtfs_realtime_pb2 import FeedEntity, FeedMessage

from cutline.inputs.feeds.spool import ROWS_A_BATCH, Spool

_PATHS = {
    "entity_id": "id",
    "is_deleted": "is_deleted",
    "observed_at": "vehicle.timestamp",
    "route_id": "vehicle.trip.route_id",
    "direction_id": "vehicle.trip.direction_id",
    "trip_id": "vehicle.trip.trip_id",
    "schedule_relationship": "vehicle.trip.schedule_relationship",
    "vehicle_id": "vehicle.vehicle.id",
    "vehicle_label": "vehicle.vehicle.label",
    "stop_seq": "vehicle.current_stop_sequence",
    "stop_id": "vehicle.stop_id",
    "occupancy_status": "vehicle.occupancy_status",
}
_BYTES_A_BATCH = 16_000_000
# As seconds this is the year 5138, so a later time is in milliseconds, as some agencies send it.
_LATEST_S = 10**11


def _fields_along(path: str) -> list[Any]:
    fields, message = [], FeedEntity.DESCRIPTOR
    for name in path.split("."):
        fields.append(message.fields_by_name[name])
        message = fields[-1].message_type
    return fields


_FIELDS = {name: _fields_along(path) for name, path in _PATHS.items()}
_TEXT = pa.dictionary(pa.int32(), pa.string())
_TIME = pa.timestamp("s", "UTC")
_SCHEMA = pa.schema(
    {name: _TEXT for name in _PATHS if name != "is_deleted"}
    | {"observed_at": _TIME, "direction_id": pa.int64(), "stop_seq": pa.int64()}
    | {"feed_timestamp": _TIME}
)


class Positions:
    """The vehicles of every message added so far."""

    def __init__(self) -> None:
        self._spool = Spool(_SCHEMA)
        # Messages that wait to be written: each with its header's time and number of entities.
        self._protobuf: list[tuple[bytes, int, int]] = []
        self._json: list[tuple[list[list[Any]], int, int]] = []
        self._n_bytes = self._n_rows = 0

    def add_protobuf(self, data: bytes) -> str:
        """Take one FeedMessage, and return its outcome."""
        try:
            message = FeedMessage.FromString(data)
        except DecodeError as error:
            raise ValueError from error
        time, entities = message.header.timestamp, message.entity
        self._protobuf.append((data, time, len(entities)))
        return self._added(len(entities), len(data))

    def add_json(self, message: dict[str, Any]) -> str:
        """Take one FeedMessage in protobuf's JSON form, and return its outcome."""
        time = _whole(message["header"].get("timestamp") or 0)
        entities = [entity for entity in message.get("entity") or () if entity.get("vehicle")]
        columns = [_json_column(entities, fields) for fields in _FIELDS.values()]
        self._json.append((columns, time, len(entities)))
        return self._added(len(entities), 0)

    def table(self) -> pa.Table:
        self._write_waiting()
        return self._spool.table()

    def _added(self, n_rows: int, n_bytes: int) -> str:
        self._n_rows += n_rows
        self._n_bytes += n_bytes
        if self._n_rows >= ROWS_A_BATCH or self._n_bytes >= _BYTES_A_BATCH:
            self._write_waiting()
        return "read" if n_rows else "empty"

    def _write_waiting(self) -> None:
        for waiting, columns_of in ((self._protobuf, _from_protobuf), (self._json, _from_json)):
            if waiting:
                messages, times, counts = zip(*waiting, strict=True)
                columns = columns_of(messages, sum(counts))
                header_times = np.repeat(np.array(times, np.uint64).astype(np.int64), counts)
                self._write(columns | {"feed_timestamp": pa.array(header_times)})
                waiting.clear()
        self._n_bytes = self._n_rows = 0

    def _write(self, columns: dict[str, pa.Array]) -> None:
        # Trip updates and alerts, which a feed may mix in, have none of a vehicle's fields.
        is_vehicle = np.logical_or.reduce(
            [columns[name].is_valid() for name, fields in _FIELDS.items() if len(fields) > 1]
        )
        is_kept = is_vehicle & (columns["is_deleted"].fill_null(0).to_numpy() == 0)
        for name in ("observed_at", "feed_timestamp"):
            times = columns[name].fill_null(0).to_numpy()
            times = np.where(times > _LATEST_S, times // 1000, times)
            columns[name] = pa.array(times, _TIME, mask=(times <= 0) | (times > _LATEST_S))
        for name, fields in _FIELDS.items():
            if enum := fields[-1].enum_type:
                codes = pc.index_in(columns[name], pa.array([v.number for v in enum.values]))
                columns[name] = pa.DictionaryArray.from_arrays(codes, [v.name for v in enum.values])
        kept = [columns[name] for name in _SCHEMA.names]
        self._spool.add_columns(kept if is_kept.all() else [c.filter(is_kept) for c in kept])


def _from_protobuf(messages: tuple[Any, ...], n_rows: int) -> dict[str, pa.Array]:
    from cutline.inputs.feeds import wire

    plan = np.full((len(_FIELDS), 128), wire.SKIP)
    numbers = {FeedMessage.DESCRIPTOR: 0}
    for column, fields in enumerate(_FIELDS.values()):
        for field in (FeedMessage.DESCRIPTOR.fields_by_name["entity"], *fields):
            inner = field.message_type
            action = -numbers.setdefault(inner, len(numbers)) if inner else column + 1
            kind = wire.LENGTH if inner or _is_text(field) else wire.VARINT
            plan[numbers[field.containing_type], field.number << 3 | kind] = action

    # Messages laid end to end are one message with all of their entities.
    data = b"".join(messages)
    values = np.zeros((len(_FIELDS), n_rows), np.int64)
    lengths = np.full(values.shape, -1, np.int32)
    stack = np.empty((len(numbers), 2), np.int64)
    wire.find_fields(np.frombuffer(data, np.uint8), plan, stack, values, lengths)
    return {
        name: _texts(data, value, length)
        if _is_text(fields[-1])
        else pa.array(value, mask=length < 0)
        for (name, fields), value, length in zip(_FIELDS.items(), values, lengths, strict=True)
    }


def _texts(data: bytes, starts: np.ndarray, lengths: np.ndarray) -> pa.Array:
    """View the bytes as texts and the gaps between them, and take the texts."""
    is_given = lengths > 0
    starts = starts[is_given]
    edges = np.append(0, np.column_stack([starts, starts + lengths[is_given]]))
    buffers = [None, pa.py_buffer(edges), pa.py_buffer(data)]
    pieces = pa.Array.from_buffers(pa.large_binary(), len(edges) - 1, buffers)
    texts = pieces.take(pa.array(2 * is_given.cumsum() - 1, mask=~is_given)).dictionary_encode()
    # The bindings do not check that text is UTF-8.
    distinct = [text.decode(errors="backslashreplace") for text in texts.dictionary.to_pylist()]
    return pa.DictionaryArray.from_arrays(texts.indices, pa.array(distinct, pa.string()))


def _from_json(messages: tuple[Any, ...], n_rows: int) -> dict[str, pa.Array]:
    return {
        name: pa.array(
            [value for columns in messages for value in columns[position]],
            _TEXT if _is_text(fields[-1]) else pa.int64(),
            size=n_rows,
        )
        for position, (name, fields) in enumerate(_FIELDS.items())
    }


def _json_column(values: list[Any], fields: list[Any]) -> list[Any]:
    """A field has two spellings, an enum is a name or a number, and a number may be quoted."""
    for field in fields:
        name, other = field.name, field.json_name
        values = [value.get(name, value.get(other)) if value else None for value in values]
    convert: Any = _text if _is_text(field) else _whole
    known: dict[Any, Any] = {None: None, "": None}
    if field.enum_type:
        known |= {value.name: value.number for value in field.enum_type.values}
        # As in protobuf, a name from a later specification is an absent value.
        known |= {v: None for v in set(values) - known.keys() if not str(v).isdigit()}
    known |= {value: convert(value) for value in set(values) - known.keys()}
    return [known[value] for value in values]


def _is_text(field: Any) -> bool:
    return bool(field.type == FieldDescriptor.TYPE_STRING)


def _text(value: Any) -> str:
    return str(value).encode(errors="backslashreplace").decode()


def _whole(value: Any) -> int:
    return int(np.int64(value).clip(0))
