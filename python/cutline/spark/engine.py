"""A Spark session, set up so that the project's SQL means what it means on DuckDB."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Self

import pyarrow as pa
from pyspark.errors import PythonException
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_type

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.spark.functions import register_udfs
from cutline.spark.options import quoted_name
from cutline.warehouse.plan import inlined

# Results depend on these, so they replace whatever the cluster's configuration says.
_SEMANTICS = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.ansi.doubleQuotedIdentifiers": "true",
    "spark.sql.caseSensitive": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.variable.substitute": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.timestampType": "TIMESTAMP_NTZ",
    "spark.sql.legacy.createHiveTableByDefault": "false",
    # pandas writes times to Parquet in nanoseconds, which Spark otherwise refuses to read.
    "spark.sql.timestampNanosTypes.enabled": "true",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    # Without these, one file's columns stand for a whole folder's, and model=007 is read as 7.
    "spark.sql.parquet.mergeSchema": "true",
    "spark.sql.sources.partitionColumnTypeInference.enabled": "false",
}

_PLANNING = {
    # This rule tests a list for emptiness before it is unpacked, by calling its UDF once more.
    "spark.sql.optimizer.excludedRules": (
        "org.apache.spark.sql.catalyst.optimizer.InferFiltersFromGenerate"
    ),
    # Inferring constraints takes time exponential in the number of aliases.
    "spark.sql.constraintPropagation.enabled": "false",
}

_JOB_TAG = "cutline"


class SparkEngine(Engine):
    name = "spark"
    _list_function, _struct_function = "array", "struct"

    def __init__(self, session: SparkSession) -> None:
        self.session = session
        # For the macro `share_out`.
        partitions = session.conf.get("spark.sql.shuffle.partitions")
        self._constants = {"spark__setting__shuffle_partitions": str(partitions)}
        for name, value in (_SEMANTICS | _PLANNING).items():
            session.conf.set(name, value)
        register_udfs(session)

    def execute(self, sql: str) -> None:
        self.session.sql(inlined(sql, self._constants.__getitem__)).collect()

    def query(self, sql: str) -> pa.Table:
        return self.session.sql(inlined(sql, self._constants.__getitem__)).toArrow()

    def replace_table(self, table: str, select: str) -> None:
        self.execute(f"drop table if exists {table}")
        self.execute(f"create table {table} using parquet as {select}")

    def store_table(self, table: str, rows: pa.Table) -> None:
        self.session.createDataFrame(rows).createOrReplaceTempView("cutline_rows")
        self.replace_table(table, "select * from cutline_rows")
        self.session.catalog.dropTempView("cutline_rows")

    def literal(self, text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def identifier(self, name: str) -> str:
        return quoted_name(name)

    def type_name(self, kind: pa.DataType) -> str:
        return str(from_arrow_type(kind, prefer_timestamp_ntz=True).simpleString())

    def relations(self, schema: str) -> dict[str, str]:
        if not self.session.catalog.databaseExists(schema):
            return {}
        views = {row["viewName"] for row in self.rows(f"show views in {schema}")}
        return {
            row["tableName"]: "view" if row["tableName"] in views else "table"
            for row in self.rows(f"show tables in {schema}")
            if not row["isTemporary"]
        }

    def keep_only(self, table: str, condition: str) -> None:
        # A Parquet table has no delete, and cannot be overwritten by a query that reads it.
        if self.rows(f"select 1 from {table} where not ({condition}) limit 1"):
            kept = table.removesuffix("`") + "__kept`"
            self.replace_table(kept, f"select * from {table} where {condition}")
            self.execute(f"insert overwrite table {table} select * from {kept}")
            self.execute(f"drop table {kept}")

    def store_constants(self, schema: str, constants: Mapping[str, pa.Scalar]) -> None:
        # A stored view may not read a variable, so the values are written into each statement.
        self._constants |= {name: self.constant(value) for name, value in constants.items()}

    @contextmanager
    def worker(self) -> Iterator[Self]:
        self.session.addTag(_JOB_TAG)
        try:
            yield self
        except PythonException as error:
            # Only its text leaves an executor.
            _, found, message = str(error).partition(f"{InputError.__module__}.InputError: ")
            if found:
                raise InputError(message.partition("\n\n")[0].strip()) from None
            raise

    def interrupt(self) -> None:
        self.session.interruptTag(_JOB_TAG)

    def concurrency(self, n_input_rows: int) -> int:
        return 4
