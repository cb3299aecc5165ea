"""DuckDB connections that know Cutline's functions."""

from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path

import duckdb

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine, register_udf
from cutline.errors import InputError
from cutline.kernels.udf import all_udfs
from cutline.project import PROJECT_DIR, WAREHOUSE_FILE
from cutline.warehouse.steps import FUNCTION_MARK, signed

# These must work in a plain client. Where there are UDFs, each gives way to a faster twin: its
# name, parameters and arguments.
_BY_KERNEL = {
    "threshold_counts": ("threshold_counts_by_kernel", "table_name", "table_name"),
    "ranking_metrics": (
        "ranking_metrics_by_kernel",
        "table_name, prior := null",
        "table_name, prior := prior",
    ),
}


def connect(
    path: str | PathLike[str] = ":memory:", *, read_only: bool = False
) -> duckdb.DuckDBPyConnection:
    """Open an output folder, or any DuckDB database, with the UDFs and metric functions loaded."""
    database = warehouse_in(Path(path)) if Path(path).is_dir() else path
    connection = duckdb.connect(str(database), read_only=read_only, config=DUCKDB_CONFIG)
    load_functions(connection)
    return connection


def warehouse_in(out: Path) -> Path:
    warehouse = out / WAREHOUSE_FILE if out.is_dir() else out
    if not warehouse.exists():
        raise InputError(f"{warehouse} does not exist. Build it: cutline run DIR --out {out}")
    return warehouse


def load_functions(connection: duckdb.DuckDBPyConnection) -> None:
    """Load the UDFs and metric functions for this connection, without writing to its database.

    A warehouse keeps its own, which carry the settings of its build.
    """
    # A process's connections to one file share their UDFs.
    with suppress(duckdb.CatalogException):
        for udf in all_udfs():
            register_udf(connection, udf)
    names = {p.stem.removeprefix("cutline__") for p in PROJECT_DIR.glob("models/functions/*.sql")}
    listed = connection.sql("""
        select function_name, macro_definition from duckdb_functions()
        where database_name = current_database() and schema_name = current_schema()
    """)
    stored = dict(listed.fetchall())
    for name in names - {twin for twin, _, _ in _BY_KERNEL.values()}:
        twin, parameters, arguments = _BY_KERNEL.get(name, (name, "", ""))
        if name not in stored:
            connection.execute(f"create or replace temp macro {name}{_default_functions()[twin]}")
        elif twin != name and twin in stored and FUNCTION_MARK in stored[name]:
            call = f"from {twin}({arguments})"
            connection.execute(f"create or replace temp macro {name}({parameters}) as table {call}")


@cache
def _default_functions() -> dict[str, str]:
    from cutline.settings import validated
    from cutline.warehouse.plan import FUNCTION, inlined, load_plan
    from cutline.warehouse.records import setting_constants

    with duckdb.connect() as connection:
        defaults = setting_constants("functions", validated({}))
        values = {name: DuckDBEngine(connection).constant(each) for name, each in defaults.items()}
    functions = [node for node in load_plan(["functions"]) if node.kind == FUNCTION]
    return {node.meta["function"]: inlined(signed(node), values.__getitem__) for node in functions}
