"""What Python needs from a SQL engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import Any, Self

import duckdb
import duckdb.func
import duckdb.sqltypes
import pyarrow as pa

from cutline.errors import InputError
from cutline.kernels.parallel import limit_threads, thread_count
from cutline.kernels.udf import Udf, all_udfs

DUCKDB_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    # Files in the newest storage format do not open in older clients.
    "storage_compatibility_version": "v1.4.0",
}


class Engine(ABC):
    name: str
    _list_function: str
    _struct_function: str

    @abstractmethod
    def execute(self, sql: str) -> None: ...

    @abstractmethod
    def query(self, sql: str) -> pa.Table: ...

    @abstractmethod
    def replace_table(self, table: str, select: str) -> None: ...

    @abstractmethod
    def store_table(self, table: str, rows: pa.Table) -> None:
        """Create or replace a table with rows that are too many for `select_of`."""

    @abstractmethod
    def literal(self, text: str) -> str: ...

    @abstractmethod
    def identifier(self, name: str) -> str: ...

    @abstractmethod
    def type_name(self, kind: pa.DataType) -> str: ...

    @abstractmethod
    def relations(self, schema: str) -> dict[str, str]:
        """Each name in the schema, in lower case, and whether it is a `table` or a `view`."""

    @abstractmethod
    def keep_only(self, table: str, condition: str) -> None:
        """Delete the rows that do not meet the condition."""

    @abstractmethod
    def store_constants(self, schema: str, constants: Mapping[str, pa.Scalar]) -> None:
        """Let `schema.name()` stand for each value in the SQL that follows."""

    @abstractmethod
    def worker(self) -> AbstractContextManager[Self]:
        """The engine for another thread, which raises a kernel's `InputError` as it was raised."""

    @abstractmethod
    def interrupt(self) -> None:
        """Stop what the workers are running."""

    @abstractmethod
    def concurrency(self, n_input_rows: int) -> int:
        """How many statements to run at once."""

    def rows(self, sql: str) -> list[dict[str, Any]]:
        return self.query(sql).to_pylist()

    def qualified(self, schema: str, name: str) -> str:
        return f"{self.identifier(schema)}.{self.identifier(name)}"

    def constant(self, value: pa.Scalar) -> str:
        return f"cast({self._untyped(value.as_py())} as {self.type_name(value.type)})"

    def select_of(self, table: pa.Table) -> str:
        """A select that gives a small table's rows."""
        # The first row lets there be no other.
        rows = [["false", *["null"] * table.num_columns]]
        rows += [["true", *map(self._untyped, row.values())] for row in table.to_pylist()]
        names = [self.identifier(name) for name in table.column_names]
        types = map(self.type_name, table.schema.types)
        casts = [
            f"cast({name} as {kind}) as {name}" for name, kind in zip(names, types, strict=True)
        ]
        values = ", ".join(f"({', '.join(row)})" for row in rows)
        return (
            f"select {', '.join(casts)} from (values {values})"
            f" as given (is_given, {', '.join(names)}) where is_given"
        )

    def _untyped(self, value: Any) -> str:
        if value is None:
            return "null"
        if isinstance(value, int):
            return str(value).lower()
        if isinstance(value, list):
            return f"{self._list_function}({', '.join(map(self._untyped, value))})"
        if isinstance(value, dict):
            return f"{self._struct_function}({', '.join(map(self._untyped, value.values()))})"
        # A float goes through text, because both engines read 0.1 as a decimal.
        text = self.literal(str(value))
        return f"cast({text} as double)" if isinstance(value, float) else text


class DuckDBEngine(Engine):
    name = "duckdb"
    _list_function, _struct_function = "list_value", "row"
    # What a statement may hold for each row of input, partly in blocks that cannot spill.
    _BYTES_A_ROW = 400

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self._threads: list[int | None] = [None]
        self._refusals: list[InputError] = []
        self._cursors: set[duckdb.DuckDBPyConnection] = set()

    def execute(self, sql: str) -> None:
        self.connection.execute(sql)

    def query(self, sql: str) -> pa.Table:
        return self.connection.sql(sql).to_arrow_table()

    def replace_table(self, table: str, select: str) -> None:
        self.execute(f"create or replace table {table} as {select}")

    def store_table(self, table: str, rows: pa.Table) -> None:
        self.connection.register("cutline_rows", rows)
        self.replace_table(table, "from cutline_rows")
        self.connection.unregister("cutline_rows")

    def literal(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    def identifier(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def type_name(self, kind: pa.DataType) -> str:
        return str(_duckdb_type(kind))

    def relations(self, schema: str) -> dict[str, str]:
        listed = f"""
            select lower(name), kind from (
                select table_name as name, 'table' as kind, database_name, schema_name
                from duckdb_tables()
                union all
                select view_name, 'view', database_name, schema_name from duckdb_views()
            )
            where database_name = current_database()
                and lower(schema_name) = lower({self.literal(schema)})
        """
        return dict(self.connection.execute(listed).fetchall())

    def keep_only(self, table: str, condition: str) -> None:
        self.execute(f"delete from {table} where not ({condition})")

    def store_constants(self, schema: str, constants: Mapping[str, pa.Scalar]) -> None:
        # Macros are constants to the planner, and unlike variables they reach every connection.
        macros = [
            f"create or replace macro {self.qualified(schema, name)}() as {self.constant(value)}"
            for name, value in constants.items()
        ]
        self.execute(";".join(["begin", *macros, "commit"]))

    @contextmanager
    def worker(self) -> Iterator[Self]:
        other = copy(self)
        with self.connection.cursor() as other.connection:
            self._cursors.add(other.connection)
            try:
                yield other
            except duckdb.Error:
                if self._refusals:
                    raise self._refusals.pop() from None
                raise
            finally:
                self._cursors.discard(other.connection)

    def interrupt(self) -> None:
        for cursor in self._cursors.copy():
            cursor.interrupt()

    def concurrency(self, n_input_rows: int) -> int:
        """Planning and running totals take one core, so as many as fit in memory, up to 4."""
        [row] = self.rows("select parse_formatted_bytes(current_setting('memory_limit')) as n")
        fitting: int = row["n"] // (self._BYTES_A_ROW * max(n_input_rows, 1))
        with limit_threads(self._threads[0]):
            return max(min(thread_count(), fitting, 4), 1)

    def limit_resources(self, threads: int | None, memory_limit: str | None) -> None:
        self._threads[0] = threads
        if threads:
            self.execute(f"set threads = {threads}")
        if memory_limit:
            self.execute(f"set memory_limit = {self.literal(memory_limit)}")

    def register_udfs(self) -> None:
        """Register the kernels, under this engine's limit on threads."""
        # The kernels must not hold the engine, or its connection would never be freed.
        threads, refusals = self._threads, self._refusals

        def watched(udf: Udf) -> Udf:
            def on_arrays(*columns: pa.Array) -> pa.Array:
                try:
                    with limit_threads(threads[0]):
                        return udf.on_arrays(*columns)
                except InputError as refusal:
                    refusals.append(InputError(str(refusal)))
                    raise

            return Udf(udf.name, udf.args, udf.returns, on_arrays, udf.takes_any_type)

        for udf in all_udfs():
            register_udf(self.connection, watched(udf))


def register_udf(connection: duckdb.DuckDBPyConnection, udf: Udf) -> None:
    connection.create_function(
        udf.name,
        udf,
        None if udf.takes_any_type else [_duckdb_type(arg) for arg in udf.args],
        _duckdb_type(udf.returns),
        type=duckdb.func.ARROW,
        null_handling=duckdb.func.SPECIAL,
    )


def _duckdb_type(arrow_type: pa.DataType) -> duckdb.sqltypes.DuckDBPyType:
    if pa.types.is_list(arrow_type):
        return duckdb.list_type(_duckdb_type(arrow_type.value_type))
    if pa.types.is_struct(arrow_type):
        return duckdb.struct_type({field.name: _duckdb_type(field.type) for field in arrow_type})
    # DuckDB knows Arrow's names for the other plain types. Its own int8 is eight bytes.
    name = str(arrow_type)
    return duckdb.sqltype(_DUCKDB_NAMES.get(name, name))


_DUCKDB_NAMES = {"int8": "tinyint", "date32[day]": "date", "timestamp[us]": "timestamp"}
