"""A static GTFS feed, reduced to its patterns of stops and the trips that follow each."""

import shutil
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import available_timezones

import duckdb
import pyarrow as pa

from cutline.errors import InputError

MAX_UNPACKED_BYTES = 4_000_000_000

# Each file's required columns, and its optional ones.
_FILES = {
    "agency": (("agency_timezone",), ()),
    "stops": (("stop_id",), ("stop_name",)),
    "trips": (("trip_id", "route_id"), ()),
    "stop_times": (("trip_id", "stop_sequence", "stop_id"), ("pickup_type",)),
}

# A pattern's id depends on nothing but its own stops, so it outlives a release of the feed. Trips
# of one pattern may number its stops differently: each such list is a numbering.
_NUMBERINGS = """
create table numberings as
with calls as (
    select
        trip_id,
        list_sort(list({
            stop_sequence: cast(stop_sequence as integer),
            stop_id: stop_id,
            has_pickup: pickup_type is distinct from '1'
        })) as calls
    from stop_times
    where stop_id is not null
    group by trip_id
)
select
    row_number() over (order by route_id, calls) as numbering,
    route_id,
    calls,
    list(distinct trip_id) as trip_ids
from calls inner join trips using (trip_id)
where route_id is not null
group by route_id, calls
"""
_STOPS = """
with names as (select stop_id, min(stop_name) as stop_name from stops group by stop_id),
listed as (
    select
        numbering,
        route_id,
        route_id || ' to ' || coalesce(stop_name, stop_id) || ' #'
            || left(md5(to_json([call.stop_id for call in calls])), 6) as pattern_id,
        generate_subscripts(calls, 1) as stop_seq,
        unnest(calls, recursive := true)
    from numberings left join names on stop_id = calls[-1].stop_id
)
select * from listed left join names using (stop_id) order by numbering, stop_seq
"""
_TRIPS = "select unnest(trip_ids) as trip_id, numbering from numberings order by trip_id"


@dataclass(frozen=True)
class Schedule:
    trips: pa.Table
    stops: pa.Table
    timezone: str | None


def read_schedule(path: Path) -> Schedule:
    """Read a zip or a folder, or raise `InputError`."""
    with (
        TemporaryDirectory(prefix="cutline-") as scratch,
        duckdb.connect(config={"temp_directory": scratch}) as connection,
    ):
        try:
            _unpack(path, Path(scratch))
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
            raise InputError(f"Cannot read the static GTFS {path.name}: {error}.") from None
        try:
            for name in _FILES:
                _declare(connection, Path(scratch, name), path.name)
            connection.execute(_NUMBERINGS)
            trips, stops = (connection.sql(query).to_arrow_table() for query in (_TRIPS, _STOPS))
            [(timezone,)] = connection.sql("select min(agency_timezone) from agency").fetchall()
        except duckdb.Error as error:
            cause = str(error).splitlines()[0].replace(scratch, path.name)
            raise InputError(f"Cannot read the static GTFS {path.name}: {cause}") from None
    if not trips.num_rows:
        raise InputError(f"{path.name}: no trip of trips.txt has stops in stop_times.txt.")
    return Schedule(trips, stops, timezone if timezone in available_timezones() else None)


def _unpack(path: Path, scratch: Path) -> None:
    if path.is_dir():
        for name in _FILES:
            shutil.copyfile(path / f"{name}.txt", scratch / name)
        return
    with zipfile.ZipFile(path) as archive:
        # Zipping a folder by hand puts the files one level down.
        members = {Path(member.filename).name: member for member in archive.infolist()}
        if missing := [f"{name}.txt" for name in _FILES if f"{name}.txt" not in members]:
            raise InputError(f"{path.name} is not a static GTFS: it lacks {', '.join(missing)}.")
        # zipfile gives no more of a member than its declared size.
        if sum(members[f"{name}.txt"].file_size for name in _FILES) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path.name} unpacks to more than {MAX_UNPACKED_BYTES / 1e9:g} GB, the limit for "
                "a static GTFS. Cut it down to the routes that you poll."
            )
        for name in _FILES:
            with archive.open(members[f"{name}.txt"]) as source, open(scratch / name, "wb") as copy:
                shutil.copyfileobj(source, copy)


def _declare(connection: duckdb.DuckDBPyConnection, file: Path, called: str) -> None:
    required, optional = _FILES[file.name]
    rows = connection.read_csv(
        str(file),
        header=True,
        sep=",",
        quotechar='"',
        escapechar='"',
        all_varchar=True,
        null_padding=True,
        strict_mode=False,
        parallel=False,
    )
    if missing := [name for name in required if name not in rows.columns]:
        raise InputError(f"{called}: {file.name}.txt has no column {missing[0]}.")
    cells = [
        f"nullif(trim({name if name in rows.columns else 'null'}), '') as {name}"
        for name in (*required, *optional)
    ]
    rows.project(", ".join(cells)).create_view(file.name)
