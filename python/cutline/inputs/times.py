"""Times. Each is read as a clock's reading, and whether that clock shows UTC."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from cutline.inputs.cells import Context, as_written, cast_as_it_is, each, in_duckdb, without_blanks

TIME = pa.timestamp("us")
INSTANT = pa.timestamp("us", "UTC")

_MONTHS = "january february march april may june july august september october november december"
_NOISE = re.compile(r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*|st|nd|rd|th|at")
# A day's words, where `m8` is August by name.
_DAYS = ("%Y %m %d", "%d m%m %Y", "m%m %d %Y", "%Y m%m %d", "%d m%m %y")
_ORDERS = {
    "day_first": ("%d %m %Y", "%d %m %y"),
    "month_first": ("%m %d %Y", "%m %d %y"),
    "year_first": ("%y %m %d",),
}
_COMPACT = (
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)[t _]?(\d\d)(\d\d)(\d\d)($|\D)", r"\1-\2-\3 \4:\5:\6\7"),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)($|[t _])", r"\1-\2-\3\4"),
)
_PARTS = (
    r"^(?P<day>[^:]{5,40}?)(?:[\pZt_,]+(?P<before>오전|오후|午前|午後)?\pZ?"
    r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?"
    r"\pZ?(?P<after>[ap]\.?m\.?)?\pZ?"
    r"(?P<zone>z|utc|gmt|(?:utc|gmt)?[-+](?:0?\d|1[0-4]):?(?:[0-5]\d)?)?)?$"
)
_MICROSECONDS = {"s": 1e6, "ms": 1e3, "us": 1.0, "ns": 1e-3}
_EXCEL_DAY_OF_1970 = 25_569


def read_times(cells: pa.Array, context: Context, *, as_utc: bool = False) -> pa.Array:
    """Read times as the local clock showed them, or as UTC."""
    times, is_utc = _read(cells, context)
    low, high = (pa.scalar(datetime(year, 1, 1), TIME) for year in (1900, 3000))
    is_possible = pc.and_(pc.greater_equal(times, low), pc.less(times, high))
    times = pc.if_else(is_possible, times, None) if is_possible.false_count else times
    if not (zone := context.settings.timezone):
        return context.refuse(
            times,
            is_utc,
            "the setting timezone, since this time is an instant, and days and hours are local. "
            "Add a line such as `timezone: Asia/Seoul` to cutline.yml",
        )
    changes = pc.invert(is_utc) if as_utc else is_utc
    if not changes.true_count:
        return times
    # DuckDB carries its own zones, where Arrow needs the system's.
    coded = times.dictionary_encode()
    moments = coded.dictionary if as_utc else coded.dictionary.cast(INSTANT)
    shifted = in_duckdb(moments, f"timezone('{zone}', cell)").cast(TIME).take(coded.indices)
    return pc.if_else(changes, shifted, times)


def _read(cells: pa.Array, context: Context) -> tuple[pa.Array, pa.Array]:
    is_typed = types.is_timestamp(cells.type) or types.is_date(cells.type)
    times = cells if is_typed else cast_as_it_is(as_written(cells), TIME, INSTANT, pa.float64())
    if times is None:
        return _from_text(cells, context)
    if times.type != pa.float64():
        is_utc = pc.and_(times.is_valid(), bool(getattr(times.type, "tz", None)))
        return times.cast(TIME, safe=False), is_utc
    unit = context.settings.time_unit
    counted = _from_counts(times, unit)
    is_utc = pc.and_(counted.is_valid(), unit != "excel_days")
    if counted.null_count > times.null_count:
        # Digits such as 20260803 are a date.
        counted = pc.coalesce(counted, _from_text(cells, context)[0])
    expected = (
        "a date and time such as 2026-08-03 07:12:25. For a count since 1970, give its unit in "
        "cutline.yml, as in `time_unit: s`; a spreadsheet's day numbers are `time_unit: excel_days`"
    )
    return context.refuse(counted, pc.and_(times.is_valid(), counted.is_null()), expected), is_utc


def _from_counts(counts: pa.Array, unit: str | None) -> pa.Array:
    """Without a unit, take the one that gives a time from 2001 to 2033; only one can."""
    if unit == "excel_days":
        # A day number is exact to about a microsecond, and a spreadsheet shows milliseconds.
        counts, unit = pc.round(pc.multiply(pc.subtract(counts, _EXCEL_DAY_OF_1970), 864e5)), "ms"
    low, high = (-3e15, 4e16) if unit else (1e15, 2e15)
    readings = []
    for name in [unit] if unit else ["s", "ms", "us", "ns"]:
        micros = pc.round(pc.multiply(counts, _MICROSECONDS[name]))
        fits = pc.and_(pc.greater_equal(micros, low), pc.less(micros, high))
        readings.append(pc.if_else(fits, micros, None))
    return pc.coalesce(*readings).cast(pa.int64(), safe=False).cast(TIME)


def _from_text(cells: pa.Array, context: Context) -> tuple[pa.Array, pa.Array]:
    text = pc.utf8_lower(without_blanks(cells))
    for pattern, replacement in _COMPACT:
        text = pc.replace_substring_regex(text, pattern, replacement)
    day, before, hour, minute, second, after, zone = pc.extract_regex(text, _PARTS).flatten()
    orders = [order for order in _ORDERS if context.settings.date_order in (None, order)]
    days = context.settle(
        {order: each(day, partial(_day, order=order), TIME) for order in orders},
        "a date that is not ambiguous: nothing settles the order of day, month and year. Add "
        "`date_order: day_first` to cutline.yml, or month_first or year_first",
    )
    hours = each(pc.binary_join_element_wise(hour, before, after, " "), _hours, "double")
    minutes = pc.subtract(each(minute, _number, "double"), each(zone, _offset_minutes, "double"))
    seconds = pc.add(
        pc.multiply(pc.add(pc.multiply(hours, 60), minutes), 60), each(second, _number, "double")
    )
    clock = pc.round(pc.multiply(seconds, 1e6)).cast(pa.int64()).cast(pa.duration("us"))
    return pc.add(days, clock), pc.not_equal(zone, "").fill_null(False)


@lru_cache(1 << 14)
def _day(text: str, order: str) -> datetime | None:
    words = [word for word in re.findall(r"\d+|[a-z]+", text) if not _NOISE.fullmatch(word)]
    if len(words) != 3:
        return None
    for number, month in enumerate(_MONTHS.split(), 1):
        words = [f"m{number}" if len(w) > 2 and month.startswith(w) else w for w in words]
    for form in (*_DAYS, *_ORDERS[order]):
        with suppress(ValueError):
            return datetime.strptime(" ".join(words), form)
    return None


def _number(text: str) -> float:
    return float(text.replace(",", ".") or 0)


def _hours(text: str) -> float | None:
    hour, _, half = text.partition(" ")
    if not half.strip():
        return _number(hour)
    is_afternoon = half.strip().startswith(("p", "오후", "午後"))
    return int(hour) % 12 + 12 * is_afternoon if int(hour) <= 12 else None


def _offset_minutes(zone: str) -> float:
    if not (found := re.search(r"([-+])(\d\d??):?(\d\d)?$", zone)):
        return 0
    return float(found[1] + "1") * (60 * int(found[2]) + int(found[3] or 0))
