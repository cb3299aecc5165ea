"""Land the inputs, and record in the warehouse what it was made from."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cutline.engine import Engine
from cutline.inputs import land
from cutline.settings import Settings
from cutline.version import FORMAT_VERSION, __version__

Source = list[Path] | str | None


def input_table(schema: str, name: str) -> str:
    """Where `cutline.input(name)` reads; macros/project/input.sql matches."""
    return f"{schema}_staging.input_{name}"


def land_inputs(
    engine: Engine, schema: str, sources: dict[str, Source], settings: Settings, directory: Path
) -> None:
    """Read and check each source, and note its fingerprint in cutline__inputs."""
    engine.execute(f"create schema if not exists {schema}_staging")
    with ThreadPoolExecutor(1) as pool:
        described = pool.submit(_describe, sources, directory)
        for name, source in sources.items():
            land(engine, name, source, input_table(schema, name), settings, directory)
    recorded = engine.rows(f"select * from {schema}.cutline__inputs")
    others = [tuple(row.values()) for row in recorded if row["input"] not in sources]
    _write(engine, f"{schema}.cutline__inputs", _INPUT_COLUMNS, others + described.result())


def record_build(engine: Engine, schema: str, settings: Settings, *, keep_inputs: bool) -> None:
    engine.execute(f"create schema if not exists {schema}")
    engine.replace_table(
        f"{schema}.cutline__build",
        f"select {FORMAT_VERSION} as format_version, '{__version__}' as package_version",
    )
    values = [(n, json.dumps(v, ensure_ascii=False)) for n, v in settings.for_dbt().items()]
    _write(engine, f"{schema}.cutline__settings", ("name", "value"), values)
    empty = _select(engine, _INPUT_COLUMNS, [])
    if keep_inputs:
        engine.execute(f"create table if not exists {schema}.cutline__inputs as {empty}")
    else:
        engine.replace_table(f"{schema}.cutline__inputs", empty)


_INPUT_COLUMNS = ("input", "source", "sha256")


def _describe(sources: dict[str, Source], directory: Path) -> list[tuple[str | None, ...]]:
    described: list[tuple[str | None, ...]] = []
    for name, source in sources.items():
        if isinstance(source, str):
            described.append((name, source, None))
            continue
        for path in source or []:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            described.append((name, path.relative_to(directory).as_posix(), digest))
    return described


def _write(
    engine: Engine, table: str, columns: Sequence[str], rows: Iterable[Sequence[str | None]]
) -> None:
    engine.replace_table(table, _select(engine, columns, rows))


def _select(engine: Engine, columns: Sequence[str], rows: Iterable[Sequence[str | None]]) -> str:
    # The first row gives the columns their type even when there is no other.
    cells = [["''"] * len(columns)]
    cells += [["null" if cell is None else engine.literal(cell) for cell in row] for row in rows]
    values = ", ".join(f"({', '.join(row)})" for row in cells)
    return f"select * from (values {values}) as t({', '.join(columns)}) where {columns[0]} <> ''"
