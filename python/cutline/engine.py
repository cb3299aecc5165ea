"""What the code outside dbt needs from a SQL engine."""

from abc import ABC, abstractmethod
from typing import Any

import duckdb
import pyarrow as pa

from cutline.kernels.parallel import limit_threads, thread_count

DUCKDB_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    # Files in the newest storage format do not open in older clients.
    "storage_compatibility_version": "v1.4.0",
}


class Engine(ABC):
    name: str

    @abstractmethod
    def execute(self, sql: str) -> None: ...

    @abstractmethod
    def query(self, sql: str) -> pa.Table: ...

    @abstractmethod
    def replace_table(self, table: str, select: str) -> None: ...

    @abstractmethod
    def literal(self, text: str) -> str: ...

    @abstractmethod
    def identifier(self, name: str) -> str: ...

    def rows(self, sql: str) -> list[dict[str, Any]]:
        return self.query(sql).to_pylist()


class DuckDBEngine(Engine):
    name = "duckdb"

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def execute(self, sql: str) -> None:
        self.connection.execute(sql)

    def query(self, sql: str) -> pa.Table:
        return self.connection.sql(sql).to_arrow_table()

    def replace_table(self, table: str, select: str) -> None:
        self.execute(f"create or replace table {table} as {select}")

    def literal(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    def identifier(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def limit_resources(self, threads: int | None, memory_limit: str | None) -> None:
        limit_threads(threads)
        if threads:
            self.execute(f"set threads = {thread_count()}")
        if memory_limit:
            self.execute(f"set memory_limit = {self.literal(memory_limit)}")
