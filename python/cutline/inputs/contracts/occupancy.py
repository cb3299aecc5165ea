"""Occupancy's inputs."""

from cutline.inputs.contracts.shape import ANYWHERE, Column, Input, Rule

# GTFS-Realtime's enums. A name's position is its number.
LOAD_LEVELS = (
    "EMPTY",
    "MANY_SEATS_AVAILABLE",
    "FEW_SEATS_AVAILABLE",
    "STANDING_ROOM_ONLY",
    "CRUSHED_STANDING_ROOM_ONLY",
    "FULL",
)
_OCCUPANCY = (*LOAD_LEVELS, "NOT_ACCEPTING_PASSENGERS", "NO_DATA_AVAILABLE", "NOT_BOARDABLE")

_ON_THE_ROUTE = Rule("stop_seq", "stop_seq < 0", "a position on the route, 0 or more")


def _text(name: str, *aliases: str) -> Column:
    return Column(name, "text", blank_if=ANYWHERE, aliases=aliases, repeats=True)


def _integer(name: str, *aliases: str, required: bool = False) -> Column:
    return Column(name, "integer", required, ANYWHERE, aliases=aliases)


def _count(name: str, *aliases: str) -> Column:
    return Column(name, "integer", blank_if=ANYWHERE, aliases=aliases, negative_is_unknown=True)


def _time(name: str, *aliases: str, required: bool = False) -> Column:
    return Column(name, "time", required, ANYWHERE, aliases=aliases, keeps_instant=True)


_POLLS = Input(
    "polls",
    "occupancy",
    (
        Column("observed_at", "time", required=True, aliases=("queryTime",), keeps_instant=True),
        Column("route_id", "text", required=True, repeats=True),
        Column("vehicle_id", "text", required=True, repeats=True, aliases=("vehId", "plateNo")),
        Column("stop_seq", "integer", required=True, aliases=("stationSeq",)),
        Column(
            "seats",
            "integer",
            required=True,
            blank_if=ANYWHERE,
            aliases=("remainSeatCnt",),
            negative_is_unknown=True,
        ),
        Column("state", "integer", blank_if=ANYWHERE, aliases=("stateCd",)),
        Column("trip_id", "text", blank_if=ANYWHERE),
    ),
    rules=(_ON_THE_ROUTE,),
    presence_flags=("state",),
)

_STOPS = Input(
    "stops",
    "occupancy",
    (
        Column("route_id", "text", required=True, repeats=True),
        Column("stop_seq", "integer", required=True, aliases=("stationSeq",)),
        Column("stop_id", "text", blank_if=ANYWHERE, aliases=("stationId",)),
        Column("stop_name", "text", blank_if=ANYWHERE, aliases=("stationName",)),
        Column("is_boarding", "flag", blank_if=ANYWHERE),
        Column("is_turnaround", "flag", blank_if=ANYWHERE, aliases=("turnYn",)),
    ),
    rules=(_ON_THE_ROUTE,),
    key=("route_id", "stop_seq"),
    needs=("polls", "stop_visits", "vehicle_positions"),
)

# The aliases are TIDES's names. TIDES keeps the route and the capacity in two other tables.
_STOP_VISITS = Input(
    "stop_visits",
    "occupancy",
    (
        _text("route_id"),
        Column("trip_id", "text", required=True, aliases=("trip_id_performed",)),
        Column(
            "stop_seq", "integer", required=True, aliases=("trip_stop_sequence", "stop_sequence")
        ),
        _time("departed_at", "actual_departure_time", required=True),
        _count("seats"),
        _count("load"),
        _integer("departure_load"),
        _count("capacity", "capacity_seated"),
        _integer("scheduled_stop_sequence"),
        *map(_text, ("stop_id", "direction_id", "pattern_id", "vehicle_id", "service_date")),
    ),
    rules=(_ON_THE_ROUTE,),
    instead_of="polls",
)

_TRIPS_PERFORMED = Input(
    "trips_performed",
    "occupancy",
    (
        Column("trip_id_performed", "text", required=True),
        Column("service_date", "text", required=True, repeats=True),
        *map(_text, ("route_id", "direction_id", "pattern_id", "vehicle_id", "trip_type")),
        _text("trip_id_scheduled"),
    ),
    key=("trip_id_performed", "service_date"),
    is_derived=True,
)

_VEHICLES = Input(
    "vehicles",
    "occupancy",
    (Column("vehicle_id", "text", required=True), _count("capacity_seated")),
    is_derived=True,
)

# Polls from GTFS-Realtime. The aliases are its field names, bare or as flattening prefixes them.
_SPELLINGS = [s for n, name in enumerate(_OCCUPANCY) for s in (name, f"{n}", f"{n}.0")]
_VEHICLE_POSITIONS = Input(
    "vehicle_positions",
    "occupancy",
    (
        _time("observed_at", "vehicle_timestamp", "timestamp"),
        _time("feed_timestamp", "header_timestamp"),
        _text("route_id", "trip.route_id", "vehicle.trip.route_id"),
        _text("direction_id", "trip.direction_id", "vehicle.trip.direction_id"),
        _text("trip_id", "trip.trip_id", "vehicle.trip.trip_id"),
        _text(
            "schedule_relationship",
            "trip.schedule_relationship",
            "vehicle.trip.schedule_relationship",
        ),
        _text("vehicle_id", "vehicle.vehicle.id"),
        _text("vehicle_label", "vehicle.vehicle.label", "label"),
        _text("entity_id", "id"),
        _integer(
            "stop_seq", "current_stop_sequence", "vehicle.current_stop_sequence", "stop_sequence"
        ),
        _text("stop_id", "vehicle.stop_id"),
        _text("occupancy_status", "vehicle.occupancy_status"),
        _count("seats"),
    ),
    rules=(
        _ON_THE_ROUTE,
        Rule(
            "occupancy_status",
            f"upper(occupancy_status) not in {tuple(_SPELLINGS)}",
            "a status of GTFS-Realtime, such as STANDING_ROOM_ONLY, or its number",
        ),
    ),
    is_derived=True,
)

_GTFS_TRIPS = Input(
    "gtfs_trips", "occupancy", (Column("trip_id", "text"), _integer("numbering")), is_derived=True
)

_GTFS_STOPS = Input(
    "gtfs_stops",
    "occupancy",
    (
        *map(_integer, ("numbering", "stop_sequence", "stop_seq")),
        *map(_text, ("route_id", "pattern_id", "stop_id", "stop_name")),
        Column("has_pickup", "flag"),
    ),
    is_derived=True,
)

_FEED_RESPONSES = Input(
    "feed_responses", "occupancy", (_text("outcome"), _integer("n_responses")), is_derived=True
)

INPUTS = (
    *(_POLLS, _STOPS, _STOP_VISITS, _TRIPS_PERFORMED, _VEHICLES),
    *(_VEHICLE_POSITIONS, _GTFS_TRIPS, _GTFS_STOPS, _FEED_RESPONSES),
)
