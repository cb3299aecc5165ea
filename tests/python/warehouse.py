"""A built warehouse, as tests read it and corrupt it."""

import shutil
import tempfile
from contextlib import contextmanager

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from cutline.engine import DUCKDB_CONFIG
from cutline.project import AREAS
from cutline.settings import validated
from cutline.warehouse.build import open_engine
from cutline.warehouse.plan import CHECKS, TEST, load_plan, monitor_of
from cutline.warehouse.steps import failing_rows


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
        """The dbt tests that fail or warn once the SQL has changed a copy of the warehouse.

        `select` names tests, or the models or areas whose tests to run.
        """
        with self._copy() as engine:
            engine.execute(corrupting_sql)
            return {test.name for test in self._tests(engine, select) if failing_rows(engine, test)}

    def unnoticed_faults(self, area, headlines):
        """The faults that fail no dbt test, of these, made one at a time: an output table is
        emptied, or one of its headline columns is set to NULL or, if it is a number, halved.

        `headlines` gives those columns for every output table of the area.
        """
        assert sorted(headlines) == [t for t in self.outputs() if t.startswith(f"{area}__")]
        unnoticed = []
        with self._copy() as engine:
            for table, columns in headlines.items():
                tests = [test for test in self._tests(engine, [table]) if test.kind == TEST]
                assert not any(failing_rows(engine, test) for test in tests)
                kind = engine.relations("main")[table]
                engine.execute(f"create or replace temp table intact as from {table}")
                for fault, select in _faults(engine, columns).items():
                    assert engine.rows(f"from intact except all {select}"), f"{table}: {fault}"
                    engine.execute(f"begin; drop {kind} {table}; create table {table} as {select}")
                    if not any(failing_rows(engine, test) for test in tests):
                        unnoticed.append(f"{table}: {fault}")
                    engine.execute("rollback")
        return unnoticed

    @contextmanager
    def _copy(self):
        with tempfile.TemporaryDirectory() as folder:
            engine = open_engine(shutil.copy(self.path, folder), validated({}))
            with engine.connection:
                yield engine

    def _tests(self, engine, select):
        built = {row["name"] for row in engine.rows("from cutline__relations")}
        areas = [area for area in AREAS if any(area in name for name in built)]
        plan = load_plan([*areas, *(monitor_of(a) for a in areas if f"{a}__monitor" in built)])
        built = {node.name for node in plan if node.alias in built}
        return [
            node
            for node in plan
            if node.kind in CHECKS
            and built.issuperset(node.parents)
            and (not select or {node.name, node.scope, *node.parents} & set(select))
        ]


def _faults(engine, columns):
    types = engine.query("from intact limit 0").schema
    faults = {"emptied": "(from intact limit 0)"}
    for column in columns:
        kind = types.field(column).type
        values = {"nulled": "null"}
        if pa.types.is_floating(kind) or pa.types.is_integer(kind):
            values["halved"] = f'"{column}" // 2'
        for fault, value in values.items():
            changed = f'cast({value} as {engine.type_name(kind)}) as "{column}"'
            faults[f"{column} {fault}"] = f"select * replace ({changed}) from intact"
    return faults


def write_inputs(directory, inputs):
    directory.mkdir(exist_ok=True)
    for name, rows in inputs.items():
        table = pa.Table.from_pylist(rows) if isinstance(rows, list) else pa.table(rows)
        pq.write_table(table, directory / f"{name}.parquet")
    return directory
