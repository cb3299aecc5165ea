"""The dbt-duckdb plugin: the UDFs, and the steps that a bare `dbt build` asks of Python."""

import json
import shutil
from pathlib import Path
from threading import Lock
from typing import Any

import duckdb
import yaml
from dbt.adapters.duckdb.plugins import BasePlugin

from cutline.engine import DUCKDB_CONFIG, DuckDBEngine
from cutline.errors import InputError
from cutline.garbage import collect_rarely
from cutline.inputs import INPUTS, find_inputs
from cutline.settings import Settings, load_settings, validated
from cutline.warehouse.connection import register_udfs
from cutline.warehouse.context import build_context
from cutline.warehouse.provenance import Source, land_inputs, record_build, recorded_settings

# With several dbt threads, two inputs would land at once and both rewrite cutline__inputs.
_ONE_STEP_AT_A_TIME = Lock()


class Plugin(BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        config.update({**DUCKDB_CONFIG, **config})

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        collect_rarely()
        register_udfs(conn)

        def cutline_host(step: str, request: str) -> str:
            # The calling query holds its own cursor, so the step needs another.
            with _ONE_STEP_AT_A_TIME, conn.cursor() as cursor:
                try:
                    answer = _STEPS[step](DuckDBEngine(cursor), **yaml.safe_load(request))
                except InputError as refusal:
                    return json.dumps({"refusal": str(refusal)})
            return json.dumps({"answer": answer})

        conn.create_function("cutline_host", cutline_host, side_effects=True)


def _names(_: DuckDBEngine) -> dict[str, list[str]]:
    return {"settings": ["input_dir", *Settings.model_fields], "inputs": list(INPUTS)}


def _resolve(
    variables: dict[str, Any], demo_dir: str | None
) -> tuple[Path, dict[str, Source], Settings]:
    """The folder, each input's source and the settings that the dbt variables stand for."""
    overrides = dict(variables)
    relations = {name: overrides.pop(name) for name in INPUTS if name in overrides}
    given = overrides.pop("input_dir", None if relations else demo_dir)
    if given is None:
        return Path.cwd(), relations, load_settings(None, overrides)
    directory = Path(given).expanduser().resolve()
    return directory, relations or dict(find_inputs(directory)), load_settings(directory, overrides)


def _start(
    engine: DuckDBEngine, variables: dict[str, Any], demo_dir: str | None, schema: str
) -> dict[str, Any]:
    if demo_dir and not variables.keys() & {"input_dir", *INPUTS}:
        from cutline.simulate.demo import write_demo

        shutil.rmtree(demo_dir, ignore_errors=True)
        write_demo(Path(demo_dir))
    _, sources, settings = _resolve(variables, demo_dir)
    engine.limit_resources(settings.threads, settings.memory_limit)
    record_build(engine, schema, settings, sources)
    return build_context(settings, sources)


def _resume(
    engine: DuckDBEngine, variables: dict[str, Any], demo_dir: str | None, schema: str
) -> dict[str, Any]:
    """`dbt test` and the like judge the tables by the settings that they were built with."""
    try:
        settings = validated(recorded_settings(engine, schema))
    except duckdb.CatalogException:
        _, _, settings = _resolve(variables, None)
    return build_context(settings, ())


def _land(
    engine: DuckDBEngine, variables: dict[str, Any], demo_dir: str | None, schema: str, name: str
) -> list[str]:
    directory, sources, settings = _resolve(variables, demo_dir)
    return land_inputs(engine, schema, {name: sources.get(name)}, settings, directory)


_STEPS: dict[str, Any] = {"names": _names, "start": _start, "resume": _resume, "land": _land}
