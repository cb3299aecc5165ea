"""From a folder of inputs to a published warehouse and report."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine, Engine
from cutline.inputs import INPUTS, find_inputs
from cutline.project import REPORT_FILE, WAREHOUSE_FILE
from cutline.report import write_report
from cutline.settings import Settings, load_settings
from cutline.warehouse.context import build_context
from cutline.warehouse.dbt_runner import (
    Progress,
    importing_dbt,
    no_progress,
    raise_for_failures,
    run_dbt,
)
from cutline.warehouse.provenance import Source, land_inputs, record_build
from cutline.warehouse.publish import publishing, refuse_out_inside


def run_build(
    directory: Path,
    out: Path,
    overrides: Mapping[str, Any] | None = None,
    *,
    select: Sequence[str] | None = None,
    report: bool = True,
    progress: Progress = no_progress,
) -> list[str]:
    """Build and test the areas that `directory` has inputs for, and return the findings.

    `select` takes dbt selectors in place of the whole areas; there is then no report.
    """
    directory, out = directory.resolve(), out.resolve()
    refuse_out_inside(directory, out)
    sources: dict[str, Source] = dict(find_inputs(directory))
    settings = load_settings(directory, overrides or {})
    with (
        publishing(out) as work_dir,
        duckdb.connect(str(work_dir / WAREHOUSE_FILE), config=DUCKDB_CONFIG) as connection,
    ):
        engine = DuckDBEngine(connection)
        engine.limit_resources(settings.threads, settings.memory_limit)
        # Nothing reads this copy until it is published, so one checkpoint and one sync are enough.
        engine.execute("set checkpoint_threshold = '1TB'; set fsync_mode = 'none'")
        # These would be chosen for features and scores, which they are slow to shrink by little.
        engine.execute("set disabled_compression_methods = 'zstd,alprd'")
        findings = build_areas(
            engine, "main", sources, settings, directory, work_dir, select, progress
        )
        if report and select is None:
            progress("report", None, None)
            findings += write_report(engine, work_dir / REPORT_FILE)
        # Closing checkpoints too, but would not say that the disk is full.
        engine.execute("checkpoint")
    return findings


def build_areas(
    engine: Engine,
    schema: str,
    sources: dict[str, Source],
    settings: Settings,
    directory: Path,
    work_dir: Path,
    select: Sequence[str] | None,
    progress: Progress,
) -> list[str]:
    """Check every input, run the models and their tests, and return the inputs' warnings."""
    context = build_context(settings, sources)
    areas = context["areas"]
    needed = {name: sources.get(name) for name in INPUTS if INPUTS[name].area in areas}
    progress("reading inputs", None, None)
    with importing_dbt():
        record_build(engine, schema, settings, sources)
        warnings = land_inputs(engine, schema, needed, settings, directory)
    progress("starting dbt", None, None)
    selection = select or [*(f"+{area}" for area in areas), *_EXTRAS[engine.name]]
    context["landed"] = list(INPUTS)
    command = ["build", "--fail-fast", "--select", *selection]
    raise_for_failures(run_dbt(command, work_dir, context, engine.name, progress))
    return warnings


# Stored SQL functions exist in DuckDB alone.
_EXTRAS = {"duckdb": ["functions"], "spark": []}
