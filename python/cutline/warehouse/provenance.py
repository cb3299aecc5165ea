"""Land the inputs, and record in the warehouse what it was made from."""

import hashlib
import json
from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cutline.engine import Engine
from cutline.inputs import land
from cutline.settings import Settings
from cutline.version import FORMAT_VERSION, __version__

Source = list[Path] | str | None
Row = tuple[str | None, ...]

_INPUT_COLUMNS = ("input", "source", "sha256")


def record_build(engine: Engine, schema: str, settings: Settings, inputs: Collection[str]) -> None:
    """Note the versions and settings, and forget any input that is no longer among `inputs`."""
    engine.execute(f"create schema if not exists {schema}")
    engine.replace_table(
        f"{schema}.cutline__build",
        f"select {FORMAT_VERSION} as format_version, '{__version__}' as package_version",
    )
    values = [(n, json.dumps(v, ensure_ascii=False)) for n, v in settings.for_dbt().items()]
    engine.replace_table(f"{schema}.cutline__settings", _select(engine, ("name", "value"), values))
    nothing = _select(engine, _INPUT_COLUMNS, [])
    engine.execute(f"create table if not exists {schema}.cutline__inputs as {nothing}")
    _record_inputs(engine, schema, [row for row in _recorded(engine, schema) if row[0] in inputs])


def recorded_settings(engine: Engine, schema: str) -> dict[str, Any]:
    rows = engine.rows(f"select name, value from {schema}.cutline__settings")
    return {row["name"]: json.loads(row["value"]) for row in rows}


def land_inputs(
    engine: Engine, schema: str, sources: dict[str, Source], settings: Settings, directory: Path
) -> list[str]:
    """Read and check each source, note its fingerprint, and return the warnings.

    The tables' names match macros/project/input.sql.
    """
    engine.execute(f"create schema if not exists {schema}_staging")
    warnings: list[str] = []
    with ThreadPoolExecutor(1) as pool:
        fingerprints = pool.submit(_fingerprints, sources, directory)
        for name, source in sources.items():
            table = f"{schema}_staging.input_{name}"
            warnings += land(engine, name, source, table, settings, directory).warnings
    others = [row for row in _recorded(engine, schema) if row[0] not in sources]
    _record_inputs(engine, schema, others + fingerprints.result())
    return warnings


def _fingerprints(sources: dict[str, Source], directory: Path) -> list[Row]:
    rows: list[Row] = []
    for name, source in sources.items():
        if isinstance(source, str):
            rows.append((name, source, None))
            continue
        for path in source or []:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            rows.append((name, path.relative_to(directory).as_posix(), digest))
    return rows


def _recorded(engine: Engine, schema: str) -> list[Row]:
    return [tuple(row.values()) for row in engine.rows(f"select * from {schema}.cutline__inputs")]


def _record_inputs(engine: Engine, schema: str, rows: list[Row]) -> None:
    engine.replace_table(f"{schema}.cutline__inputs", _select(engine, _INPUT_COLUMNS, rows))


def _select(engine: Engine, columns: Sequence[str], rows: Iterable[Row]) -> str:
    # The first row gives the columns their type even when there is no other.
    cells = [["''"] * len(columns)]
    cells += [["null" if cell is None else engine.literal(cell) for cell in row] for row in rows]
    values = ", ".join(f"({', '.join(row)})" for row in cells)
    return f"select * from (values {values}) as t({', '.join(columns)}) where {columns[0]} <> ''"
