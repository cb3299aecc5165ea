"""A built warehouse, as tests read it and corrupt it."""

import shutil
import tempfile
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine
from cutline.project import AREAS, WAREHOUSE_FILE
from cutline.warehouse.dbt_runner import run_dbt
from cutline.warehouse.provenance import recorded_settings


class Warehouse:
    def __init__(self, path, findings=()):
        self.path = path
        self.findings = findings

    def table(self, sql):
        with duckdb.connect(str(self.path), read_only=True, config=DUCKDB_CONFIG) as connection:
            return connection.sql(sql).to_arrow_table()

    def rows(self, sql):
        return self.table(sql).to_pylist()

    def value(self, sql):
        [row] = self.rows(sql)
        return next(iter(row.values()))

    def outputs(self):
        """The names of the areas' output tables."""
        tables = self.table("select table_name from information_schema.tables order by 1")
        return [name for name in tables[0].to_pylist() if name.split("__")[0] in AREAS]

    def failing_tests(self, corrupting_sql, select=None):
        """The dbt tests that fail or warn once the SQL has changed a copy of the warehouse."""
        areas = sorted({name.split("__")[0] for name in self.outputs()})
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copy(self.path, Path(folder) / WAREHOUSE_FILE)
            with duckdb.connect(str(copy), config=DUCKDB_CONFIG) as connection:
                connection.execute(corrupting_sql)
                context = {"settings": recorded_settings(DuckDBEngine(connection), "main")}
            results = run_dbt(["test", "--select", *(select or areas)], Path(folder), context)
        assert not [result.message for result in results if result.status == "error"]
        return {result.node.name for result in results if result.status in ("fail", "warn")}


def write_inputs(directory, inputs):
    directory.mkdir(exist_ok=True)
    for name, rows in inputs.items():
        table = pa.Table.from_pylist(rows) if isinstance(rows, list) else pa.table(rows)
        pq.write_table(table, directory / f"{name}.parquet")
    return directory
