"""Open an input's files or relation, and gather them into as few selects as their types allow."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

import duckdb

from cutline.engine import DuckDBEngine
from cutline.errors import InputError
from cutline.inputs.delimited import open_delimited
from cutline.inputs.dialects import Dialect, Family, local_path
from cutline.inputs.discovery import format_of
from cutline.inputs.headers import Headers
from cutline.inputs.json_lines import open_json_lines
from cutline.inputs.parts import Cell, Opening, Part, select_cells, with_partitions
from cutline.inputs.spreadsheets import open_spreadsheet

_TEXT_READERS = {
    "delimited": open_delimited,
    "json_lines": open_json_lines,
    "spreadsheet": open_spreadsheet,
}


@dataclass(frozen=True)
class Batch:
    """Parts that store the same columns in the same ways, as one select.

    Its columns are `raw_<name>`, `source_file` and, if numbered, `source_row`.
    """

    select: str
    families: dict[str, Family]


def open_source(
    source: Sequence[Path] | str,
    headers: Headers,
    dialect: Dialect,
    directory: Path,
    scratch: Path,
    *,
    is_careful: bool,
) -> list[Part]:
    """Open each file of an input, or the relation that stands for it."""
    if isinstance(source, str):
        try:
            return [_typed_part(source, source, dialect.row_in_relation, {}, headers, dialect)]
        except dialect.errors as error:
            raise unreadable(
                f"The relation {source}, given for {headers.spec.name},", error
            ) from error
    engine = dialect.engine
    local = engine.connection if isinstance(engine, DuckDBEngine) else duckdb.connect()
    parts = []
    for number, path in enumerate(source):
        inside = path.relative_to(directory) if path.is_relative_to(directory) else Path(path.name)
        opening = Opening(
            inside.as_posix(),
            headers,
            _partitions(inside),
            local,
            scratch / str(number),
            is_careful,
        )
        parts.append(_open_file(path.absolute(), opening, dialect))
    return parts


def batches(
    parts: Sequence[Part], dialect: Dialect, *, is_numbered: bool, skips_filler: bool
) -> list[Batch]:
    """Gather parts by how they store our columns."""
    selects: dict[tuple[tuple[str, Family], ...], list[str]] = {}
    for part in parts:
        columns = [f"{cell.sql} as raw_{name}" for name, cell in part.cells.items()]
        columns.append(f"{dialect.literal(part.name)} as source_file")
        columns.append(f"{part.is_filler if skips_filler else 'false'} as is_filler")
        if is_numbered:
            columns.append(f"cast({part.row} as bigint) as source_row")
        families = tuple((name, cell.family) for name, cell in part.cells.items())
        selects.setdefault(families, []).append(f"select {', '.join(columns)} from {part.relation}")
    return [
        Batch(f"select * from ({union_all(group)}) as parts where not is_filler", dict(families))
        for families, group in selects.items()
    ]


def union_all(selects: Sequence[str]) -> str:
    """Join selects as a balanced tree, since a chain of thousands would overflow a parser."""
    if len(selects) == 1:
        return selects[0]
    half = len(selects) // 2
    return f"({union_all(selects[:half])}) union all ({union_all(selects[half:])})"


def unreadable(name: str, error: Exception) -> InputError:
    """Refuse a source that a library could not read, in the library's first line."""
    reason = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0]
    return InputError(f"{name} cannot be read: {reason}")


def _open_file(path: Path, opening: Opening, dialect: Dialect) -> Part:
    reader = _TEXT_READERS.get(format_of(path))
    if reader is None:
        relation, row = dialect.parquet(path), dialect.row_in_file
        try:
            if dialect.engine.name == "duckdb":
                _refuse_twin_columns(path, opening)
            return _typed_part(
                opening.name, relation, row, opening.partitions, opening.headers, dialect
            )
        except InputError:
            raise
        except dialect.errors as error:
            raise unreadable(opening.name, error) from error
    try:
        if dialect.engine.name == "duckdb":
            return reader(path, opening)
        return _handed_over(reader(path, replace(opening, is_careful=True)), opening, dialect)
    except (OSError, EOFError, zlib.error) as error:
        raise unreadable(opening.name, error) from error


def _refuse_twin_columns(path: Path, opening: Opening) -> None:
    """Match the names as the file has them: DuckDB calls the second of Score and score score_1."""
    fields = opening.local.execute(
        f"select name, coalesce(num_children, 0) from parquet_schema({local_path(path)})"
    ).fetchall()
    names, n_nested = [], 0
    for name, n_children in fields[1:]:
        names += [name] * (not n_nested)
        n_nested = max(n_nested - 1, 0) + n_children
    opening.headers.match([*names, *(opening.partitions.keys() - names)], opening.name)


def _typed_part(
    name: str,
    relation: str,
    row: str,
    partitions: dict[str, str],
    headers: Headers,
    dialect: Dialect,
) -> Part:
    described = dialect.engine.query(f"describe select * from {relation}")
    own = []
    for header, type_name in zip(described[0].to_pylist(), described[1].to_pylist(), strict=True):
        sql, family = dialect.engine.identifier(header), dialect.family(type_name)
        if family in ("text", "nested"):
            sql = f"cast({sql} as {dialect.text})"
        own.append(Cell(header, sql, family))
    cells, warnings = select_cells(headers, name, with_partitions(own, partitions, dialect.literal))
    return Part(name, relation, cells, row, warnings=warnings)


def _handed_over(part: Part, opening: Opening, dialect: Dialect) -> Part:
    """Pass a text file to an engine that reads only Parquet, with every cell still text."""
    path = opening.scratch_file().with_suffix(".parquet")
    columns = ", ".join(f"{cell.sql} as {name}" for name, cell in part.cells.items())
    opening.local.sql(
        f"select * from (select {columns}, {part.row} as row_in_source,"
        f" {part.is_filler} as is_filler from {part.relation}) where not is_filler"
    ).write_parquet(str(path))
    cells = {name: Cell(cell.header, name) for name, cell in part.cells.items()}
    return replace(
        part, relation=dialect.parquet(path), cells=cells, row="row_in_source", is_filler="false"
    )


def _partitions(inside: Path) -> dict[str, str]:
    pairs = (folder.split("=", 1) for folder in inside.parts[1:-1] if "=" in folder)
    return {
        unquote(key): "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)
        for key, value in pairs
    }
