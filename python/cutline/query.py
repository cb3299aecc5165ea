"""`cutline sql`: run a query and print its rows."""

import csv
import json
import math
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TextIO

import duckdb

from cutline.connection import connect
from cutline.errors import InputError, refusal_in
from cutline.publish import open_warehouse

_TABLE_ROWS = 100
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def run_query(warehouse: Path, query: str, style: str, output: TextIO) -> None:
    try:
        # A query that only reads leaves the file open to other readers and to a rebuild.
        read_only = all(each.type in _READING for each in duckdb.extract_statements(query))
        open_warehouse(warehouse, read_only=read_only).close()
        with connect(warehouse, read_only=read_only) as connection:
            result = connection.sql(query)
            if result is not None:
                _WRITERS[style](result, output)
    except duckdb.Error as error:
        raise refusal_in(str(error)) or InputError(str(error)) from None


def _write_table(result: duckdb.DuckDBPyRelation, output: TextIO) -> None:
    # In a pipe there is no screen to fit, so no column is left out.
    with redirect_stdout(output):
        result.show(max_rows=_TABLE_ROWS, max_width=None if output.isatty() else 100_000)


def _write_csv(result: duckdb.DuckDBPyRelation, output: TextIO) -> None:
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(map(_inert, result.columns))
    writer.writerows(map(_inert, row) for row in _rows(result))


def _write_json(result: duckdb.DuckDBPyRelation, output: TextIO) -> None:
    # Selecting from the result numbers repeated names, which an object could not hold.
    result = result.select("*")
    names = result.columns
    output.write("[")
    for position, row in enumerate(_rows(result)):
        record = _json_safe(dict(zip(names, row, strict=True)))
        output.write(("," if position else "") + "\n")
        output.write(json.dumps(record, ensure_ascii=False, default=str))
    output.write("\n]\n")


def _rows(result: duckdb.DuckDBPyRelation) -> Iterator[Iterable[Any]]:
    while batch := result.fetchmany(10_000):
        yield from batch


def _inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell


def _json_safe(value: Any) -> Any:
    """JSON has no infinity, and null would read as undefined, so it is written as text."""
    if isinstance(value, dict):
        return {str(name): _json_safe(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_safe(item) for item in value]
    return json.dumps(value) if isinstance(value, float) and not math.isfinite(value) else value


_WRITERS = {"table": _write_table, "csv": _write_csv, "json": _write_json}
