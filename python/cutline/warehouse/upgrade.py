"""Report on a warehouse of format 1, which has no verdicts, by building its stored inputs again."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from cutline.engine import DuckDBEngine
from cutline.inputs import INPUTS
from cutline.project import WAREHOUSE_FILE
from cutline.warehouse.build import build_areas, building
from cutline.warehouse.study import find_study

# These were applied when the rows were stored.
_SPENT_SETTINGS = ("columns", "positive_label")
_NOT_GIVEN = ("source_file", "source_row", "has_state", "path", "start_s", "end_s", "features")


@contextmanager
def upgraded_copy(stored: DuckDBEngine) -> Iterator[DuckDBEngine]:
    """A temporary warehouse of today's format, from the rows and settings that `stored` holds."""
    settings = {
        row["name"]: json.loads(row["value"])
        for row in stored.rows("from cutline__settings")
        if row["name"] not in _SPENT_SETTINGS
    }
    tables = _stored_inputs(stored)
    study = find_study(None, settings, {name: name for name in tables})
    with (
        TemporaryDirectory(prefix="cutline-") as folder,
        building(Path(folder, WAREHOUSE_FILE), study) as engine,
    ):
        for name, table in tables.items():
            engine.connection.register(name, table)
        build_areas(engine, "main", study)
        engine.connection.register("sources", stored.query("from cutline__inputs"))
        engine.replace_table("cutline__inputs", "from sources")
        yield engine


def _stored_inputs(stored: DuckDBEngine) -> dict[str, pa.Table]:
    [schema] = stored.rows("select current_schema() as name")
    given = {row["input"] for row in stored.rows("from cutline__inputs")}
    selects = {}
    for name in filter(given.__contains__, INPUTS):
        table = stored.qualified(f"{schema['name']}_staging", f"input_{name}")
        # `(all)` is what an absent column was filled with.
        columns = [
            f"nullif({field.name}, '(all)') as {field.name}"
            if pa.types.is_string(field.type)
            else field.name
            for field in stored.query(f"from {table} limit 0").schema
            if field.name not in _NOT_GIVEN
        ]
        selects[name] = f"select {', '.join(columns)} from {table}"
    if "clips" in selects:
        # The recordings may be gone, but their scores are here.
        usable = stored.qualified(f"{schema['name']}_intermediate", "int_verification__clips")
        selects["clips"] += f" where clip_id in (select clip_id from {usable})"
        selects["pair_scores"] = "from verification__pair_scores"
    return {name: stored.query(select) for name, select in selects.items()}
