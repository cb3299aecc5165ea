"""Put tables in place of the sources that a feed gave."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa

from cutline.errors import InputError
from cutline.inputs.feeds.finding import Entries, find_schedule, is_flattened_gtfs

if TYPE_CHECKING:
    from cutline.settings import Settings


def read(
    directory: Path | None, sources: Mapping[str, Any], settings: "Settings"
) -> tuple[dict[str, Any], "Settings", list[str]]:
    """Return the sources to land, the settings to land them with, and lines for the user.

    Polls from GTFS-Realtime become the input `vehicle_positions`. The settings gain what the
    files show: the kind of feed, and the agency's time zone.
    """
    tables, lines = dict(sources), []
    feed: str | None = settings.feed
    timezone, columns = settings.timezone, settings.columns

    raw = {name: source.files for name, source in sources.items() if isinstance(source, Entries)}
    if raw:
        from cutline.inputs.feeds.responses import Responses

        responses = Responses(directory, feed, settings.encoding)
        for name, files in raw.items():
            del tables[name]
            responses.add(name, files)
        parsed = responses.tables()
        if "stops" in parsed and "stops" in tables:
            del parsed["stops"]
        tables |= parsed
        feed, lines = responses.feed, [responses.summary(), *responses.lines()]

    renames = columns.get("polls", {})
    if not feed and (
        "vehicle_positions" in tables
        or is_flattened_gtfs(tables.get("polls"), renames.get("stop_seq"))
    ):
        feed = "gtfs_realtime"
    if feed == "gtfs_realtime" and "polls" in tables:
        tables["vehicle_positions"] = tables.pop("polls")
    if "vehicle_positions" in tables and renames:
        renames = {ours: theirs for ours, theirs in renames.items() if ours != "state"}
        columns = {"vehicle_positions": renames, **columns}
    if raw:
        columns = {name: names for name, names in columns.items() if name not in parsed}

    if tables.keys() & {"vehicle_positions", "stop_visits"}:
        if path := find_schedule(directory, settings.gtfs):
            from cutline.inputs.feeds.schedule import read_schedule

            schedule = read_schedule(path)
            tables |= {"gtfs_trips": schedule.trips, "gtfs_stops": schedule.stops}
            timezone = timezone or schedule.timezone
    elif settings.gtfs and "polls" in tables:
        raise InputError(
            "The setting gtfs applies to polls from GTFS-Realtime. If these are, also set "
            "feed: gtfs_realtime."
        )

    if "polls" in raw and feed == "gtfs_realtime" and not timezone:
        if _has_pairs(tables["vehicle_positions"], settings.run_gap_s):
            raise InputError(
                "GTFS-Realtime gives times in UTC, and the agency's zone is unknown. Put its "
                "static GTFS in the folder as gtfs.zip, or set timezone, such as America/Toronto."
            )
        # No pair of polls can give a label, so nothing depends on the time of day.
        timezone = "UTC"
    learned = {"feed": feed, "timezone": timezone, "columns": columns}
    return tables, settings.model_copy(update=learned), lines


def _has_pairs(positions: pa.Table, run_gap_s: float) -> bool:
    """Say whether any vehicle is seen twice within one run, as none is in a lone snapshot."""
    query = """
        select 1 from (
            select *, epoch(coalesce(observed_at, feed_timestamp)) as second from positions
        )
        qualify second - lag(second) over (
            partition by coalesce(vehicle_id, vehicle_label, trip_id, entity_id) order by second
        ) between 1 and ?
        limit 1
    """
    with duckdb.connect() as connection:
        connection.register("positions", positions)
        return bool(connection.execute(query, [run_gap_s]).fetchall())
