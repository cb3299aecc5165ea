"""From inputs to tested tables, and to a published warehouse and report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine, Engine
from cutline.inputs import INPUTS
from cutline.project import REPORT_FILE, WAREHOUSE_FILE
from cutline.report import write_report
from cutline.settings import Settings
from cutline.warehouse.check import find_check, last_model, refuse_to_replace_a_study
from cutline.warehouse.plan import CACHE, INPUT, WARNING, Node, load_plan, monitor_of, with_parents
from cutline.warehouse.publish import publishing, refuse_out_inside
from cutline.warehouse.records import COMPLETE, Records, settings_text
from cutline.warehouse.scheduler import Progress, no_progress, run_nodes
from cutline.warehouse.study import Study, find_study, land_input


@dataclass
class Outcome:
    """The lines to print, and each area's status."""

    findings: list[str]
    statuses: dict[str, str] = field(default_factory=dict)


def run_build(
    directory: Path,
    out: Path,
    overrides: Mapping[str, Any] | None = None,
    *,
    select: Sequence[str] | None = None,
    report: bool = True,
    policy: Path | None = None,
    progress: Progress = no_progress,
) -> Outcome:
    """Build and test the areas that `directory` has inputs for, and publish them in `out`.

    `select` names models to build, with their parents, in place of the whole areas; there is then
    no report. With `policy`, an exported folder, the inputs check it and no study is made.
    """
    out = out.resolve()
    study = study_for(directory, out, overrides or {}, policy)
    with publishing(out) as work_dir, building(work_dir / WAREHOUSE_FILE, study) as engine:
        outcome = build_areas(engine, "main", study, select, progress)
        if report and select is None:
            progress("report", None, None)
            outcome.findings += write_report(engine, work_dir / REPORT_FILE)
    return outcome


def study_for(
    directory: Path,
    out: Path,
    overrides: Mapping[str, Any],
    policy: Path | None,
    relations: Mapping[str, str] | None = None,
) -> Study:
    directory = directory.resolve()
    refuse_out_inside(directory, out)
    if policy is None:
        return find_study(directory, overrides, relations)
    refuse_out_inside(policy.resolve(), out)
    return find_check(policy, directory, overrides, relations)


def open_engine(path: Path | str, settings: Settings) -> DuckDBEngine:
    engine = DuckDBEngine(duckdb.connect(str(path), config=DUCKDB_CONFIG))
    engine.register_udfs()
    engine.limit_resources(settings.threads, settings.memory_limit)
    # Nothing reads this copy until it is published, so one checkpoint and one sync are enough.
    engine.execute("set checkpoint_threshold = '1TB'; set fsync_mode = 'none'")
    # These would be chosen for features and scores, which they are slow to shrink by little.
    engine.execute("set disabled_compression_methods = 'zstd,alprd'")
    return engine


@contextmanager
def building(path: Path, study: Study) -> Iterator[DuckDBEngine]:
    engine = open_engine(path, study.settings)
    with engine.connection:
        if "classifier" in study.areas:
            # Its many passes would each give their memory back, and fault it in again.
            engine.execute("set block_allocator_memory = '10%'")
        if "verification" not in study.areas:
            # Only its caches delete rows. A vacuum would compress a large input again, to merge
            # a few short row groups.
            engine.execute("set max_vacuum_tasks = 0")
        yield engine
        # Closing checkpoints too, but would not say that the disk is full.
        engine.execute("checkpoint")


def build_areas(
    engine: Engine,
    schema: str,
    study: Study,
    select: Sequence[str] | None = None,
    progress: Progress = no_progress,
) -> Outcome:
    """Check every input, then run the models and their tests."""
    progress("compiling", None, None)
    # Stored SQL functions exist in DuckDB alone.
    scopes = [*study.areas, *(["functions"] if engine.name == "duckdb" else [])]
    is_check = study.frozen is not None
    monitors = [monitor_of(area) for area in study.areas if is_check]
    plan = load_plan([*scopes, *monitors], engine.name, schema)
    if is_check:
        refuse_to_replace_a_study(engine, schema, "Choose another --out, or on Spark --schema.")
        plan = with_parents(plan, [*map(last_model, study.areas), "functions"])
    nodes = with_parents(plan, select) if select else plan
    records = Records(engine, schema)
    records.forget_results()
    caches = {node.alias for node in plan if node.kind == CACHE}
    records.drop(lambda row: row["name"] not in caches)
    records.claim(nodes)
    for scope in scopes:
        records.store_settings(scope, study.settings)

    progress("reading inputs", None, None)
    inputs = sorted((n for n in nodes if n.kind == INPUT), key=_place)
    landed = [land_input(records, node, study) for node in inputs]
    workers = engine.concurrency(sum(each.n_rows for each in landed))
    run_nodes(engine, [n for n in nodes if n.kind not in (INPUT, WARNING)], workers, progress)

    lines = [*(line for each in landed for line in each.warnings), *study.lines]
    outcome = Outcome(list(dict.fromkeys(lines)))
    built = {node.name for node in nodes}
    for area in [] if select else study.areas:
        records.set_state(area, COMPLETE, settings_text(study.settings))
        for name in built & {f"{area}__verdict", last_model(area)}:
            verdict = engine.qualified(schema, name)
            outcome.statuses[area] = engine.rows(f"select status from {verdict}")[0]["status"]
    return outcome


def _place(node: Node) -> int:
    return list(INPUTS).index(node.meta["input"]) if "input" in node.meta else -1
