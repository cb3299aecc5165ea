"""JSON Lines. Keys are gathered from every row, and values are read as text."""

import json
from contextlib import suppress
from pathlib import Path

import duckdb

from cutline.errors import InputError
from cutline.inputs.delimited import MAX_ROW_BYTES
from cutline.inputs.dialects import local_literal, local_path
from cutline.inputs.messages import place, quoted, refusal
from cutline.inputs.parts import (
    Cell,
    Opening,
    Part,
    has_empty_lines,
    is_gzipped,
    read_text,
    select_cells,
    with_partitions,
)


def open_json_lines(path: Path, opening: Opening) -> Part:
    """Open the file itself where DuckDB can read it, and otherwise a tidied copy."""
    if not (opening.needs_row_numbers and has_empty_lines(path)):
        with suppress(duckdb.InvalidInputException, duckdb.IOException):
            return _open(path, opening)
    lines = read_text(path, opening.name).split("\n")
    copy = opening.scratch_file()
    copy.write_bytes("\n".join(line.strip() or "{}" for line in lines).encode())
    try:
        return _open(copy, opening)
    except duckdb.InvalidInputException as error:
        raise _malformed(copy, opening.name, error) from error


def _open(path: Path, opening: Opening) -> Part:
    objects = (
        f"read_json_objects({local_path(path)}, format = 'newline_delimited',"
        f" compression = '{'gzip' if is_gzipped(path) else 'uncompressed'}',"
        f" hive_partitioning = false, maximum_object_size = {MAX_ROW_BYTES})"
    )
    found = opening.local.execute(
        "select distinct unnest(case when starts_with(ltrim(json), '{') then json_keys(json)"
        f" else error('not an object') end) from {objects} order by 1"
    ).fetchall()
    keys = [key for (key,) in found]
    if not keys:
        raise InputError(f"{opening.name} is empty. Expected one JSON object on each line.")

    own = [Cell(key, _as_text(i + 1)) for i, key in enumerate(keys)]
    offered = with_partitions(own, opening.partitions)
    cells, warnings = select_cells(opening.headers, opening.name, offered)
    pointers = [local_literal("/" + key.replace("~", "~0").replace("/", "~1")) for key in keys]
    return Part(
        opening.name,
        f"(select json_extract(json, [{', '.join(pointers)}]) as fields from {objects})",
        cells,
        row="row_number() over ()",
        is_filler="len(list_filter(fields, lambda field: cast(field as varchar) <> 'null')) = 0",
        warnings=warnings,
    )


def _as_text(index: int) -> str:
    """The number 7.0 is the id 7, while the string "7.0" stays as it is."""
    field = f"fields[{index}]"
    raw = f"cast({field} as varchar)"
    return (
        f"case when ends_with({raw}, '.0') then {raw}[:-3]"
        f" else json_extract_string({field}, '$') end"
    )


def _malformed(path: Path, name: str, error: duckdb.Error) -> InputError:
    with path.open(encoding="utf-8") as stream:
        bad = [(number, line) for number, line in enumerate(stream, 1) if not _is_object(line)]
    if not bad:
        return InputError(f"{name} cannot be read as JSON Lines: {str(error).splitlines()[0]}")
    number, line = bad[0]
    return refusal(
        place(name, number), quoted(line.strip()), "one whole JSON object on each line", len(bad)
    )


def _is_object(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except ValueError:
        return False
