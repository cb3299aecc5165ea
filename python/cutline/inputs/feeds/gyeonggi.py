"""Replies of the Gyeonggi bus API: bus locations as `polls`, and route stations as `stops`."""

import re
from datetime import datetime
from typing import Any
from xml.etree import ElementTree

import pyarrow as pa

from cutline.inputs.feeds.spool import Spool

_SUCCESS, _NO_RESULT = 0, 4
_BETWEEN_STOPS = 0
# A list of stations is a route's when it has this share of the stations where its buses were seen.
_LEAST_AGREEMENT = 0.9
_POLLS = pa.schema(
    {"observed_at": pa.timestamp("us"), "route_id": pa.string(), "vehicle_id": pa.string()}
    | dict.fromkeys(("stop_seq", "seats", "state"), pa.int64())
)

Stations = dict[int, dict[str, Any]]


def from_xml(text: str) -> dict[str, Any]:
    """Give an XML reply the shape of a JSON one."""
    # Entities can be declared only in a DOCTYPE, which no reply has. UTF-16 could hide one.
    if "<!DOCTYPE" in text or "\0" in text:
        raise ValueError
    root = ElementTree.fromstring(text)
    return {root.tag: _nested(root)}


def _nested(element: ElementTree.Element) -> Any:
    children: dict[str, list[Any]] = {}
    for child in element:
        children.setdefault(child.tag, []).append(_nested(child))
    fields = {tag: values if len(values) > 1 else values[0] for tag, values in children.items()}
    return fields or (element.text or "").strip()


class Replies:
    """The buses and stations of every reply added so far."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._polls = Spool(_POLLS)
        self._seen: dict[str, set[tuple[int, str]]] = {}
        self._lists: dict[str, list[Stations]] = {}

    def add(self, reply: dict[str, Any], source: str) -> tuple[str, str]:
        """Take one reply, and return its outcome with any error's text."""
        # The portal in front of the API answers for it when a key is refused or used up.
        if portal := reply.get("OpenAPI_ServiceResponse"):
            return "error", str(portal["cmmMsgHeader"].get("returnAuthMsg", ""))
        response = reply.get("response", reply)
        header, body = response["msgHeader"], response.get("msgBody") or {}
        if int(header["resultCode"]) not in (_SUCCESS, _NO_RESULT):
            return "error", str(header.get("resultMessage", ""))
        if buses := _items(body, "busLocationList"):
            time = datetime.fromisoformat(header["queryTime"]).replace(tzinfo=None)
            rows = [_poll(time, bus) for bus in buses]
            self._polls.add_rows(rows)
            for (_, route_id, _, stop_seq, *_), bus in zip(rows, buses, strict=True):
                self._seen.setdefault(route_id, set()).add((stop_seq, str(bus.get("stationId"))))
        if stations := _items(body, "busRouteStationList"):
            stops = {stop["stop_seq"]: stop for stop in map(_stop, stations)}
            self._lists.setdefault(source, []).append(stops)
        return "read" if buses or stations else "empty", ""

    def tables(self) -> dict[str, pa.Table]:
        by_route: dict[str, Stations] = {}
        for source, lists in self._lists.items():
            for stops in lists:
                routes = self._routes_of(stops, source)
                by_route |= dict.fromkeys(routes, stops)
                if not routes:
                    self.lines.append(
                        f"The stations in {source} fit no polled route, and are left out. To say "
                        "whose they are, put the routeId in the file's name."
                    )
        rows = [{"route_id": r, **stop} for r, stops in by_route.items() for stop in stops.values()]
        return {"polls": self._polls.table(), "stops": pa.Table.from_pylist(rows)}

    def _routes_of(self, stops: Stations, source: str) -> list[str]:
        """The reply does not name its route: the file's name may, or else the buses show it."""
        if named := re.findall(r"(?<!\d)[12]\d{8}(?!\d)", source):
            return named[-1:]
        listed = {(stop_seq, stop["stop_id"]) for stop_seq, stop in stops.items()}
        return [
            route_id
            for route_id, seen in self._seen.items()
            if len(seen & listed) >= _LEAST_AGREEMENT * len(seen)
        ]


def _items(body: dict[str, Any], name: str) -> list[dict[str, Any]]:
    """A list of one comes as the item alone."""
    items = body.get(name) or []
    return items if isinstance(items, list) else [items]


def _poll(time: datetime, bus: dict[str, Any]) -> tuple[datetime, str, str, int, int, int]:
    # The API's first version has neither vehId nor stateCd.
    return (
        time,
        str(bus["routeId"]),
        str(bus.get("vehId") or bus["plateNo"]),
        _count(bus["stationSeq"]),
        _count(bus.get("remainSeatCnt"), -1),
        _count(bus.get("stateCd"), _BETWEEN_STOPS),
    )


def _stop(station: dict[str, Any]) -> dict[str, Any]:
    return {
        "stop_seq": _count(station["stationSeq"]),
        "stop_id": str(station["stationId"]),
        "stop_name": str(station.get("stationName", "")),
        "is_turnaround": station.get("turnYn") == "Y",
    }


def _count(value: Any, if_blank: int | None = None) -> int:
    number = int(value) if if_blank is None or value not in (None, "") else if_blank
    if not (0 if if_blank is None else -1000) <= number < 100_000:
        raise ValueError
    return number
