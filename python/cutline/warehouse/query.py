"""`cutline sql`: run a query and print its rows."""

import csv
import json
import math
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from cutline.errors import InputError
from cutline.warehouse.connection import load_functions
from cutline.warehouse.publish import open_warehouse

_TABLE_ROWS = 100
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN)


def run_query(warehouse: Path, query: str, style: str, schema: str | None) -> None:
    try:
        statements = duckdb.extract_statements(query)
        if not statements:
            raise InputError("The query is empty.")
        # A query that only reads leaves the file open to other readers and to a rebuild.
        read_only = all(statement.type in _READING for statement in statements)
        with open_warehouse(warehouse, read_only=read_only, schema=schema) as connection:
            load_functions(connection)
            _PRINTERS[style](connection, query)
    except duckdb.Error as error:
        # A kernel's message is followed by Python's stack.
        raise InputError(str(error).partition("\n\nAt:")[0]) from None


def _print_table(connection: duckdb.DuckDBPyConnection, query: str) -> None:
    result = connection.sql(query)
    if result is not None:
        # In a pipe there is no screen to fit, so no column is left out.
        result.show(max_rows=_TABLE_ROWS, max_width=None if sys.stdout.isatty() else 100_000)


def _print_csv(connection: duckdb.DuckDBPyConnection, query: str) -> None:
    names, rows = _stream(connection, query)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_inert, names))
    writer.writerows(map(_inert, row) for row in rows)


def _print_json(connection: duckdb.DuckDBPyConnection, query: str) -> None:
    names, rows = _stream(connection, query)
    if len(set(names)) < len(names):
        raise InputError("Two columns share a name, which JSON cannot hold. Rename one with AS.")
    sys.stdout.write("[")
    for position, row in enumerate(rows):
        record = _json_safe(dict(zip(names, row, strict=True)))
        sys.stdout.write(",\n" if position else "\n")
        sys.stdout.write(json.dumps(record, ensure_ascii=False, default=str))
    sys.stdout.write("\n]\n")


def _stream(
    connection: duckdb.DuckDBPyConnection, query: str
) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
    result = connection.execute(query)
    batches = iter(lambda: result.fetchmany(10_000), [])
    return [column[0] for column in result.description], (row for rows in batches for row in rows)


def _inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell


def _json_safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(name): _json_safe(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_safe(item) for item in value]
    if isinstance(value, Decimal):
        return float(value)
    # JSON has no infinity, and null would read as undefined, so it is written as text.
    return json.dumps(value) if isinstance(value, float) and not math.isfinite(value) else value


_PRINTERS = {"table": _print_table, "csv": _print_csv, "json": _print_json}
