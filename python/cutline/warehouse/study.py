"""What a build starts from, whichever way it was asked for, and how that lands."""

import hashlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from os.path import getsize
from pathlib import Path
from typing import Any

import pyarrow as pa

from cutline.errors import InputError
from cutline.inputs import INPUTS, Landed, feeds, find_inputs, land
from cutline.inputs.discovery import is_audio
from cutline.inputs.landing import Source
from cutline.project import AREAS
from cutline.settings import Settings, load_settings
from cutline.warehouse.plan import Node
from cutline.warehouse.records import Records
from cutline.warehouse.steps import declared_columns

# Of raw responses or recordings, which come in hundreds of thousands.
_MAX_LISTED_FILES = 100


@dataclass(frozen=True)
class Study:
    """Each input's files, SQL relation or table. Clips' paths are relative to `directory`.

    Attributes:
        from_feeds: The files or relation behind each input that a feed's tables replaced.
        feed_lines: What reading the feed has to tell the user.
        frozen: The tables of the policy that these inputs are to check. A study has none.
        lines: What else there is to tell.
    """

    sources: Mapping[str, Source]
    settings: Settings
    directory: Path
    from_feeds: Mapping[str, Source] = field(default_factory=dict)
    feed_lines: tuple[str, ...] = ()
    frozen: Mapping[str, pa.Table] | None = None
    lines: tuple[str, ...] = ()

    @property
    def areas(self) -> list[str]:
        return [area for area in AREAS if any(INPUTS[name].area == area for name in self.sources)]


def find_study(
    directory: Path | None, overrides: Mapping[str, Any], relations: Mapping[str, str] | None = None
) -> Study:
    """`relations` stand in place of the folder's files for those inputs."""
    settings = load_settings(directory, overrides)
    if directory and not settings.title:
        settings = settings.model_copy(update={"title": directory.resolve().name[:200]})
    found = find_inputs(directory, relations or {}, settings.clip_pattern)
    sources, settings, lines = feeds.read(directory, found, settings)
    from_feeds = {name: source for name, source in found.items() if sources.get(name) is not source}
    if "gtfs_stops" in sources:
        from_feeds["gtfs_stops"] = feeds.schedule_files(directory, settings.gtfs)
    return Study(sources, settings, directory or Path.cwd(), from_feeds, tuple(lines))


def land_input(records: Records, node: Node, study: Study) -> Landed:
    """Read and check an input, and note its fingerprint."""
    table = records.engine.qualified(node.schema, node.alias)
    if "frozen" in node.meta:
        return _land_frozen(records, node, table, study)
    name = node.meta["input"]
    source, spec = study.sources.get(name), INPUTS[name]
    if study.frozen is not None and name == "predictions":
        # The load is checked before any label is in.
        columns = (replace(c, required=False) if c.name == "label" else c for c in spec.columns)
        spec = replace(spec, columns=tuple(columns))
    with ThreadPoolExecutor(1) as pool:
        fingerprints = pool.submit(_fingerprints, name, study)
        landed = land(records.engine, name, source, table, study.settings, study.directory, spec)
    records.note_input(name, fingerprints.result())
    return replace(landed, warnings=study.feed_lines * (name == "polls") + landed.warnings)


def _land_frozen(records: Records, node: Node, table: str, study: Study) -> Landed:
    name, frozen = node.meta["frozen"], study.frozen or {}
    rows = frozen.get(name)
    # Clips are in some policies only, so their models declare the columns. `place` is their order.
    if columns := declared_columns(node):
        rows = (
            columns.empty_table()
            if rows is None
            else rows.add_column(0, "place", [range(len(rows))])
        )
        rows = rows.select(columns.names).cast(columns)
    elif rows is None:
        raise InputError(f"The policy has no {name}. Export it again.")
    records.engine.store_table(table, rows)
    return Landed(0, ())


def _fingerprints(name: str, study: Study) -> dict[str, str | None]:
    source = study.from_feeds.get(name, study.sources.get(name))
    if isinstance(source, str):
        return {source: None}
    listed = source if isinstance(source, list) else []
    files = listed.files if isinstance(listed, feeds.Entries) else listed
    if len(files) > _MAX_LISTED_FILES and (name in study.from_feeds or is_audio(listed[0])):
        return {f"{len(files):,} files of {sum(map(getsize, files)):,} bytes": None}
    return {_called(path, study.directory): _sha256(path) for path in map(Path, files)}


def _called(path: Path, directory: Path) -> str:
    """The static GTFS may lie outside the folder."""
    return path.relative_to(directory).as_posix() if path.is_relative_to(directory) else path.name


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
