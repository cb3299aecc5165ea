"""Times written as text. The engines' own casts would drop a zone or a "PM" without a word."""

from typing import Literal

from cutline.inputs.dialects import Dialect

DateOrder = Literal["day_first", "month_first"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_WEEKDAY = (
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\([월화수목금토일]\)| [월화수목금토일]요일"
)
_GAP = r"(?:$|t|,? (?:at )?|_)"
_ISO = r"(?:19|2\d)\d\d-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.\d+)?"
_YEAR = r"(?:19|2\d)\d\d"
_YEAR_FIRST = rf"^({_YEAR}) ?[-/.년年] ?(\d{{1,2}}) ?[-/.월月] ?(\d{{1,2}})[.일日]?" + _GAP
_YEAR_LAST = rf"^(\d{{1,2}})[-/.] ?(\d{{1,2}})[-/.] ?({_YEAR})\.?" + _GAP
_SHORT_YEAR_LAST = r"^(\d{1,2})/(\d{1,2})/(\d\d)" + _GAP
_ZONE = r"z|utc|gmt|(?:utc|gmt)?([-+])(0?\d|1[0-4]):?([0-5]\d)?"
_ABOVE_12 = r"(?:1[3-9]|2\d|3[01])"

# Each rewrites one spelling towards `2026-8-3 7:12:25.5 pm +09:00`.
_DATE_REWRITES = (
    (r"[\s\x{a0}\x{202f}]+", " "),
    (_WEEKDAY, ""),
    (r"^(\d{4})(\d\d)(\d\d)[t _]?(\d\d)(\d\d)(\d\d)", r"\1-\2-\3 \4:\5:\6"),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)" + _GAP, r"\1-\2-\3 "),
    (_YEAR_FIRST, r"\1-\2-\3 "),
    (rf"^(\d{{1,2}})(?:st|nd|rd|th|\.)?[- /]{_MONTH}[- /,]+(\d{{4}}){_GAP}", r"\3-\2-\1 "),
    (rf"^{_MONTH} (\d{{1,2}})(?:st|nd|rd|th)?,? (\d{{4}}){_GAP}", r"\3-\1-\2 "),
)
_ORDER_REWRITES = {
    "day_first": ((_YEAR_LAST, r"\3-\2-\1 "),),
    "month_first": ((_YEAR_LAST, r"\3-\1-\2 "), (_SHORT_YEAR_LAST, r"20\3-\1-\2 ")),
    None: (),
}
_CLOCK_REWRITES = (
    (r" (?:오전|午前) ?([\d:.]+)", r" \1 am"),
    (r" (?:오후|午後) ?([\d:.]+)", r" \1 pm"),
    (r"([ap])\.m\.", r"\1m"),
    (r"(:\d\d),(\d)", r"\1.\2"),
    (r"^(\S+) $", r"\1 0:00"),
    (r"^(\S+ \d{1,2}:\d\d)($|[^:\d])", r"\1:00\2"),
)
_CANONICAL = (
    r"^((?:19|2\d)\d\d-\d{1,2}-\d{1,2} (\d{1,2}):\d\d:\d\d(?:\.\d+)?) ?([ap]m)? ?"
    rf"({_ZONE})?$"
)


def evidence(text: str, dialect: Dialect) -> dict[DateOrder, str]:
    """Return conditions on a cell, each of which proves the order of its column's dates."""
    return {
        # 13/08/26 proves nothing: its year could come first.
        "day_first": dialect.matches(text, rf"\D*{_ABOVE_12}[-/.] ?\d{{1,2}}[-/.] ?\d{{4}}.*"),
        "month_first": dialect.matches(text, rf"\D*\d{{1,2}}[-/.] ?{_ABOVE_12}[-/.] ?\d\d.*"),
    }


def is_ambiguous(text: str, dialect: Dialect) -> str:
    """Test for a date whose meaning depends on the order of its column."""
    return dialect.matches(text, r"\D*\d{1,2}[-/.] ?\d{1,2}[-/.] ?(\d\d|\d{4})(\D.*)?")


def has_zone(text: str, dialect: Dialect) -> str:
    """Test for a time that ends in a zone."""
    return dialect.matches(f"lower({text})", rf".*\d[:t]\d[\d:.,]* ?([ap]m)? ?({_ZONE})")


def parse_time(
    raw: str, trimmed: str, order: DateOrder | None, zone: str | None, dialect: Dialect
) -> str:
    """Read text as a local time, or give NULL."""
    text = f"lower({trimmed})"
    for pattern, replacement in (*_DATE_REWRITES, *_ORDER_REWRITES[order], *_CLOCK_REWRITES):
        text = dialect.replace(text, pattern, replacement)
    for number, month in enumerate(_MONTHS, 1):
        text = f"replace({text}, '-{month}-', '-{number}-')"

    as_written = f"try_cast({raw} as {dialect.timestamp})"
    # The commonest spelling, by a test that is four times as fast as a pattern.
    is_usual = f"{raw} like '____-__-_____:__:__' and {raw} between '19' and '3'"
    branches = [f"when {test} then {as_written}" for test in (is_usual, dialect.matches(raw, _ISO))]
    for date, rewritten in ((_YEAR_FIRST, r"\1-\2-\3 "), *_ORDER_REWRITES[order][:1]):
        iso = dialect.replace(raw, date, rewritten)
        is_simple = dialect.matches(raw, date.replace(_GAP, " ") + r"\d{1,2}:\d\d(?::\d\d)?")
        branches.append(f"when {is_simple} then try_cast({iso} as {dialect.timestamp})")
    if zone:
        has_offset = dialect.matches(raw, _ISO + r"(?:Z|[-+](?:0\d|1[0-4])(?::[0-5]\d)?)")
        instant = f"try_cast({raw} as {dialect.instant})"
        branches.append(f"when {has_offset} then {dialect.local_time(instant, zone)}")
    slow = dialect.let(text, lambda canonical: _from_canonical(canonical, zone, dialect))
    return f"case {' '.join(branches)} when {raw} is not null then {slow} end"


def _from_canonical(text: str, zone: str | None, dialect: Dialect) -> str:
    wall, hour, half, suffix, sign, zone_hours, zone_minutes = (
        f"regexp_extract({text}, {dialect.literal(_CANONICAL)}, {group})" for group in range(1, 8)
    )
    hours = f"try_cast({hour} as integer)"
    shift = (
        f"case when {half} = '' then 0 when {hours} between 1 and 12"
        f" then 720 * (cast({half} = 'pm' as integer) - cast({hours} = 12 as integer)) end"
    )
    time = dialect.add_minutes(f"try_cast({wall} as {dialect.timestamp})", shift)
    if not zone:
        return f"case when {suffix} = '' then {time} end"
    offset = (
        f"(60 * coalesce(try_cast({zone_hours} as integer), 0)"
        f" + coalesce(try_cast({zone_minutes} as integer), 0))"
    )
    utc = dialect.add_minutes(time, f"case when {sign} = '-' then {offset} else -{offset} end")
    local = dialect.local_time(dialect.utc_instant(utc), zone)
    return f"case when {suffix} = '' then {time} else {local} end"
