"""The forecast of a full bus. Its formulas, weights and bounds are all the export's."""

import ast
import math
from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from types import CodeType
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from cutline.errors import InputError, did_you_mean
from cutline.policy.arguments import text, whole_number
from cutline.policy.frozen import Frozen, Row

_SLOT_MINUTES = 5
_MINUTES_A_DAY = 24 * 60
_MOST_SEATS = 10_000
_FUNCTIONS = {"ln": math.log, "asinh": math.asinh, "least": min, "greatest": max}
_SCOPE = {"__builtins__": {}, **_FUNCTIONS}
_ARITHMETIC = (ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Name, ast.Load)


class Forecaster:
    def __init__(self, frozen: Frozen) -> None:
        settings, self._uses_bus = frozen.settings, frozen.areas["occupancy"]["uses_bus"]
        self._zone = settings["timezone"] and ZoneInfo(settings["timezone"])
        self._holidays = set(map(date.fromisoformat, settings["holidays"]))
        hours, minutes = map(int, settings["service_day_starts"].split(":"))
        self._day_start = timedelta(hours=hours, minutes=minutes)

        self._terms: dict[tuple[str, str], list[tuple[float, CodeType]]] = defaultdict(list)
        self._bounds: dict[tuple[str, str], Row] = defaultdict(dict)
        for row in frozen.table("occupancy__live_weights").to_pylist():
            fit = row["route_id"], row["situation"]
            if row["formula"] is None:
                self._bounds[fit][row["term"]] = row["weight"]
            # With no bus, the terms that need one weigh nothing.
            elif row["weight"]:
                self._terms[fit].append((row["weight"], _compiled(row["formula"])))
        named = (situation.partition("_from_")[2] for _, situation in self._bounds)
        self._distances = sorted({int(stops) for stops in named if stops}, reverse=True)

        # A network has millions of rows, so they stay in arrays.
        history = frozen.table("occupancy__live_history").combine_chunks()
        routes = history["route_id"].combine_chunks().dictionary_encode()
        self._routes = {name: code for code, name in enumerate(routes.dictionary.to_pylist())}
        self._stops: dict[str, set[int]] = defaultdict(set)
        for row in history.group_by(["route_id", "stop_seq"]).aggregate([]).to_pylist():
            self._stops[row["route_id"]].add(row["stop_seq"])
        columns = {name: history[name].to_numpy() for name in history.drop("route_id").column_names}
        keys = _key(
            routes.indices.to_numpy().astype(np.int64),
            columns.pop("day_type") == "weekend",
            columns.pop("minute_of_day"),
            columns.pop("stop_seq"),
        )
        order = np.argsort(keys)
        self._keys, self._names = keys[order], list(columns)
        self._history = np.column_stack(list(columns.values()))[order]

    def forecast(
        self, route_id: Any, stop_seq: Any, at: Any, bus_stop_seq: Any, seats: Any
    ) -> float:
        route, when = text(route_id, "route_id"), self._local(at)
        if route not in self._routes:
            raise InputError(
                f"The study had no route {route!r}." + did_you_mean(route, self._routes)
            )
        here = self._history_at(route, stop_seq, "stop_seq", when)
        situation = "no_upstream_bus"
        if bus_stop_seq is not None or seats is not None:
            if bus_stop_seq is None or seats is None:
                raise InputError("Give both bus_stop_seq and seats, or neither.")
            if not 0 <= (left := whole_number(seats, "seats")) <= _MOST_SEATS:
                raise InputError(
                    f"seats is {seats}; expected 0 to {_MOST_SEATS:,}. "
                    "If they are unknown, give neither seats nor bus_stop_seq."
                )
            there = self._history_at(route, bus_stop_seq, "bus_stop_seq", when)
            if there["stop_number"] >= here["stop_number"]:
                raise InputError(
                    f"A bus that has left stop {bus_stop_seq} is not approaching stop {stop_seq}."
                )
            if self._uses_bus:
                distance = here["stop_number"] - there["stop_number"]
                nearest = next(stops for stops in self._distances if distance >= stops)
                situation = f"upstream_{'has_seats' if left else 'full'}_from_{nearest}"
                here |= {"bus_seats": left, "bus_distance": distance}
                here |= {"bus_stop_seats": there["stop_seats"], "bus_day_seats": there["day_seats"]}
        terms, bounds = self._terms[route, situation], self._bounds[route, situation]
        total = sum(weight * eval(formula, _SCOPE, here) for weight, formula in terms)
        log_odds = min(max(total, bounds["least_log_odds"]), bounds["most_log_odds"])
        return 1 / (1 + math.exp(-log_odds))

    def _history_at(self, route: str, stop_seq: Any, name: str, when: datetime) -> Row:
        if (stop := whole_number(stop_seq, name)) not in (stops := self._stops[route]):
            raise InputError(
                f"{name} is {stop}, and route {route} has no such stop. "
                f"Its {len(stops)} stops run from {min(stops)} to {max(stops)}."
            )
        day = (when - self._day_start).date()
        is_weekend = day.weekday() >= 5 or day in self._holidays
        slot = (when.hour * 60 + when.minute) // _SLOT_MINUTES * _SLOT_MINUTES
        key = _key(self._routes[route], is_weekend, slot, stop)
        at = self._keys.searchsorted(key)
        if at == len(self._keys) or self._keys[at] != key:
            raise InputError(
                f"In the study, route {route} never ran near {when:%H:%M} on a "
                f"{'weekend or holiday' if is_weekend else 'weekday'}, so there is no forecast."
            )
        return dict(zip(self._names, self._history[at].tolist(), strict=True))

    def _local(self, at: Any) -> datetime:
        when = _time(at)
        if when.tzinfo is None:
            return when
        if not self._zone:
            raise InputError(
                f"at is {at}, with a zone, and the study had no `timezone` to convert it to. "
                "Give the local time without a zone."
            )
        return when.astimezone(self._zone).replace(tzinfo=None)


def _time(at: Any) -> datetime:
    when = str(at) if isinstance(at, np.datetime64) else at
    # A date alone would be read as midnight.
    if isinstance(when, str) and ":" in when:
        with suppress(ValueError):
            when = datetime.fromisoformat(when.strip())
    # pandas's NaT is a datetime that differs from itself.
    if not isinstance(when, datetime) or when != when:
        raise InputError(f"at is {at!r}; expected a datetime, or text such as 2026-03-02 08:02.")
    return when


def _key(route: Any, is_weekend: Any, minute_of_day: Any, stop_seq: Any) -> Any:
    return (((route * 2 + is_weekend) * _MINUTES_A_DAY + minute_of_day) << 32) + stop_seq


@cache
def _compiled(formula: str) -> CodeType:
    """An export may come from anyone, so a formula can hold nothing but arithmetic."""
    with suppress(SyntaxError):
        tree = ast.parse(formula, mode="eval")
        if all(map(_is_arithmetic, ast.walk(tree.body))):
            return compile(tree, "formula", "eval")
    raise InputError(f"The export's formula {formula!r} is not arithmetic. Export it again.")


def _is_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int | float)
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name) and node.func.id in _FUNCTIONS
    return isinstance(node, _ARITHMETIC)
