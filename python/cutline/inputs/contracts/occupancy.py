"""Occupancy's inputs."""

from cutline.inputs.contracts.shape import ANYWHERE, Column, Input, Rule

_ON_THE_ROUTE = Rule("stop_seq", "stop_seq < 0", "a position on the route, 0 or more")

_POLLS = Input(
    "polls",
    "occupancy",
    (
        Column("observed_at", "time", required=True, aliases=("queryTime",)),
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
        Column("is_boarding", "flag", blank_if=ANYWHERE, if_absent=True, if_blank=True),
        Column("is_turnaround", "flag", blank_if=ANYWHERE, if_absent=False, if_blank=False),
    ),
    rules=(_ON_THE_ROUTE,),
    key=("route_id", "stop_seq"),
    needs=("polls",),
)

INPUTS = (_POLLS, _STOPS)
