"""From inputs to catalog tables and a report."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from cutline.errors import BuildError, InputError
from cutline.project import REPORT_FILE, WAREHOUSE_FILE
from cutline.report import write_report
from cutline.report.monitor import is_of_a_check
from cutline.spark.catalog import Catalog
from cutline.spark.engine import SparkEngine
from cutline.spark.options import DEFAULT_SCHEMA, checked_schema, relations_of
from cutline.spark.session import spark_session
from cutline.warehouse.build import Outcome, build_areas, study_for
from cutline.warehouse.check import refuse_to_replace_a_study
from cutline.warehouse.publish import publishing
from cutline.warehouse.scheduler import Progress, no_progress

_JAVA_FRAME = re.compile(r"\n\s+(at [\w.$/<>]+\(.*|\.\.\. \d+ more)")


def run_on_spark(
    directory: Path, out: Path, overrides: Mapping[str, Any] | None = None, **options: Any
) -> list[str]:
    """`build_on_spark`, for a program that wants the findings alone."""
    return build_on_spark(directory, out, overrides, **options).findings


def build_on_spark(
    directory: Path,
    out: Path,
    overrides: Mapping[str, Any] | None = None,
    *,
    schema: str = DEFAULT_SCHEMA,
    inputs: Mapping[str, str] | None = None,
    policy: Path | None = None,
    master: str | None = None,
    session: SparkSession | None = None,
    progress: Progress = no_progress,
) -> Outcome:
    """Build and test the areas that have inputs.

    Args:
        directory: Holds cutline.yml, and any input that is not in `inputs`.
        out: Receives the report.
        overrides: Settings that replace those in cutline.yml.
        schema: Receives the output tables.
        inputs: A catalog table or a Parquet path, by the input's name.
        policy: An exported folder. The inputs then check it, and no study is made.
        master: Where to start Spark, in place of what Spark's configuration says.
        session: The process's running session, in place of a new one. Its SQL settings change.
        progress: Told of each step.
    """
    out, schema = out.resolve(), checked_schema(schema)
    if (out / WAREHOUSE_FILE).exists():
        raise InputError(f"{out} holds a DuckDB warehouse and its report. Choose another --out.")
    if policy and (out / REPORT_FILE).exists() and not is_of_a_check(out / REPORT_FILE):
        raise InputError(f"A check would replace the report in {out}. Choose another --out.")
    study = study_for(directory, out, overrides or {}, policy, relations_of(inputs or {}))
    threads = study.settings.threads
    progress("starting Spark", None, None)
    with (
        publishing(out) as work_dir,
        nullcontext(session) if session else spark_session(out, master, threads) as spark,
        _brief_errors(),
    ):
        engine = SparkEngine(spark)
        catalog = Catalog(engine, schema)
        if policy:
            refuse_to_replace_a_study(engine, schema, "Choose another --schema.")
        catalog.prepare()
        outcome = build_areas(engine, catalog.work_schema, study, progress=progress)
        progress("report", None, None)
        with catalog.using_work_schema():
            outcome.findings += write_report(engine, work_dir / REPORT_FILE)
        progress("publishing", None, None)
        catalog.publish()
    return outcome


@contextmanager
def _brief_errors() -> Iterator[None]:
    """Spark's errors end in hundreds of lines of Java's stack."""
    try:
        yield
    except (BuildError, PySparkException, Py4JError) as error:
        raise BuildError(_JAVA_FRAME.sub("", str(error))) from error
