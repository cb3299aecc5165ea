"""A Spark session, set up so that the project's SQL means what it means on DuckDB."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import pyarrow as pa
from dbt.adapters.spark.connections import SparkCredentials
from pyspark.sql import SparkSession

from cutline.engine import Engine
from cutline.spark.functions import register_udfs
from cutline.spark.options import quoted_name

_ANSI = "spark.sql.ansi.enabled"

# Results depend on these, so they replace whatever the cluster's configuration says.
_SEMANTICS = {
    _ANSI: "true",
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


class SparkEngine(Engine):
    name = "spark"

    def __init__(self, session: SparkSession) -> None:
        self.session = session
        for name, value in (_SEMANTICS | _PLANNING).items():
            session.conf.set(name, value)
        register_udfs(session)

    def execute(self, sql: str) -> None:
        self.session.sql(sql).collect()

    def query(self, sql: str) -> pa.Table:
        return self.session.sql(sql).toArrow()

    def replace_table(self, table: str, select: str) -> None:
        self.execute(f"drop table if exists {table}")
        self.execute(f"create table {table} using parquet as {select}")

    def literal(self, text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def identifier(self, name: str) -> str:
        return quoted_name(name)


@contextmanager
def strict_dbt(schema: str) -> Iterator[None]:
    """Point dbt at a schema, and keep ANSI mode on, so that a bad cast or an overflow is an error.

    dbt-spark switches that mode off before every statement, and has no setting against that.
    """
    lenient = SparkCredentials.__post_init__

    def strict(credentials: Any) -> None:
        lenient(credentials)
        credentials.server_side_parameters[_ANSI] = "true"

    with (
        patch.object(SparkCredentials, "__post_init__", strict),
        patch.dict(os.environ, CUTLINE_SPARK_SCHEMA=schema),
    ):
        yield
