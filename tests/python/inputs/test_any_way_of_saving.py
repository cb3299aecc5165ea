"""Whatever way a table is saved, the landed rows are the rows that were meant."""

import unicodedata
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from landing_tools import WAYS_OF_SAVING, column_of, predictions_with, rows_of

names = st.one_of(
    st.sampled_from(
        ["007", "7", "1e3", "1000", "7.0", "NA", "null", "true", "</script><b>", "x'); drop t; --"]
    ),
    st.text("ab01 ,;|\"'\\#%é엄마\u1112\u1161\u0301\n", min_size=1, max_size=8).filter(str.strip),
)
# In an id, these marks are blanks.
ids = names.filter(lambda name: name not in ("NA", "null"))
# Fifteen digits, which is what a spreadsheet keeps.
numbers = st.floats(-1e12, 1e12, allow_subnormal=False).map(lambda x: float(f"{x:.15g}"))
times = st.datetimes(datetime(1990, 1, 1), datetime(2060, 1, 1)).map(
    lambda time: time.replace(microsecond=0, fold=0)
)

ROWS = {
    "predictions": {
        "score": numbers,
        "label": st.none() | st.booleans(),
        "model": names,
        "account_id": ids,
        "split": st.sampled_from(["train", "validation", "test", "new"]),
        "weight": numbers.map(abs),
        "event_at": times,
        "labelled_at": st.none() | times,
    },
    "clips": {
        "account_id": ids,
        "kind": st.sampled_from(["reference", "mimic", "inaccurate_mimic", "non_speech"]),
        "word": names,
        "start_s": st.none() | numbers.map(abs),
    },
    "trials": {"account_id": ids, "label": st.integers(0, 1), "score": numbers, "word": names},
    "polls": {
        "observed_at": times,
        "route_id": ids,
        "vehicle_id": ids,
        "stop_seq": st.integers(0, 2000),
        "seats": st.none() | st.integers(0, 70),
    },
}
UNIQUE = {"predictions": "event_id", "clips": "clip_id"}


def meant(value):
    return unicodedata.normalize("NFC", value.strip()) if isinstance(value, str) else value


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@settings(max_examples=15)
@given(data=st.data(), name=st.sampled_from(list(ROWS)))
def test_every_format_gives_the_rows_that_were_saved(way, data, name):
    rows = data.draw(st.lists(st.fixed_dictionaries(ROWS[name]), min_size=2, max_size=5))
    rows = [{column: row[column] for column in ROWS[name]} for row in rows]
    # A column that holds nothing but such marks counts as absent.
    assume(not any({row[column] for row in rows} <= {"NA", "null"} for column in rows[0]))
    if name in UNIQUE:
        rows = [row | {UNIQUE[name]: f"{i:03}"} for i, row in enumerate(rows)]

    landed = rows_of(WAYS_OF_SAVING[way](name, rows))

    assert [{column: row[column] for column in rows[0]} for row in landed] == [
        {column: meant(value) for column, value in row.items()} for row in rows
    ]


def _hour(time):
    return (time.hour - 1) % 12 + 1


MONTHS = "January February March April May June July August September October November December"
SPELLINGS = [
    lambda t: t.isoformat(),
    lambda t: f"{t.year}/{t.month}/{t.day} {t.hour}:{t:%M:%S}",
    lambda t: f"{t.year}. {t.month}. {t.day}. {t.hour}:{t:%M:%S}",
    lambda t: f"{t:%Y-%m-%d} {'오전' if t.hour < 12 else '오후'} {_hour(t)}:{t:%M:%S}",
    lambda t: f"{t:%Y%m%d%H%M%S}",
    lambda t: f"{t.day} {MONTHS.split()[t.month - 1][:3]} {t.year} {t:%H:%M:%S}",
    lambda t: (
        f"{MONTHS.split()[t.month - 1]} {t.day}, {t.year} "
        f"{_hour(t)}:{t:%M:%S} {'AM' if t.hour < 12 else 'PM'}"
    ),
]


@pytest.mark.parametrize(
    "year_last", ["{0.day}/{0.month}/{0.year} {0:%H:%M:%S}", "{0:%m-%d-%Y %H:%M:%S}"]
)
@settings(max_examples=10)
@given(moments=st.lists(times, min_size=1, max_size=20))
def test_every_spelling_of_a_time_gives_that_time(year_last, moments):
    moments = [*moments, datetime(2026, 8, 25, 12, 5), datetime(2026, 8, 3, 0, 5)]
    spellings = [*SPELLINGS, year_last.format]
    cells = [spell(moment) for moment in moments for spell in spellings]

    landed = column_of("event_at", predictions_with("event_at", cells))

    assert landed == [moment for moment in moments for _ in spellings]


@settings(max_examples=10)
@given(
    moments=st.lists(st.tuples(times, st.integers(-48, 56)), min_size=1, max_size=20),
    zone=st.sampled_from(["Asia/Seoul", "America/New_York", "Asia/Kathmandu", "UTC"]),
)
def test_a_time_with_a_zone_becomes_local_as_zoneinfo_says(moments, zone):
    instants = [
        time.replace(tzinfo=UTC).astimezone(timezone(timedelta(minutes=15 * quarters)))
        for time, quarters in moments
    ]
    cells = [cell for t in instants for cell in (t.isoformat(), f"{t:%Y/%m/%d %H:%M:%S %z}")]

    landed = column_of("event_at", predictions_with("event_at", cells), timezone=zone)

    local = [t.astimezone(ZoneInfo(zone)).replace(tzinfo=None) for t in instants]
    assert landed == [time for time in local for _ in range(2)]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20))
def test_a_double_written_in_full_comes_back_exactly(scores):
    with_commas = [repr(score).replace(".", ",") for score in scores]

    assert column_of("score", predictions_with("score", map(repr, scores))) == scores
    assert column_of("score", predictions_with("score", with_commas, ";")) == scores
