"""DuckDB connections that know Cutline's functions."""

from os import PathLike

import duckdb
import duckdb.func
import duckdb.sqltypes
import pyarrow as pa

from cutline.engine import DUCKDB_CONFIG
from cutline.kernels.udf import all_udfs


def connect(
    path: str | PathLike[str] = ":memory:", *, read_only: bool = False
) -> duckdb.DuckDBPyConnection:
    """Open a DuckDB database with the Python UDFs and the metric functions loaded."""
    from cutline.warehouse.functions import create_functions

    connection = duckdb.connect(str(path), read_only=read_only, config=DUCKDB_CONFIG)
    register_udfs(connection)
    create_functions(connection)
    return connection


def register_udfs(connection: duckdb.DuckDBPyConnection) -> None:
    for udf in all_udfs():
        connection.create_function(
            udf.name,
            udf,
            [_duckdb_type(arg) for arg in udf.args],
            _duckdb_type(udf.returns),
            type=duckdb.func.ARROW,
            null_handling=duckdb.func.SPECIAL,
        )


def _duckdb_type(arrow_type: pa.DataType) -> duckdb.sqltypes.DuckDBPyType:
    if pa.types.is_list(arrow_type):
        return duckdb.list_type(_duckdb_type(arrow_type.value_type))
    if pa.types.is_struct(arrow_type):
        return duckdb.struct_type({field.name: _duckdb_type(field.type) for field in arrow_type})
    # DuckDB knows Arrow's names for the plain types, except that its int8 is eight bytes.
    return duckdb.sqltype("tinyint" if arrow_type == pa.int8() else str(arrow_type))
